import { Matrix } from 'ml-matrix';
import { type Design, givenCoefficients, givenCovariance, givenErrors, type Line, lineOf } from './design.ts';
import { NotEstimable } from './estimable.ts';
import { type Marginal, marginalLikelihood } from './laplace.ts';
import { type LogitFit, SEPARATED } from './logit.ts';
import { invert, quasiNewton } from './maximise.ts';
import { requirePeople } from './regression.ts';
import type { Tally } from './tally.ts';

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
/** A fit that goes past this many log odds is on its way to infinity. */
const RUNAWAY = 50;

const fixedCovariance = ({ information: [h00, h01, h11] }: Marginal): Matrix | undefined =>
  invert(Matrix.from1DArray(2, 2, [h00, h01, h01, h11]))?.inverse;

/** A logistic model in which people differ, started from the fit in which they do not. */
export function fitMixed(tally: Tally, design: Design, pooled: LogitFit, varying: 'intercept' | 'slope'): MixedModel {
  requirePeople(tally, varying === 'slope' ? 3 : 2);
  if (pooled.penalised) throw new NotEstimable(SEPARATED);
  if (tally.trials === tally.people) throw new NotEstimable('Each person gave only one answer.');

  const start = [...pooled.coefficients, STARTING_SD, ...(varying === 'slope' ? [0, STARTING_SD] : [])];
  const best = quasiNewton(marginalLikelihood(tally, design), start, (first) => {
    const fixed = fixedCovariance(first) ?? pooled.covariance;
    const [intercept, slope] = fixed.diag();
    return Matrix.diag([0, 0, intercept / 2, slope, slope / 2].slice(0, start.length)).setSubMatrix(fixed, 0, 0);
  });
  const covariance = best && fixedCovariance(best);
  const reach = RUNAWAY * Math.max(1, ...pooled.coefficients.map(Math.abs));
  if (!covariance || best.at.some((value) => Math.abs(value) > reach)) {
    throw new NotEstimable('The fit did not converge, as happens when each person’s answers are separated.');
  }

  const [l00, l10 = 0, l11 = 0] = best.at.slice(2).map((value) => (Math.abs(value) < NEGLIGIBLE_SD ? 0 : value));
  const root = Matrix.from1DArray(2, 2, [l00, 0, l10, l11]);
  const between = root.mmul(root.transpose());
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
