import { range } from 'd3-array';
import { pointInDisc } from './dots.ts';
import { BACKGROUND, INK, type Shape } from './drawing.ts';
import { round, rounded } from './geometry.ts';
import type { Random } from './random.ts';

/** `count` dots scattered inside a circle that is `size` across. */
export function dotMask(size: number, count: number, diameter: number, random: Random): Shape {
  // Two decimals keep a run's hundreds of masks small, and the radius leaves room for that rounding.
  const radius = (size - diameter) / 2 - 0.01;
  const points = range(count).map(() => pointInDisc(radius, random));
  return { kind: 'dots', points: rounded(points, 2), diameter: round(diameter) };
}

/** Each layer's count of discs, and their diameter as a share of the mask's. */
const BLOB_LAYERS = [
  [26, 0.22],
  [14, 0.15],
  [22, 0.12],
  [18, 0.08],
  [16, 0.07],
];

/** Dark and gray discs in layers, whose curved edges mask a silhouette's. */
export function blobMask(size: number, random: Random): Shape[] {
  return BLOB_LAYERS.map(([count, share], layer) => ({
    ...dotMask(size, count, share * size, random),
    colour: layer % 2 === 0 ? INK : BACKGROUND,
  }));
}
