// Finds the outline of a silhouette in an image.
import { max, mean, median, min, range } from 'd3-array';
import { contours } from 'd3-contour';
import { polygonArea } from 'd3-polygon';
import type { Point } from '../../model/index.ts';
import { counted } from '../wording.ts';

/** Four bytes a pixel, row by row, as in a canvas's `ImageData`. */
export interface Pixels {
  width: number;
  height: number;
  data: Uint8Array | Uint8ClampedArray;
}

export interface Traced {
  /** In pixels from the top left corner. */
  outline: Point[];
  /** What was done about other shapes, holes and the border, as sentences for the user. */
  notes: string[];
}

/** Of 255. A fainter difference from the ground is noise. */
const LEAST_CONTRAST = 24;
/** A shape or hole with a smaller share of the largest shape's area is a speck. */
const SPECK = 0.01;
/** How often an average row may cross an edge. Photographs and noise pass it, and would take long to trace. */
const MAX_CROSSINGS = 40;

const borderOf = ({ width, height }: Pixels): number[] => [
  ...range(width).flatMap((x) => [x, (height - 1) * width + x]),
  ...range(height).flatMap((y) => [y * width, y * width + width - 1]),
];

const isBlank = (values: Uint8Array): boolean => (max(values) ?? 0) - (min(values) ?? 0) < LEAST_CONTRAST;

/** How far each pixel's colour is from the border's usual one, or nothing if most of the border is transparent. */
function colourContrasts({ data }: Pixels, border: number[]): Uint8Array | undefined {
  const ground = range(4).map((channel) => median(border, (pixel) => data[4 * pixel + channel]) as number);
  if (ground[3] < 128) return undefined;
  const contrasts = new Uint8Array(data.length / 4).map((_, pixel) => {
    const off = (channel: number): number => Math.abs(data[4 * pixel + channel] - ground[channel]);
    return (Math.max(off(0), off(1), off(2)) * data[4 * pixel + 3]) / 255;
  });
  return isBlank(contrasts) ? undefined : contrasts;
}

/** Halfway between the mean contrasts of shape and ground, and never equal to a pixel's. */
function edgeLevel(values: Uint8Array): number {
  const counts = new Float64Array(256);
  for (const value of values) counts[value]++;
  const meanOf = (levels: number[]): number =>
    (mean(levels, (level) => level * counts[level]) ?? 0) / (mean(levels, (level) => counts[level]) || 1);
  let level = LEAST_CONTRAST;
  for (let round = 0; round < 8; round++) level = Math.ceil((meanOf(range(level)) + meanOf(range(level, 256))) / 2);
  return level - 0.5;
}

const areaOf = (ring: number[][]): number => Math.abs(polygonArea(ring as Point[]));

/** The outer edge of the one shape in an image, or of the `choice`th largest, counted from 1. */
export function traceSilhouette(pixels: Pixels, choice?: number): Traced {
  const { width, height } = pixels;
  const border = borderOf(pixels);
  const contrasts = colourContrasts(pixels, border);
  const values = contrasts ?? new Uint8Array(width * height).map((_, pixel) => pixels.data[4 * pixel + 3]);
  if (isBlank(values)) throw new Error('The image is blank: no shape stands out from its ground.');
  const level = edgeLevel(values);
  const crossings = values.reduce((sum, value, i) => sum + Number(value > level !== values[i - 1] > level), 0);
  if (crossings > MAX_CROSSINGS * Math.max(width, height)) {
    throw new Error('The image has too many edges for a silhouette, which is one shape on a plain ground.');
  }
  if (contrasts && (mean(border, (pixel) => Number(values[pixel] > level)) ?? 0) > 1 / 3) {
    throw new Error('The shape cannot be told from its ground, since both line the border. Leave a margin around it.');
  }

  const { coordinates } = contours()
    .size([width, height])
    .contour(values as unknown as number[], level);
  const found = coordinates
    .map(([ring, ...holes]) => ({ ring, holes, area: areaOf(ring) }))
    .sort((a, b) => b.area - a.area);
  const shapes = found.filter(({ area }) => area >= SPECK * found[0].area);
  const tally = `The image has ${counted(shapes.length, 'shape')}.`;
  if (shapes.length > 1 && !choice) throw new Error(`${tally} Keep one, or choose one by its rank in size.`);
  const shape = shapes[(choice ?? 1) - 1];
  if (!shape) throw new Error(`${tally} There is no shape ${choice}.`);

  const outline = shape.ring.slice(1) as Point[];
  const holes = shape.holes.filter((hole) => areaOf(hole) >= SPECK * shape.area).length;
  const specks = found.length - shapes.length;
  const touches = outline.some(([x, y]) => x === 0 || y === 0 || x === width || y === height);
  const notes = [
    specks > 0 && `Left out ${counted(specks, 'speck')} of under ${100 * SPECK}% of the largest shape’s area.`,
    holes > 0 && `Filled ${counted(holes, 'hole')}: only the outer edge is divided into parts.`,
    touches && 'The shape touches the border, so its outline follows the border there.',
  ];
  return { outline, notes: notes.filter((note) => note !== false) };
}
