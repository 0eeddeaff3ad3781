import { BINS, CHANNELS, rootShares } from './appearance.ts';
import type { Border } from './borders.ts';
import type { LabImage } from './image.ts';
import { logistic, logOdds, type Network } from './network.ts';
import type { Cells } from './slic.ts';

/** Places in a region's `sums`: totals over its pixels, then along its outline, then along the borders inside it. */
export const SUM = {
  area: 0,
  x: 1,
  y: 2,
  lightness: 3,
  squaredLightness: 4,
  a: 5,
  b: 6,
  frameLength: 7,
  outlineLength: 8,
  outlineEdge: 9,
  innerLength: 10,
  innerEdge: 11,
} as const;
const SUMS = Object.keys(SUM).length;

/** A set of pixels. The unit of length is the root of the image's area. */
export interface Region {
  pixels: number;
  counts: Float32Array;
  /** `rootShares` of the counts. */
  roots: Float32Array;
  sums: number[];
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
  /** The extremes of those log odds. */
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
  const { width, height } = image;
  const [lightness, a, b] = image.planes;
  const unit = 1 / Math.sqrt(width * height);
  const regions = Array.from(
    { length: count },
    (): Region => ({
      pixels: 0,
      counts: new Float32Array(BINS),
      roots: new Float32Array(BINS),
      sums: Array(SUMS).fill(0),
      parts: undefined,
    }),
  );
  for (let y = 0, pixel = 0; y < height; y++) {
    for (let x = 0; x < width; x++, pixel++) {
      const region = regions[cellOf[pixel]];
      const { counts, sums } = region;
      region.pixels++;
      for (let channel = 0; channel < CHANNELS; channel++) counts[bins[pixel * CHANNELS + channel]]++;
      sums[SUM.area] += unit * unit;
      sums[SUM.x] += x * unit;
      sums[SUM.y] += y * unit;
      sums[SUM.lightness] += lightness[pixel];
      sums[SUM.squaredLightness] += lightness[pixel] ** 2;
      sums[SUM.a] += a[pixel];
      sums[SUM.b] += b[pixel];
      if (x === 0 || y === 0 || x === width - 1 || y === height - 1) sums[SUM.frameLength] += unit;
    }
  }
  for (const { counts, pixels, roots } of regions) rootShares(counts, pixels, roots);
  return regions;
}

/** Joins the cells by their borders, whose strength the network judges. */
export function connectCells(cells: Region[], borders: Border[], network: Network): RegionGraph {
  const unit = 1 / Math.sqrt(cells.reduce((sum, cell) => sum + cell.pixels, 0));
  const regions = cells.map((cell) => ({ ...cell, sums: [...cell.sums] }));
  let [allEdge, allLength] = [0, 0];
  const contacts = borders.map(({ first, second, length: sides, cues }) => {
    const length = sides * unit;
    const odds = -logOdds(network, cues);
    const edge = length * logistic(odds);
    for (const { sums } of [regions[first], regions[second]]) {
      sums[SUM.outlineLength] += length;
      sums[SUM.outlineEdge] += edge;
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
  sums[SUM.outlineLength] -= 2 * between.length;
  sums[SUM.outlineEdge] -= 2 * between.edge;
  sums[SUM.innerLength] += between.length;
  sums[SUM.innerEdge] += between.edge;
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
