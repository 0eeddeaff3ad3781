import { median } from 'd3-array';
import { Matrix } from 'ml-matrix';
import { NotEstimable } from './estimable.ts';

/**
 * What a logit is regressed on. Every slot has a row of `size` features. The first answer's row is zero; the others
 * hold a 1 and the predictors, centred and scaled so that a fit does not depend on their units.
 */
export interface Design {
  width: number;
  size: number;
  features: Float64Array;
  /** Turns coefficients of the features into those of the predictors as given. */
  toGiven: Matrix;
}

export interface Line<T = number> {
  intercept: T;
  slope: T;
}

export const lineOf = <T>([intercept, slope]: T[]): Line<T> => ({ intercept, slope });

/** The centre and spread of a predictor over the stimuli that were answered. */
function locate(columns: Float64Array[], totals: Float64Array): { centre: number; spread: number } {
  const width = columns.length + 1;
  const values = new Float64Array(columns.length * columns[0].length);
  let used = 0;
  for (let stimulus = 0; stimulus < columns[0].length; stimulus++) {
    let answers = 0;
    for (let answer = 0; answer < width; answer++) answers += totals[stimulus * width + answer];
    if (answers > 0) for (const column of columns) values[used++] = column[stimulus];
  }
  // The median, since one far-off stimulus would drag a mean away from all the others.
  const centre = median(values.subarray(0, used)) ?? 0;
  let distance = 0;
  for (let i = 0; i < used; i++) distance += Math.abs(values[i] - centre);
  if (distance <= 1e-12 * Math.abs(centre)) throw new NotEstimable('The predictor is the same on every trial.');
  return { centre, spread: distance / used };
}

/** `predictors[j][a][s]` is predictor j's value for answer a + 1 to stimulus s. */
export function choiceDesign(predictors: Float64Array[][], totals: Float64Array): Design {
  const width = predictors[0].length + 1;
  const size = predictors.length + 1;
  const features = new Float64Array(totals.length * size);
  const toGiven = Matrix.eye(size);
  for (let slot = 0; slot < totals.length; slot++) features[slot * size] = slot % width === 0 ? 0 : 1;
  predictors.forEach((columns, j) => {
    const { centre, spread } = locate(columns, totals);
    toGiven.set(0, j + 1, -centre / spread).set(j + 1, j + 1, 1 / spread);
    columns.forEach((column, a) => {
      for (let s = 0; s < column.length; s++)
        features[(s * width + a + 1) * size + j + 1] = (column[s] - centre) / spread;
    });
  });
  return { width, size, features, toGiven };
}

/** `predictors[j][s]` is predictor j's value for stimulus s. */
export function binaryDesign(predictors: Float64Array[], totals: Float64Array): Design {
  return choiceDesign(
    predictors.map((column) => [column]),
    totals,
  );
}

export function givenCoefficients({ toGiven }: Design, coefficients: number[]): number[] {
  return toGiven.mmul(Matrix.columnVector(coefficients)).getColumn(0);
}

export function givenCovariance({ toGiven }: Design, covariance: Matrix): Matrix {
  return toGiven.mmul(covariance).mmul(toGiven.transpose());
}

export function givenErrors(design: Design, covariance: Matrix): number[] {
  return givenCovariance(design, covariance)
    .diag()
    .map((variance) => Math.sqrt(Math.max(0, variance)));
}
