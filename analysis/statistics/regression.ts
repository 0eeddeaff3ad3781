import type { Matrix } from 'ml-matrix';
import { type Design, givenCoefficients, givenErrors, type Line, lineOf } from './design.ts';
import { NotEstimable } from './estimable.ts';
import { clusteredCovariance, type Interval, influenceOf, intervalOf, pValue, skewWidening } from './inference.ts';
import { type LogitFit, scores } from './logit.ts';
import type { Tally } from './tally.ts';

export interface Regression {
  estimate: Line;
  /** As if every trial were independent. */
  se: Line;
  /** By person. Null for one person, and for Firth's fit. */
  clusteredSe: Line | null;
  logLikelihood: number;
  /** Twice the gain in log likelihood over the intercept alone. */
  lrt: number;
  aic: number;
}

/** The result to quote. */
export interface Headline {
  /** `firth` when the predictor separates the answers. */
  method: 'logistic' | 'firth';
  estimate: Line;
  se: Line;
  /** People less one where the errors are clustered by person, and otherwise null. */
  df: number | null;
  /** What `se` is multiplied by in `interval` and `p`. It is 1 unless a few people pull the estimate one way. */
  widening: Line;
  /** 95% intervals. */
  interval: Line<Interval>;
  /** Two-sided, for a slope of zero. */
  p: number;
}

/** How often any answer but the first was given: in a binary tally, the 1s. */
function countOnes({ totals, width, trials }: Tally): number {
  let first = 0;
  for (let slot = 0; slot < totals.length; slot += width) first += totals[slot];
  return trials - first;
}

export function requireBothAnswers(tally: Tally): void {
  if (tally.trials === 0) throw new NotEstimable('There are no answers to fit.');
  const ones = countOnes(tally);
  if (ones === 0 || ones === tally.trials) throw new NotEstimable('All the answers are of one kind.');
}

export function requirePeople({ people }: Tally, least: 2 | 3): void {
  if (people < least) throw new NotEstimable(`It takes at least ${least === 2 ? 'two' : 'three'} people.`);
}

function interceptOnlyLogLikelihood(tally: Tally): number {
  const ones = countOnes(tally);
  const zeros = tally.trials - ones;
  return zeros * Math.log(zeros / tally.trials) + ones * Math.log(ones / tally.trials / (tally.width - 1));
}

export const aicOf = ({ coefficients, logLikelihood }: LogitFit): number => 2 * coefficients.length - 2 * logLikelihood;

/** The log10 Bayes factor that BIC implies, for a gain in log likelihood that took `extra` more coefficients. */
export const log10BayesFactor = (gain: number, extra: number, trials: number): number =>
  (gain - (extra * Math.log(trials)) / 2) / Math.LN10;

// Separated answers leave almost no residuals, so a sandwich would claim a precision that is not there.
const influenceOn = (tally: Tally, design: Design, fit: LogitFit): Matrix | null =>
  fit.penalised ? null : influenceOf(tally, scores(design, fit.coefficients), fit.covariance);

/** A fit on one predictor, in that predictor's units. */
export function regressionOf(tally: Tally, design: Design, fit: LogitFit): Regression {
  const influence = influenceOn(tally, design, fit);
  return {
    estimate: lineOf(givenCoefficients(design, fit.coefficients)),
    se: lineOf(givenErrors(design, fit.covariance)),
    clusteredSe: influence && lineOf(givenErrors(design, clusteredCovariance(influence))),
    logLikelihood: fit.logLikelihood,
    lrt: Math.max(0, 2 * (fit.logLikelihood - interceptOnlyLogLikelihood(tally))),
    aic: aicOf(fit),
  };
}

export function headlineOf(tally: Tally, design: Design, fit: LogitFit): Headline {
  const influence = influenceOn(tally, design, fit);
  const estimate = givenCoefficients(design, fit.coefficients);
  const se = givenErrors(design, influence ? clusteredCovariance(influence) : fit.covariance);
  const widening = influence ? design.toGiven.mmul(influence).to2DArray().map(skewWidening) : [1, 1];
  const df = influence && tally.people - 1;
  return {
    method: fit.penalised ? 'firth' : 'logistic',
    estimate: lineOf(estimate),
    se: lineOf(se),
    df,
    widening: lineOf(widening),
    interval: lineOf(estimate.map((value, i) => intervalOf(value, se[i] * widening[i], df))),
    p: pValue(estimate[1], se[1] * widening[1], df),
  };
}
