import { range } from 'd3-array';
import { Matrix } from 'ml-matrix';
import { type Design, givenCoefficients, givenCovariance, givenErrors, type Line, lineOf } from '../design.ts';
import { NotEstimable } from '../estimable.ts';
import { type LogitFit, SEPARATED } from '../logit.ts';
import { invert, quasiNewton, type Slope } from '../maximise.ts';
import { requirePeople } from '../regression.ts';
import type { Tally } from '../tally.ts';
import { covarianceOf, hasRunAway, Laplace, NOT_CONVERGED, type Spread } from './laplace.ts';

export interface MixedModel {
  /** The mean person's curve, which is steeper than the population's average curve. */
  estimate: Line;
  /** With the variances held fixed. */
  se: Line;
  /** Between people: of intercepts, then of slopes if they may differ. */
  sd: number[];
  /** Of intercepts with slopes, where both vary. */
  correlation: number | null;
  logLikelihood: number;
  aic: number;
}

const STARTING_SD = 0.5;
/** In log odds over the predictor's spread. Less is a variance on its boundary, and is reported as zero. */
const NEGLIGIBLE_SD = 1e-3;
const CLOSE = 1e-3;

/** The mean, then the lower triangle of the covariance's root: one entry, or three where slopes differ too. */
const spreadAt = ([intercept, slope, l00, l10 = 0, l11 = 0]: number[]): Spread => ({
  mean: [intercept, slope],
  axes: [
    [l00, l10],
    [0, l11],
  ],
});

/** One scoring step from people who are alike, and at least its standard error. */
function startingInterceptSd(laplace: Laplace, everyone: number[], mean: number[]): number {
  laplace.evaluate({ mean, axes: [] }, everyone);
  const { people, byCovariance, information } = laplace.sumOver(everyone);
  const error = Math.sqrt(2 * people) / information.get(0, 0);
  return Math.sqrt(Math.max(error, byCovariance.get(0, 0) * error ** 2));
}

function likelihoodOf(laplace: Laplace, everyone: number[]): (at: number[]) => Slope & { information: Matrix } {
  return (at) => {
    const spread = spreadAt(at);
    laplace.evaluate(spread, everyone);
    const { value, byMean, byCovariance, information } = laplace.sumOver(everyone);
    const [[l00, l10], [, l11]] = new Matrix(spread.axes).mmul(byCovariance).mul(2).to2DArray();
    return { value, gradient: [...byMean, l00, l10, l11].slice(0, at.length), information };
  };
}

/** A logistic model in which people differ, started from the fit in which they do not. */
export function fitMixed(tally: Tally, design: Design, pooled: LogitFit, varying: 'intercept' | 'slope'): MixedModel {
  requirePeople(tally, varying === 'slope' ? 3 : 2);
  if (pooled.penalised) throw new NotEstimable(SEPARATED);
  if (tally.trials === tally.people) throw new NotEstimable('Each person gave only one answer.');

  const laplace = new Laplace(tally, design, CLOSE);
  const everyone = range(tally.people);
  const mean = pooled.coefficients;
  const root = varying === 'slope' ? [STARTING_SD, 0, STARTING_SD] : [startingInterceptSd(laplace, everyone, mean)];
  const start = [...mean, ...root];
  const best = quasiNewton(likelihoodOf(laplace, everyone), start, (first) => {
    const fixed = invert(first.information)?.inverse ?? pooled.covariance;
    const [intercept, slope] = fixed.diag();
    return Matrix.diag([0, 0, intercept / 2, slope, slope / 2].slice(0, start.length)).setSubMatrix(fixed, 0, 0);
  });
  const covariance = best && invert(best.information)?.inverse;
  if (!covariance || hasRunAway(spreadAt(best.at), pooled.coefficients)) throw new NotEstimable(NOT_CONVERGED);

  const between = covarianceOf(spreadAt(best.at.map((value) => (Math.abs(value) < NEGLIGIBLE_SD ? 0 : value))));
  const [interceptSd, slopeSd] = givenErrors(design, between);
  const product = interceptSd * slopeSd;
  return {
    estimate: lineOf(givenCoefficients(design, best.at.slice(0, 2))),
    se: lineOf(givenErrors(design, covariance)),
    sd: varying === 'slope' ? [interceptSd, slopeSd] : [interceptSd],
    correlation: product > 0 ? givenCovariance(design, between).get(0, 1) / product : null,
    logLikelihood: best.value,
    aic: 2 * start.length - 2 * best.value,
  };
}
