import { compareAccounts } from '../statistics/comparison.ts';
import { binaryDesign, type Design, givenCoefficients, givenErrors, lineOf } from '../statistics/design.ts';
import { attempt, NotEstimable } from '../statistics/estimable.ts';
import { fitGuessAndLapse } from '../statistics/lapse.ts';
import { firth, fitLogit, type LogitFit, SEPARATED } from '../statistics/logit.ts';
import { fitMixed } from '../statistics/mixed/model.ts';
import { noiseCeiling, poolCells, pooledLogOdds } from '../statistics/pooled.ts';
import { headlineOf, log10BayesFactor, regressionOf, requireBothAnswers } from '../statistics/regression.ts';
import type { Tally } from '../statistics/tally.ts';
import { type Dataset, designOf, headlinePredictor } from './dataset.ts';
import { plotsOf } from './plots.ts';
import type { BriefFit, Estimates, FitOptions, Reasons, Results } from './types.ts';

interface Curve {
  design: Design;
  fit: LogitFit;
}

function fitCurve(tally: Tally, predictor: Float64Array): Curve {
  requireBothAnswers(tally);
  const design = binaryDesign([predictor], tally.totals);
  return { design, fit: fitLogit(design, tally.totals) };
}

/** Makes an estimate, or files under its key the reason that there is none. */
export function estimateInto<T>(reasons: Reasons, key: keyof Estimates, estimate: () => T): T | null {
  return attempt(estimate, (reason) => {
    reasons[key] = reason;
  });
}

export function briefFit(tally: Tally, predictor: Float64Array): BriefFit {
  const reasons: Reasons = {};
  const curve = estimateInto(reasons, 'headline', () => fitCurve(tally, predictor));
  return {
    trials: tally.trials,
    participants: tally.people,
    headline: curve && headlineOf(tally, curve.design, curve.fit),
    reason: reasons.headline ?? null,
  };
}

export function resultsOf(dataset: Dataset, { randomSlope }: FitOptions): Results {
  const { tally, pooling, guessRate } = dataset;
  const predictor = headlinePredictor(dataset);
  const notEstimated: Reasons = {};
  const curve = estimateInto(notEstimated, 'headline', () => fitCurve(tally, predictor));
  /** Where there is no headline there is nothing else either, and for the same reason. */
  const estimate = <T>(key: keyof Estimates, from: (curve: Curve) => T): T | null =>
    estimateInto(notEstimated, key, () => {
      if (!curve) throw new NotEstimable(notEstimated.headline);
      return from(curve);
    });

  const headline = curve && headlineOf(tally, curve.design, curve.fit);
  const logistic = estimate('logistic', ({ design, fit }) => {
    if (fit.penalised) throw new NotEstimable(SEPARATED);
    return regressionOf(tally, design, fit);
  });
  const cells = poolCells(tally, predictor, pooling);
  return {
    trials: tally.trials,
    participants: tally.people,
    headline,
    logistic,
    firth: estimate('firth', ({ design, fit }) => {
      const { coefficients, covariance } = fit.penalised ? fit : firth(design, tally.totals, fit.coefficients);
      return { ...lineOf(givenCoefficients(design, coefficients)), se: lineOf(givenErrors(design, covariance)) };
    }),
    log10BayesFactor: estimate('log10BayesFactor', () => {
      if (!logistic) throw new NotEstimable(SEPARATED);
      return log10BayesFactor(logistic.lrt / 2, 1, tally.trials);
    }),
    pooledLogOdds: estimate('pooledLogOdds', () => pooledLogOdds(cells)),
    noiseCeiling: estimate('noiseCeiling', () => noiseCeiling(tally, pooling)),
    randomIntercept: estimate('randomIntercept', ({ design, fit }) => fitMixed(tally, design, fit, 'intercept')),
    ...(randomSlope && {
      randomSlope: estimate('randomSlope', ({ design, fit }) => fitMixed(tally, design, fit, 'slope')),
    }),
    comparison: estimate('comparison', () => compareAccounts(tally, dataset, (account) => designOf(dataset, account))),
    ...(guessRate !== undefined && {
      guessAndLapse: estimate('guessAndLapse', ({ design, fit }) => fitGuessAndLapse(tally, design, fit, guessRate)),
    }),
    notEstimated,
    plots: tally.trials > 0 ? plotsOf(dataset, cells, headline) : null,
  };
}
