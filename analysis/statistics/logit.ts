// The conditional logit. Logistic regression is its case of two answers.
import { Matrix } from 'ml-matrix';
import type { Design } from './design.ts';
import { NotEstimable } from './estimable.ts';
import { type Curvature, invert, newton } from './maximise.ts';

export interface LogitFit {
  /** Of the design's features. */
  coefficients: number[];
  covariance: Matrix;
  logLikelihood: number;
  /** Whether this is Firth's fit. */
  penalised: boolean;
}

export const sigmoid = (logOdds: number): number => 1 / (1 + Math.exp(-logOdds));

/** Each slot's probability and its log. Both stay exact near 0 and 1. */
export function probabilities(
  { width, size, features }: Design,
  coefficients: number[],
): { p: Float64Array; logP: Float64Array } {
  const p = new Float64Array(features.length / size);
  const logP = new Float64Array(p.length);
  for (let first = 0; first < p.length; first += width) {
    const end = first + width;
    let best = first;
    for (let slot = first + 1; slot < end; slot++) {
      let utility = 0;
      for (let j = 0; j < size; j++) utility += coefficients[j] * features[slot * size + j];
      logP[slot] = utility;
      if (utility > logP[best]) best = slot;
    }
    const top = logP[best];
    let rest = 0;
    for (let slot = first; slot < end; slot++) {
      p[slot] = slot === best ? 1 : Math.exp(logP[slot] - top);
      if (slot !== best) rest += p[slot];
    }
    const logTotal = Math.log1p(rest);
    for (let slot = first; slot < end; slot++) {
      p[slot] /= 1 + rest;
      logP[slot] = logP[slot] - top - logTotal;
    }
  }
  return { p, logP };
}

interface Likelihood extends Curvature {
  /**
   * The value as R's glm gives it, so that AIC and LRT agree with an analyst's own. R takes the chance of an answer
   * with log odds below −30 to be the machine's epsilon. Fits use the exact value, and have the same maximum as R's.
   */
  reported: number;
}

const R_LEAST_LOG_ODDS = -30;
const LOG_EPSILON = Math.log(Number.EPSILON);

/** The log likelihood. Its derivatives are sums over pairs of answers, a form in which nothing cancels. */
function likelihood(
  { width, size, features }: Design,
  counts: Float64Array,
  { p, logP }: ReturnType<typeof probabilities>,
): Likelihood {
  const gradient = new Float64Array(size);
  const information = new Float64Array(size * size);
  const contrast = new Float64Array(size);
  let value = 0;
  let reported = 0;
  for (let first = 0; first < counts.length; first += width) {
    const end = first + width;
    let n = 0;
    for (let slot = first; slot < end; slot++) {
      n += counts[slot];
      value += counts[slot] * logP[slot];
      reported += counts[slot] * (width === 2 && logP[slot] < R_LEAST_LOG_ODDS ? LOG_EPSILON : logP[slot]);
    }
    if (n === 0) continue;
    for (let a = first + 1; a < end; a++) {
      for (let b = first; b < a; b++) {
        const residual = counts[a] * p[b] - counts[b] * p[a];
        const weight = n * p[a] * p[b];
        for (let i = 0; i < size; i++) {
          contrast[i] = features[a * size + i] - features[b * size + i];
          gradient[i] += residual * contrast[i];
          for (let j = 0; j <= i; j++) information[i * size + j] += weight * contrast[i] * contrast[j];
        }
      }
    }
  }
  for (let i = 0; i < size; i++) for (let j = 0; j < i; j++) information[j * size + i] = information[i * size + j];
  return { value, reported, gradient: [...gradient], information: Matrix.from1DArray(size, size, information) };
}

const likelihoodAt = (design: Design, counts: Float64Array, at: number[]): Likelihood =>
  likelihood(design, counts, probabilities(design, at));

const origin = ({ size }: Design): number[] => new Array(size).fill(0);

/** Maximum likelihood. Null if there is no finite maximum, as when the predictors separate the answers. */
function maximumLikelihood(design: Design, counts: Float64Array, start = origin(design)): LogitFit | null {
  const best = newton((at) => likelihoodAt(design, counts, at), start);
  return best && { coefficients: best.at, covariance: best.covariance, logLikelihood: best.reported, penalised: false };
}

/** The binary likelihood times Jeffreys' prior, which adds to each stimulus as many answers as its leverage. */
function penalisedLikelihood(design: Design, counts: Float64Array, at: number[]): Curvature {
  const { size, features } = design;
  const fitted = probabilities(design, at);
  const plain = likelihood(design, counts, fitted);
  const inverted = invert(plain.information);
  if (!inverted) return { ...plain, value: -Infinity };
  const inverse = inverted.inverse.to1DArray();
  const padded = counts.slice();
  for (let slot = 1; slot < counts.length; slot += 2) {
    let form = 0;
    for (let i = 0; i < size; i++) {
      for (let j = 0; j < size; j++)
        form += features[slot * size + i] * inverse[i * size + j] * features[slot * size + j];
    }
    const leverage = (counts[slot - 1] + counts[slot]) * fitted.p[slot - 1] * fitted.p[slot] * form;
    padded[slot - 1] += leverage / 2;
    padded[slot] += leverage / 2;
  }
  return { ...likelihood(design, padded, fitted), value: plain.value + inverted.logDeterminant / 2 };
}

/** Firth's fit of two answers, which is finite even when they are separated. */
export function firth(design: Design, counts: Float64Array, start = origin(design)): LogitFit {
  const best = newton((at) => penalisedLikelihood(design, counts, at), start, 2000);
  const plain = best && likelihoodAt(design, counts, best.at);
  const covariance = plain && invert(plain.information)?.inverse;
  if (!covariance) throw new NotEstimable('These trials cannot tell the coefficients apart.');
  return { coefficients: best.at, covariance, logLikelihood: plain.reported, penalised: true };
}

export const SEPARATED = 'The predictor separates the answers perfectly, so the best slope is infinite.';

/** Maximum likelihood, or Firth's fit where two answers are separated. */
export function fitLogit(design: Design, counts: Float64Array, start?: number[]): LogitFit {
  const fit = maximumLikelihood(design, counts, start);
  if (fit) return fit;
  if (design.width > 2) throw new NotEstimable(SEPARATED);
  return firth(design, counts);
}

/** For each coefficient, the derivative of each slot's log probability. */
export function scores(design: Design, coefficients: number[]): Float64Array[] {
  const { width, size, features } = design;
  const { p } = probabilities(design, coefficients);
  return coefficients.map((_, j) => {
    const score = new Float64Array(p.length);
    for (let first = 0; first < p.length; first += width) {
      let mean = 0;
      for (let slot = first; slot < first + width; slot++) mean += p[slot] * features[slot * size + j];
      for (let slot = first; slot < first + width; slot++) score[slot] = features[slot * size + j] - mean;
    }
    return score;
  });
}
