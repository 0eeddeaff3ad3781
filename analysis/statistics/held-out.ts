// Predictions are judged on people who were left out of the fit.
import { range, sum } from 'd3-array';
import type { Design } from './design.ts';
import { type Interval, intervalOf, pValue } from './inference.ts';
import { fitLogit, probabilities } from './logit.ts';
import { requirePeople } from './regression.ts';
import { foldsOf, sumForPerson, type Tally, trialsOfPerson } from './tally.ts';

export const FOLDS = 10;

/** How much lower one log loss is than another, in nats an answer. */
export interface Advantage {
  estimate: number;
  interval: Interval;
  /** From a paired t test over people. */
  p: number;
}

/** Each person's total log loss, under a fit of the design that `designFor` picks without them. */
export function heldOutLosses(
  tally: Tally,
  designFor: (fold: number) => Design,
  { folds = FOLDS, start }: { folds?: number; start?: number[] } = {},
): Float64Array {
  requirePeople(tally, 2);
  const losses = new Float64Array(tally.people);
  for (const fold of foldsOf(tally, folds)) {
    const design = designFor(fold.index);
    const { logP } = probabilities(design, fitLogit(design, fold.training, start).coefficients);
    for (const person of fold.leftOut) losses[person] = -sumForPerson(tally, person, logP);
  }
  return losses;
}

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
