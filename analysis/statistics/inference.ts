import erfc from '@stdlib/math-base-special-erfc';
import tCdf from '@stdlib/stats-base-dists-t-cdf';
import { sum } from 'd3-array';
import { Matrix } from 'ml-matrix';
import { sumForPerson, type Tally } from './tally.ts';

export type Interval = [low: number, high: number];

/** The normal distribution's 97.5th percentile. */
export const Z_95 = 1.959963984540054;

export const SIGNIFICANCE = 0.05;

/** By bisection: the library's quantile needs a CommonJS logger that cannot be bundled. It is 12.7 at most. */
function criticalT(df: number): number {
  let [low, high] = [Z_95, 13];
  while (high - low > 1e-12) {
    const middle = (low + high) / 2;
    if (tCdf(-middle, df) > SIGNIFICANCE / 2) low = middle;
    else high = middle;
  }
  return high;
}

/** The 95% interval, from Student's t or, with no degrees of freedom given, from the normal. */
export function intervalOf(estimate: number, se: number, df: number | null): Interval {
  const margin = se * (df === null ? Z_95 : criticalT(df));
  return [estimate - margin, estimate + margin];
}

/** Wilson's 95% interval. */
export function shareInterval(ones: number, trials: number): Interval {
  const z2 = Z_95 ** 2;
  const margin = Z_95 * Math.sqrt((ones * (trials - ones)) / trials + z2 / 4);
  return [(ones + z2 / 2 - margin) / (trials + z2), (ones + z2 / 2 + margin) / (trials + z2)];
}

/** Two-sided, against zero. */
export function pValue(estimate: number, se: number, df: number | null): number {
  if (estimate === 0) return 1;
  const statistic = Math.abs(estimate / se);
  return df === null ? erfc(statistic / Math.SQRT2) : 2 * tCdf(-statistic, df);
}

/**
 * How far each person (a column) pulls each coefficient (a row). `scores` has each coefficient's derivative of each
 * slot's log probability. Null for one person, and for people whose answers are copies of each other's: it would be zero.
 */
export function influenceOf(tally: Tally, scores: Float64Array[], covariance: Matrix): Matrix | null {
  const { people } = tally;
  if (people < 2) return null;
  const byPerson = new Matrix(scores.length, people);
  scores.forEach((score, j) => {
    for (let person = 0; person < people; person++) byPerson.set(j, person, sumForPerson(tally, person, score));
  });
  const influence = covariance.mmul(byPerson);
  return clusteredCovariance(influence).get(1, 1) > 1e-9 * covariance.get(1, 1) ? influence : null;
}

/** The sandwich estimate by person, times G/(G − 1). */
export const clusteredCovariance = (influence: Matrix): Matrix =>
  influence.mmul(influence.transpose()).mul(influence.columns / (influence.columns - 1));

// Both were set by simulation: see bench/coverage.ts.
const HARMLESS_SKEWNESS = 0.16;
const WIDENING_PER_SKEWNESS = 4;

/**
 * The factor by which a t interval must widen when a few people pull its estimate one way. It grows with the skewness of
 * the estimate beyond what is harmless, or could be chance: normal influences give it a standard error of √6/G.
 */
export function skewWidening(influence: number[]): number {
  const skewness = Math.abs(sum(influence, (pull) => pull ** 3)) / sum(influence, (pull) => pull ** 2) ** 1.5;
  const allowed = Math.max(HARMLESS_SKEWNESS, (2 * Math.sqrt(6)) / influence.length);
  return 1 + WIDENING_PER_SKEWNESS * Math.max(0, skewness - allowed);
}
