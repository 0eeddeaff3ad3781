import { BEND, CONTROLS, type Controls, curveAt, SPANS, STRETCH } from '../curve/spline.ts';
import { type Point, range } from '../geometry.ts';
import type { Disc } from './skeleton.ts';

/** The object that makes a part: a spline for its axis, and another over the same t for the length of its ribs. */
export interface Limb {
  axis: Controls;
  /** Laid out as an axis whose x is the rib length and whose y is 0. */
  widths: Controls;
  /** Of the ribs' errors. */
  sum: number;
  squares: number;
}

/** Ribs sprout at this many steps of t. */
const STEPS = 48;
/** The basis functions' values at each step. */
const BLEND = Float64Array.from(
  range(STEPS + 1).flatMap((step) =>
    range(CONTROLS).map(
      (m) =>
        curveAt(
          range(2 * CONTROLS).map((i) => Number(i === 2 * m)),
          step / STEPS,
        )[0],
    ),
  ),
);
/** What `equations` start from, which keeps the splines smooth where no disc holds them. */
const STIFFNESS = Float64Array.from(
  range(6).flatMap((m) => [...range(6).map((k) => 1e-5 * (STRETCH[6 * m + k] + 0.3 * BEND[6 * m + k])), 0, 0, 0]),
);
/** A disc this far off the axis's path counts half. */
const STRAY = 0.03;

// A search spends most of its time here, so the fit works in these buffers and in plain loops.
/** For each step, the weight of its discs, and their weighted x, y and radius. Later, the limb's own x, y and width. */
const bins = new Float64Array(4 * (STEPS + 1));
/** The normal equations: in each row, 6 coefficients and the right-hand sides for x, y and the width. */
const equations = new Float64Array(6 * 9);

/**
 * Fits a limb to some points, given the disc that touches each. The axis follows the longest path through their
 * discs, so that a side branch shows as ribs that are too long.
 */
export function fitLimb(points: Point[], discs: Disc[], members: readonly number[]): Limb {
  let widest = discs[members[0]];
  for (const i of members) if (discs[i].radius > widest.radius) widest = discs[i];
  const head = farthest(widest, discs, members);
  const tail = farthest(head, discs, members);
  const length = head.ways[tail.index];
  const pace = length > 1e-9 ? STEPS / length : 0;

  bins.fill(0);
  const binOf: number[] = [];
  for (const i of members) {
    const { centre, radius, index } = discs[i];
    const stray = (head.ways[index] + tail.ways[index] - length) / 2;
    const weight = 1 / (members.length * (1 + (stray * stray) / (STRAY * STRAY)));
    const bin = 4 * ((pace * (head.ways[index] - stray) + 0.5) | 0);
    bins[bin] += weight;
    bins[bin + 1] += weight * centre[0];
    bins[bin + 2] += weight * centre[1];
    bins[bin + 3] += weight * radius;
    binOf.push(bin);
  }
  const { axis, widths } = smoothBins();

  let sum = 0;
  let squares = 0;
  for (let k = 0; k < members.length; k++) {
    const x = points[members[k]][0] - bins[binOf[k] + 1];
    const y = points[members[k]][1] - bins[binOf[k] + 2];
    const error = Math.sqrt(x * x + y * y) - bins[binOf[k] + 3];
    sum += error;
    squares += error * error;
  }
  return { axis, widths, sum, squares };
}

/** Doubling the radii stops the axis short of corners of 60° and more, and of the twigs that noise grows. */
function farthest(from: Disc, discs: Disc[], members: readonly number[]): Disc {
  let found = from;
  let most = -1;
  for (const i of members) {
    const reach = from.ways[discs[i].index] + 2 * discs[i].radius;
    if (reach <= most) continue;
    found = discs[i];
    most = reach;
  }
  return found;
}

/** Fits the splines to the bins by least squares, and leaves their values there. */
function smoothBins(): Pick<Limb, 'axis' | 'widths'> {
  equations.set(STIFFNESS);
  for (let step = 0; step <= STEPS; step++) {
    const weight = bins[4 * step];
    if (weight === 0) continue;
    const span = spanOf(step);
    for (let m = span; m < span + 4; m++) {
      const blend = BLEND[6 * step + m];
      for (let k = m; k < span + 4; k++) equations[9 * m + k] += weight * blend * BLEND[6 * step + k];
      for (let k = 1; k < 4; k++) equations[9 * m + 5 + k] += blend * bins[4 * step + k];
    }
  }
  solve();
  for (let step = 0; step <= STEPS; step++) {
    if (bins[4 * step] === 0) continue;
    const span = spanOf(step);
    for (let k = 1; k < 4; k++) {
      let value = 0;
      for (let m = span; m < span + 4; m++) value += BLEND[6 * step + m] * equations[9 * m + 5 + k];
      bins[4 * step + k] = value;
    }
  }
  const axis: Controls = [];
  const widths: Controls = [];
  for (let m = 0; m < 6; m++) {
    axis.push(equations[9 * m + 6], equations[9 * m + 7]);
    widths.push(equations[9 * m + 8], 0);
  }
  return { axis, widths };
}

const spanOf = (step: number): number => Math.min(SPANS - 1, ((SPANS * step) / STEPS) | 0);

/** Gaussian elimination on the upper triangle of a positive definite matrix. The solutions replace the right sides. */
function solve(): void {
  for (let m = 0; m < 6; m++) {
    for (let row = m + 1; row < 6; row++) {
      const factor = equations[9 * m + row] / equations[10 * m];
      for (let k = row; k < 9; k++) equations[9 * row + k] -= factor * equations[9 * m + k];
    }
  }
  for (let m = 5; m >= 0; m--) {
    for (let side = 6; side < 9; side++) {
      let rest = equations[9 * m + side];
      for (let k = m + 1; k < 6; k++) rest -= equations[9 * m + k] * equations[9 * k + side];
      equations[9 * m + side] = rest / equations[10 * m];
    }
  }
}
