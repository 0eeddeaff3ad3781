import { Matrix } from 'ml-matrix';
import { type Design, givenCoefficients, givenErrors, type Line, lineOf } from './design.ts';
import { NotEstimable } from './estimable.ts';
import { clusteredCovariance, influenceOf } from './inference.ts';
import { type LogitFit, probabilities } from './logit.ts';
import { type Curvature, newton } from './maximise.ts';
import type { Tally } from './tally.ts';

/** P(1) = guessRate + (1 − guessRate − lapseRate) × logistic(intercept + slope × predictor). */
export interface GuessAndLapse {
  estimate: Line;
  /** Clustered by person, if there are several. */
  se: Line;
  /** Fixed by the task. */
  guessRate: number;
  lapseRate: number;
  logLikelihood: number;
  aic: number;
}

/** The likelihood in [intercept, slope] with no lapses, or in [intercept, slope, lapse rate]. */
function likelihood(
  design: Design,
  counts: Float64Array,
  guess: number,
  at: number[],
): Curvature & { scores: Float64Array[] } {
  const lapse = at[2] ?? 0;
  const span = 1 - guess - lapse;
  const { p } = probabilities(design, at);
  const scores = at.map(() => new Float64Array(counts.length));
  const gradient = at.map(() => 0);
  const information = at.map(() => at.map(() => 0));
  let value = lapse < 0 || span <= 0 ? -Infinity : 0;
  for (let one = 1; one < counts.length; one += 2) {
    const zero = one - 1;
    const right = Math.max(guess + span * p[one], 1e-300);
    const wrong = Math.max(lapse + span * p[zero], 1e-300);
    const steepness = span * p[one] * p[zero];
    const derivative = [steepness, steepness * design.features[2 * one + 1], -p[one]];
    value += counts[one] * Math.log(right) + counts[zero] * Math.log(wrong);
    for (let i = 0; i < at.length; i++) {
      scores[i][one] = derivative[i] / right;
      scores[i][zero] = -derivative[i] / wrong;
      gradient[i] += counts[one] * scores[i][one] + counts[zero] * scores[i][zero];
      const weight = (counts[one] + counts[zero]) / (right * wrong);
      for (let j = 0; j < at.length; j++) information[i][j] += weight * (derivative[i] * derivative[j]);
    }
  }
  return { value, gradient, information: new Matrix(information), scores };
}

export function fitGuessAndLapse(tally: Tally, design: Design, plain: LogitFit, guessRate: number): GuessAndLapse {
  const objective = (at: number[]): ReturnType<typeof likelihood> => likelihood(design, tally.totals, guessRate, at);
  let best = newton(objective, plain.coefficients, 500);
  // The lapse rate leaves its bound of zero only if the likelihood rises that way.
  if (best && objective([...best.at, 0]).gradient[2] > 0) best = newton(objective, [...best.at, 1e-3], 500);
  if (!best) throw new NotEstimable('The answers do not trace enough of the curve between guessing and its top.');
  const influence = influenceOf(tally, best.scores, best.covariance);
  const covariance = influence ? clusteredCovariance(influence) : best.covariance;
  return {
    estimate: lineOf(givenCoefficients(design, best.at.slice(0, 2))),
    se: lineOf(givenErrors(design, covariance.subMatrix(0, 1, 0, 1))),
    guessRate,
    lapseRate: best.at[2] ?? 0,
    logLikelihood: best.value,
    aic: 2 * 3 - 2 * best.value,
  };
}
