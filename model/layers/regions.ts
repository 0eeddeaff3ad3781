import { BINS, CHANNELS, hellinger, rootShares } from './appearance.ts';
import type { Border } from './borders.ts';
import type { LabImage } from './image.ts';
import { logistic, logOdds, type Network } from './network.ts';
import type { Cells } from './slic.ts';

/** Places in a region's sums. Areas and lengths are in units of the image's area and its root. */
const [AREA, X, Y, L, A, B, L2, XX, YY, FRAME, PERIMETER, OUTLINE, INNER, INNER_EDGE] = [
  0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13,
];
const SUMS = 14;

/** A set of pixels, described by quantities that add up when two regions merge. */
export interface Region {
  pixels: number;
  counts: Float32Array;
  roots: Float32Array;
  sums: Float64Array;
  /** The two regions that merged into this one. */
  parts?: [Region, Region];
}

/** What lies between two regions. */
export interface Contact {
  first: number;
  second: number;
  length: number;
  /** Integrals along the contact of the probability of an edge, and of its log odds. */
  edge: number;
  edgeLogOdds: number;
  weakest: number;
  strongest: number;
}

export interface RegionGraph {
  regions: Region[];
  contacts: Contact[];
  /** The mean probability of an edge over all the cells' borders. */
  clutter: number;
}

export function describeCells(image: LabImage, bins: Uint8Array, { count, cellOf }: Cells): Region[] {
  const { width, height, planes } = image;
  const unit = 1 / Math.sqrt(width * height);
  const regions = Array.from({ length: count }, () => ({
    pixels: 0,
    counts: new Float32Array(BINS),
    roots: new Float32Array(BINS),
    sums: new Float64Array(SUMS),
  }));
  for (let y = 0, pixel = 0; y < height; y++) {
    for (let x = 0; x < width; x++, pixel++) {
      const region = regions[cellOf[pixel]];
      const { counts, sums } = region;
      region.pixels++;
      for (let channel = 0; channel < CHANNELS; channel++) counts[bins[pixel * CHANNELS + channel]]++;
      const u = (x + 0.5 - width / 2) * unit;
      const v = (y + 0.5 - height / 2) * unit;
      sums[AREA] += unit * unit;
      sums[X] += u;
      sums[Y] += v;
      sums[XX] += u * u;
      sums[YY] += v * v;
      sums[L] += planes[0][pixel];
      sums[A] += planes[1][pixel];
      sums[B] += planes[2][pixel];
      sums[L2] += planes[0][pixel] ** 2;
      if (x === 0 || y === 0 || x === width - 1 || y === height - 1) sums[FRAME] += unit;
    }
  }
  for (const { counts, pixels, roots } of regions) rootShares(counts, pixels, roots);
  return regions;
}

/** Joins the cells by their borders, whose strength the network judges. */
export function connectCells(cells: Region[], borders: Border[], network: Network): RegionGraph {
  const unit = 1 / Math.sqrt(cells.reduce((sum, cell) => sum + cell.pixels, 0));
  const regions = cells.map((cell) => ({ ...cell, sums: cell.sums.slice() }));
  let [allEdge, allLength] = [0, 0];
  const contacts = borders.map(({ first, second, length: sides, cues }) => {
    const length = sides * unit;
    const odds = -logOdds(network, cues);
    const edge = length * logistic(odds);
    for (const { sums } of [regions[first], regions[second]]) {
      sums[PERIMETER] += length;
      sums[OUTLINE] += edge;
    }
    allEdge += edge;
    allLength += length;
    return { first, second, length, edge, edgeLogOdds: length * odds, weakest: odds, strongest: odds };
  });
  return { regions, contacts, clutter: allEdge / allLength };
}

export function joinRegions(first: Region, second: Region, between: Contact): Region {
  const pixels = first.pixels + second.pixels;
  const counts = first.counts.slice();
  for (let bin = 0; bin < BINS; bin++) counts[bin] += second.counts[bin];
  const sums = first.sums.map((sum, at) => sum + second.sums[at]);
  sums[PERIMETER] -= 2 * between.length;
  sums[OUTLINE] -= 2 * between.edge;
  sums[INNER] += between.length;
  sums[INNER_EDGE] += between.edge;
  return { pixels, counts, roots: rootShares(counts, pixels), sums, parts: [first, second] };
}

export function joinContacts(one: Contact, other: Contact): Contact {
  return {
    first: one.first,
    second: one.second,
    length: one.length + other.length,
    edge: one.edge + other.edge,
    edgeLogOdds: one.edgeLogOdds + other.edgeLogOdds,
    weakest: Math.min(one.weakest, other.weakest),
    strongest: Math.max(one.strongest, other.strongest),
  };
}

const mean = (region: Region, sum: number): number => region.sums[sum] / region.pixels;
const gap = (first: Region, second: Region, sum: number): number => Math.abs(mean(first, sum) - mean(second, sum));

/** How two regions differ in look and place, whether or not they touch. */
export function differenceCues(first: Region, second: Region): number[] {
  const cues = [
    Math.log(1 + gap(first, second, L)),
    Math.log(0.5 + gap(first, second, A)),
    Math.log(0.5 + gap(first, second, B)),
    Math.sqrt(gap(first, second, X)),
    Math.sqrt(gap(first, second, Y)),
  ];
  for (let channel = 0; channel < CHANNELS; channel++) cues.push(hellinger(first.roots, second.roots, channel));
  return cues;
}

/** Evidence on whether two regions that touch are parts of one thing. */
export function mergeCues(one: Region, other: Region, contact: Contact, clutter: number): number[] {
  const { length, edge } = contact;
  const cues = [
    Math.sqrt(edge / length),
    contact.edgeLogOdds / length,
    contact.weakest,
    contact.strongest,
    Math.log(length),
    Math.log(clutter),
    ...differenceCues(one, other),
  ];
  for (const region of one.pixels < other.pixels ? [one, other] : [other, one]) {
    const { sums } = region;
    const outline = sums[PERIMETER] + sums[FRAME];
    cues.push(
      Math.log(sums[AREA]),
      Math.sqrt(length / outline),
      Math.log(outline / Math.sqrt(sums[AREA])),
      sums[FRAME] / outline,
      Math.sqrt(Math.max(0, sums[OUTLINE] - edge + 0.002) / (sums[PERIMETER] - length + 0.01)),
      Math.sqrt((sums[INNER_EDGE] + 0.001) / (sums[INNER] + 0.02)),
      Math.log(1 + mean(region, L2) - mean(region, L) ** 2),
      mean(region, L) / 100,
    );
  }
  return cues;
}
