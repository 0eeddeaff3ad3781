// Predictions are judged on people who were left out of the fit.
//
// An average of different people's logistic curves is not logistic, so a wrong predictor can fit it better than the one
// that everyone goes by. So an account predicts how people's curves are spread, and all of a person's answers together.
import { range, sum } from 'd3-array';
import type { Design } from '../design.ts';
import { type Interval, intervalOf, pValue, SIGNIFICANCE } from '../inference.ts';
import { fitLogit, type LogitFit, probabilities } from '../logit.ts';
import { requirePeople } from '../regression.ts';
import { sumForPerson, type Tally, totalsOf, trialsOfPerson } from '../tally.ts';
import { type Losses, mixedLosses } from './scoring.ts';

export const FOLDS = 10;
/**
 * In nats a person. Where each gives few answers, Laplace's approximation favours some predictors by a fraction of
 * this, which thousands of people would make significant.
 */
const LEAST_LEAD = 0.02;

/** How much lower one log loss is than another, in nats an answer. */
export interface Advantage {
  estimate: number;
  interval: Interval;
  /** From a paired t test over people. */
  p: number;
}

/** An account's fit to several people. */
export interface PeopleFit extends Losses {
  /** Its log likelihood and number of parameters. Null where one curve stands in for the mixed model. */
  mixed: { logLikelihood: number; parameters: number } | null;
}

/** Deals the people into at most so many groups. */
export const foldsOf = ({ people }: Tally, most: number): number[][] =>
  range(Math.min(most, people)).map((fold, _, folds) => range(fold, people, folds.length));

function oneCurveLosses(tally: Tally, design: Design, pooled: LogitFit, folds: number[][]): Losses {
  const losses = { fitted: new Float64Array(tally.people), heldOut: new Float64Array(tally.people) };
  const fitted = probabilities(design, pooled.coefficients);
  for (const fold of folds) {
    const training = totalsOf(tally, fold).map((count, slot) => tally.totals[slot] - count);
    const heldOut = probabilities(design, fitLogit(design, training, pooled.coefficients).coefficients);
    for (const person of fold) {
      losses.fitted[person] = -sumForPerson(tally, person, fitted.logP);
      losses.heldOut[person] = -sumForPerson(tally, person, heldOut.logP);
    }
  }
  return losses;
}

export function fitPeople(tally: Tally, design: Design, pooled: LogitFit, folds: number[][]): PeopleFit {
  requirePeople(tally, 2);
  // People cannot be seen to differ if one cut sorts all their answers, or if each gave only one.
  if (pooled.penalised || tally.trials === tally.people) {
    return { ...oneCurveLosses(tally, design, pooled, folds), mixed: null };
  }
  const losses = mixedLosses(tally, design, pooled.coefficients, folds);
  return {
    ...losses,
    mixed: { logLikelihood: -sum(losses.fitted), parameters: (design.size * (design.size + 3)) / 2 },
  };
}

export const mixedAicOf = ({ mixed }: PeopleFit): number | null =>
  mixed && 2 * mixed.parameters - 2 * mixed.logLikelihood;

export const meanLoss = ({ trials }: Tally, losses: Float64Array): number => sum(losses) / trials;

export function advantageOf(tally: Tally, losses: Float64Array, over: Float64Array): Advantage {
  const { people, trials } = tally;
  const difference = meanLoss(tally, over) - meanLoss(tally, losses);
  // Accounts that are rescalings of each other differ only by the fits' rounding.
  const estimate = Math.abs(difference) < 1e-7 ? 0 : difference;
  const squares = sum(range(people), (i) => (over[i] - losses[i] - estimate * trialsOfPerson(tally, i)) ** 2);
  const se = Math.sqrt((squares * people) / (people - 1)) / trials;
  return { estimate, interval: intervalOf(estimate, se, people - 1), p: pValue(estimate, se, people - 1) };
}

/** Whether an advantage, either way, is more than chance or approximation can explain. */
export const isDecisive = ({ estimate, p }: Advantage, { trials, people }: Tally): boolean =>
  p < SIGNIFICANCE && (Math.abs(estimate) * trials) / people >= LEAST_LEAD;
