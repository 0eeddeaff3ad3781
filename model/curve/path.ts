import type { Point } from '../geometry.ts';
import { blankControls, CONTROLS, type Controls, curveAt, GREVILLE } from './spline.ts';

export const LONGEST_PATH = 200;

// One path is traced at a time, in place, since most fits start from one.
const xs = new Float64Array(LONGEST_PATH);
const ys = new Float64Array(LONGEST_PATH);
const lengths = new Float64Array(LONGEST_PATH);
const targets = new Float64Array(2 * CONTROLS);
let count = 0;

export function lineTo(point: Point): void {
  xs[count] = point[0];
  ys[count] = point[1];
  count++;
}

/** Ends the path, and gives a spline that runs close to it at an even speed. */
export function splineAlongPath(): Controls {
  const last = count - 1;
  count = 0;
  for (let i = 0; i < last; i++) {
    lengths[i + 1] = lengths[i] + Math.sqrt((xs[i] - xs[i + 1]) ** 2 + (ys[i] - ys[i + 1]) ** 2);
  }
  const controls = blankControls();
  for (let m = 0, to = 0; m < CONTROLS; m++) {
    const length = GREVILLE[m] * lengths[last];
    while (to < last && lengths[to] < length) to++;
    const from = Math.max(0, to - 1);
    const share = to && (length - lengths[from]) / (lengths[to] - lengths[from]);
    controls[2 * m] = targets[2 * m] = xs[from] + share * (xs[to] - xs[from]);
    controls[2 * m + 1] = targets[2 * m + 1] = ys[from] + share * (ys[to] - ys[from]);
  }
  // Control points on the path would cut its bends, so the inner ones move out by what the curve misses.
  for (let m = 1; m < CONTROLS - 1; m++) {
    const reached = curveAt(controls, GREVILLE[m]);
    controls[2 * m] += targets[2 * m] - reached[0];
    controls[2 * m + 1] += targets[2 * m + 1] - reached[1];
  }
  return controls;
}
