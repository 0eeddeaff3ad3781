import { type Point, range } from '../geometry.ts';

/** The six control points of a cubic B-spline with knots 0, 0, 0, 0, 1/3, 2/3, 1, 1, 1, 1, as x0, y0, x1, y1... */
export type Controls = number[];

export const CONTROLS = 6;
export const SPANS = 3;

/** Controls to be filled in. Made this way, all are arrays of fractions of one size, which keeps their readers quick. */
export const blankControls = (): Controls => [0.5, 0.5, 0.5, 0.5, 0.5, 0.5, 0.5, 0.5, 0.5, 0.5, 0.5, 0.5];

/** For each span, the four basis functions that act on it, as cubics in the span's own u from 0 to 1. */
// biome-ignore format: a row for each cubic
export const BASIS = Float64Array.of(
  1, -3, 3, -1,
  0, 3, -9 / 2, 7 / 4,
  0, 0, 3 / 2, -11 / 12,
  0, 0, 0, 1 / 6,

  1 / 4, -3 / 4, 3 / 4, -1 / 4,
  7 / 12, 1 / 4, -5 / 4, 7 / 12,
  1 / 6, 1 / 2, 1 / 2, -7 / 12,
  0, 0, 0, 1 / 4,

  1 / 6, -1 / 2, 1 / 2, -1 / 6,
  7 / 12, -1 / 4, -5 / 4, 11 / 12,
  1 / 4, 3 / 4, 3 / 4, -7 / 4,
  0, 0, 0, 1,
);

/** The matrix of the quadratic form that integrates the square of a derivative over t (Equation 16). */
function gram(order: 1 | 2): Float64Array {
  const matrix = new Float64Array(CONTROLS * CONTROLS);
  const factor = (power: number): number => (order === 1 ? SPANS * power : SPANS ** 2 * power * (power - 1));
  for (let row = 0; row < 4 * SPANS; row++) {
    const span = row >> 2;
    for (let column = 4 * span; column < 4 * span + 4; column++) {
      for (let p = order; p < 4; p++) {
        for (let q = order; q < 4; q++) {
          const product = factor(p) * BASIS[4 * row + p] * factor(q) * BASIS[4 * column + q];
          matrix[(row - 3 * span) * CONTROLS + column - 3 * span] += product / (SPANS * (p + q - 2 * order + 1));
        }
      }
    }
  }
  return matrix;
}

export const STRETCH = gram(1);
export const BEND = gram(2);

/** F1 with `STRETCH`, F2 with `BEND`. */
export function energy(form: Float64Array, controls: Controls): number {
  // The form ignores a shift, so it can be written in differences, which keep their digits far from the origin.
  let sum = 0;
  for (let i = 1; i < CONTROLS; i++) {
    for (let j = Math.max(0, i - 3); j < i; j++) {
      const x = controls[2 * i] - controls[2 * j];
      const y = controls[2 * i + 1] - controls[2 * j + 1];
      sum -= form[i * CONTROLS + j] * (x * x + y * y);
    }
  }
  return Math.max(0, sum);
}

export function curveAt(controls: Controls, t: number): Point {
  const span = Math.min(SPANS - 1, Math.floor(SPANS * t));
  const u = SPANS * t - span;
  let x = 0;
  let y = 0;
  for (let m = 0; m < 4; m++) {
    const at = 16 * span + 4 * m;
    const weight = BASIS[at] + u * (BASIS[at + 1] + u * (BASIS[at + 2] + u * BASIS[at + 3]));
    x += weight * controls[2 * (span + m)];
    y += weight * controls[2 * (span + m) + 1];
  }
  return [x, y];
}

export const controlPoints = (controls: Controls): Point[] =>
  GREVILLE.map((_, m) => [controls[2 * m], controls[2 * m + 1]]);

/** Points along an axis at evenly spaced t, ends included. */
export function axisPoints(axis: Point[], count = 50): Point[] {
  const controls = axis.flat();
  return range(count).map((i) => curveAt(controls, i / Math.max(1, count - 1)));
}

/** The values of t at which each control point has its say. */
export const GREVILLE = [0, 1 / 9, 1 / 3, 2 / 3, 8 / 9, 1];
