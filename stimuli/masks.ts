// A run has hundreds of masks, so their positions keep two decimals only.
import { range } from 'd3-array';
import { pointInDisc } from './dots.ts';
import { BACKGROUND, INK, type Point, type Shape } from './drawing.ts';
import { round, rounded } from './geometry.ts';
import type { Random } from './random.ts';

/** `draw` gives a centre within `reach`, which leaves room for the dot itself and for the rounding. */
function scatter(size: number, count: number, diameter: number, draw: (reach: number) => Point): Shape {
  const points = range(count).map(() => draw((size - diameter) / 2 - 0.01));
  return { kind: 'dots', points: rounded(points, 2), diameter: round(diameter) };
}

/** `count` dots scattered inside a circle that is `size` across. */
export function dotMask(size: number, count: number, diameter: number, random: Random): Shape {
  return scatter(size, count, diameter, (reach) => pointInDisc(reach, random));
}

/** Each layer's count of discs, and their diameter as a share of the mask's side. */
const BLOB_LAYERS = [
  [30, 0.22],
  [16, 0.15],
  [24, 0.12],
  [22, 0.08],
  [16, 0.07],
];

/** A square of dark and gray discs in layers, whose curved edges mask a silhouette's. */
export function blobMask(size: number, random: Random): Shape[] {
  const inSquare = (reach: number): Point => [random.uniform(-reach, reach), random.uniform(-reach, reach)];
  return BLOB_LAYERS.map(([count, share], layer) => ({
    ...scatter(size, count, share * size, inSquare),
    colour: layer % 2 === 0 ? INK : BACKGROUND,
  }));
}
