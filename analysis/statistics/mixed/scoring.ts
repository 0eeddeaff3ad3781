// The mixed model by which accounts are compared: every coefficient differs between people. Fisher scoring fits it in a
// few passes over the answers, and one more step gives the fit without any given people.
import { range } from 'd3-array';
import { CholeskyDecomposition, EigenvalueDecomposition, inverse, Matrix } from 'ml-matrix';
import type { Design } from '../design.ts';
import { NotEstimable } from '../estimable.ts';
import { invert } from '../maximise.ts';
import type { Tally } from '../tally.ts';
import { covarianceOf, hasRunAway, Laplace, type Marginal, NOT_CONVERGED, type Spread } from './laplace.ts';

const CLOSE = 0.02;
/** A gain in log likelihood below this ends the search. */
const SETTLED = 0.005;
const MAX_STEPS = 200;
const MAX_HALVINGS = 20;

/** Each person's total log loss. */
export interface Losses {
  fitted: Float64Array;
  /** Under the fit without their fold. */
  heldOut: Float64Array;
}

/** The mean square of people's information over their mean information. It is 1 if all saw the same trials. */
function unevennessOf(laplace: Laplace, everyone: number[]): number {
  const { size } = laplace;
  const inverted = invert(laplace.sumOver(everyone).information)?.inverse.to1DArray();
  if (!inverted) return 1;
  const ratio = new Float64Array(size * size);
  let trace = 0;
  for (const person of everyone) {
    for (let i = 0; i < size; i++) {
      for (let j = 0; j < size; j++) {
        let sum = 0;
        for (let k = 0; k < size; k++) sum += inverted[i * size + k] * laplace.informationOf(person, k, j);
        ratio[i * size + j] = sum;
      }
    }
    for (let i = 0; i < size; i++) for (let j = 0; j < size; j++) trace += ratio[i * size + j] * ratio[j * size + i];
  }
  return (trace * everyone.length) / size;
}

/**
 * The step that some people's answers ask for, taken a share of the way. It is worked out in units where a person's
 * mean information is the identity, since there the nearest covariance is found by dropping negative eigenvalues.
 */
function stepFrom(spread: Spread, marginal: Marginal, unevenness: number): (share: number) => Spread {
  const { people, byMean, byCovariance, information } = marginal;
  if (!invert(information)) throw new NotEstimable('These trials cannot tell the coefficients apart.');
  const root = new CholeskyDecomposition(information.div(people)).lowerTriangularMatrix;
  const toUnits = inverse(root);
  const fromUnits = toUnits.transpose();
  const shift = toUnits.mmul(Matrix.columnVector(byMean).div(people));
  const growth = toUnits
    .mmul(byCovariance.mul(2 / people))
    .mmul(fromUnits)
    .sub(shift.mmul(shift.transpose()))
    .div(unevenness);
  const covariance = root.transpose().mmul(covarianceOf(spread)).mmul(root);
  const move = fromUnits.mmul(shift).getColumn(0);
  return (share) => {
    const grown = new EigenvalueDecomposition(Matrix.mul(growth, share).add(covariance), { assumeSymmetric: true });
    const directions = fromUnits.mmul(grown.eigenvectorMatrix);
    return {
      mean: spread.mean.map((value, i) => value + share * move[i]),
      axes: grown.realEigenvalues.flatMap((variance, i) =>
        variance > 0 ? [directions.getColumn(i).map((entry) => entry * Math.sqrt(variance))] : [],
      ),
    };
  };
}

/** The likeliest spread, at which it leaves everyone evaluated. */
function likeliestSpread(laplace: Laplace, everyone: number[], averageCurve: number[]): Spread {
  const valueAt = (spread: Spread): number => {
    laplace.evaluate(spread, everyone);
    return everyone.reduce((sum, person) => sum + laplace.valueOf(person), 0);
  };
  let spread: Spread = { mean: averageCurve, axes: [] };
  let value = valueAt(spread);
  for (let steps = 0; steps < MAX_STEPS && Number.isFinite(value) && !hasRunAway(spread, averageCurve); steps++) {
    const step = stepFrom(spread, laplace.sumOver(everyone), unevennessOf(laplace, everyone));
    let gain = -Infinity;
    for (let halvings = 0; gain < -SETTLED && halvings < MAX_HALVINGS; halvings++) {
      spread = step(0.5 ** halvings);
      gain = valueAt(spread) - value;
    }
    if (gain < SETTLED && Number.isFinite(gain)) return spread;
    value += gain;
  }
  throw new NotEstimable(NOT_CONVERGED);
}

export function mixedLosses(tally: Tally, design: Design, averageCurve: number[], folds: number[][]): Losses {
  const laplace = new Laplace(tally, design, CLOSE);
  const everyone = range(tally.people);
  const losses = (): Float64Array => Float64Array.from(everyone, (person) => -laplace.valueOf(person));
  const spread = likeliestSpread(laplace, everyone, averageCurve);
  const fitted = losses();
  const unevenness = unevennessOf(laplace, everyone);
  const without = folds.map((_, i) => stepFrom(spread, laplace.sumOver(...folds.toSpliced(i, 1)), unevenness)(1));
  for (const [i, fold] of folds.entries()) laplace.evaluate(without[i], fold);
  const heldOut = losses();
  if (!heldOut.every(Number.isFinite)) throw new NotEstimable(NOT_CONVERGED);
  return { fitted, heldOut };
}
