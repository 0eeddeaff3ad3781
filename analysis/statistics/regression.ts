import { type Design, givenCoefficients, givenErrors, type Line, lineOf } from './design.ts';
import { NotEstimable } from './estimable.ts';
import { clusteredCovariance, type Interval, intervalOf, pValue } from './inference.ts';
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

/** A fit on one predictor, in that predictor's units. */
export function regressionOf(tally: Tally, design: Design, fit: LogitFit): Regression {
  // Separated answers leave almost no residuals, so a sandwich would claim a precision that is not there.
  const clustered = fit.penalised ? null : clusteredCovariance(tally, scores(design, fit.coefficients), fit.covariance);
  return {
    estimate: lineOf(givenCoefficients(design, fit.coefficients)),
    se: lineOf(givenErrors(design, fit.covariance)),
    clusteredSe: clustered && lineOf(givenErrors(design, clustered)),
    logLikelihood: fit.logLikelihood,
    lrt: Math.max(0, 2 * (fit.logLikelihood - interceptOnlyLogLikelihood(tally))),
    aic: aicOf(fit),
  };
}

export function headlineOf(tally: Tally, design: Design, fit: LogitFit): Headline {
  const { estimate, se: plainSe, clusteredSe } = regressionOf(tally, design, fit);
  const se = clusteredSe ?? plainSe;
  const df = clusteredSe && tally.people - 1;
  return {
    method: fit.penalised ? 'firth' : 'logistic',
    estimate,
    se,
    df,
    interval: {
      intercept: intervalOf(estimate.intercept, se.intercept, df),
      slope: intervalOf(estimate.slope, se.slope, df),
    },
    p: pValue(estimate.slope, se.slope, df),
  };
}
