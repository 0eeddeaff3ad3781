import { CholeskyDecomposition, Matrix } from 'ml-matrix';

export interface Slope {
  value: number;
  gradient: number[];
}

export interface Curvature extends Slope {
  /** Minus the second derivatives, or their expectation. */
  information: Matrix;
}

export type Maximum<T> = T & { at: number[] };

const MAX_HALVINGS = 40;
/** A pivot this far below its diagonal entry is rounding error. */
const SINGULAR = 1e-11;

export const dot = (a: number[], b: number[]): number => a.reduce((sum, value, i) => sum + value * b[i], 0);

const times = (matrix: Matrix, vector: number[]): number[] => matrix.mmul(Matrix.columnVector(vector)).getColumn(0);

/** The inverse of a symmetric matrix and the log of its determinant, or null if it is singular. */
export function invert(matrix: Matrix): { inverse: Matrix; logDeterminant: number } | null {
  if (!matrix.isSymmetric()) return null;
  const cholesky = new CholeskyDecomposition(matrix);
  const pivots = cholesky.lowerTriangularMatrix.diag();
  if (!pivots.every((pivot, i) => pivot ** 2 > SINGULAR * matrix.get(i, i))) return null;
  return {
    inverse: cholesky.solve(Matrix.eye(matrix.rows)),
    logDeterminant: pivots.reduce((sum, pivot) => sum + 2 * Math.log(pivot), 0),
  };
}

/** Halves a step until it no longer goes downhill. */
function advance<T extends Slope>(objective: (at: number[]) => T, from: Maximum<T>, step: number[]): Maximum<T> | null {
  const rounding = 1e-12 * Math.abs(from.value);
  for (let halvings = 0; halvings < MAX_HALVINGS; halvings++) {
    const at = from.at.map((value, i) => value + step[i] / 2 ** halvings);
    const next = objective(at);
    if (next.value >= from.value - rounding) return { ...next, at };
  }
  return null;
}

/**
 * Newton's method. It stops when the steps vanish, not the gains, so a maximum at infinity gives null and never a
 * large number.
 */
export function newton<T extends Curvature>(
  objective: (at: number[]) => T,
  start: number[],
  maxSteps = 100,
): Maximum<T & { covariance: Matrix }> | null {
  let here: Maximum<T> | null = { ...objective(start), at: start };
  for (let steps = 0; here && steps < maxSteps; steps++) {
    const covariance = invert(here.information)?.inverse;
    if (!covariance) return null;
    const step = times(covariance, here.gradient);
    if (here.at.every((value, i) => Math.abs(step[i]) < 1e-8 * (1 + Math.abs(value)))) return { ...here, covariance };
    here = advance(objective, here, step);
  }
  return null;
}

/** BFGS, for a log likelihood whose second derivatives are not known. `guess` is roughly the estimates' covariance. */
export function quasiNewton<T extends Slope>(
  objective: (at: number[]) => T,
  start: number[],
  guess: (first: T) => Matrix,
): Maximum<T> | null {
  let here: Maximum<T> = { ...objective(start), at: start };
  let covariance = guess(here);
  for (let steps = 0; steps < 300; steps++) {
    const step = times(covariance, here.gradient);
    const promised = dot(step, here.gradient);
    if (promised < 1e-7) return here;
    const next = advance(objective, here, step);
    // An approximate objective can hide so small a gain, a thirtieth of a standard error from the top.
    if (!next || next.value <= here.value) {
      if (promised < 1e-3) return here;
      if (!next) return null;
    }
    const moved = next.at.map((value, i) => value - here.at[i]);
    const turned = here.gradient.map((value, i) => value - next.gradient[i]);
    const bend = dot(moved, turned);
    if (bend > 0) {
      const s = Matrix.columnVector(moved);
      const projection = Matrix.eye(start.length).sub(s.mmul(Matrix.rowVector(turned)).div(bend));
      covariance = projection.mmul(covariance).mmul(projection.transpose()).add(s.mmul(s.transpose()).div(bend));
    } else covariance = Matrix.mul(covariance, 2);
    here = next;
  }
  return null;
}
