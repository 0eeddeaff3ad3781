// Simulated observers: their log odds are intercept + slope × predictor.
import type { Experiment, PlannedTrial } from '../../experiments/definition.ts';
import type { Random } from '../../stimuli/random.ts';
import type { Observer } from '../study-data.ts';

/** The mean observer, and how much observers differ. */
export interface Population extends Observer {
  interceptSd?: number;
  slopeSd?: number;
}

/** A choice's chance is in proportion to `share` × exp(`bias` × intercept + `value` × slope). */
export interface Appeal {
  share: number;
  bias: 0 | 1;
  value: number;
}

type Question = Pick<PlannedTrial, 'role' | 'choices' | 'correct'>;

export function drawObserver({ intercept, slope, interceptSd = 0, slopeSd = 0 }: Population, random: Random): Observer {
  return { intercept: random.normal(intercept, interceptSd), slope: random.normal(slope, slopeSd) };
}

/** What draws any observer to each of a trial's choices. */
export function appealsOf(
  { model, outcome, answers }: Experiment,
  { role, choices, correct }: Question,
  predictors: Record<string, number>,
): Appeal[] {
  const neutral = (share: number): Appeal => ({ share, bias: 0, value: 0 });
  if (role === 'catch') return choices.map((choice) => neutral(Number(choice === correct)));
  const { alternatives } = model;
  if (alternatives) {
    return choices.map((choice) =>
      choice === answers[0] ? neutral(1) : { share: 1, bias: 1, value: predictors[alternatives[choice]] },
    );
  }
  const outcomes = choices.map((choice) => outcome.of(choice, correct));
  return outcomes.map((own) => {
    const share = own === null ? 0 : 1 / outcomes.filter((other) => other === own).length;
    return own === 1 ? { share, bias: 1, value: predictors[model.predictors[0]] } : neutral(share);
  });
}

/** Writes each choice's chance into `chances`. */
export function chancesOf(appeals: Appeal[], { intercept, slope }: Observer, chances: Float64Array): Float64Array {
  let top = -Infinity;
  for (let i = 0; i < appeals.length; i++) {
    chances[i] = appeals[i].bias * intercept + appeals[i].value * slope;
    if (chances[i] > top) top = chances[i];
  }
  let total = 0;
  for (let i = 0; i < appeals.length; i++) {
    chances[i] = appeals[i].share * (chances[i] === top ? 1 : Math.exp(chances[i] - top));
    total += chances[i];
  }
  for (let i = 0; i < appeals.length; i++) chances[i] /= total;
  return chances;
}

/** Draws one of the first `count` indices, by its chance. */
export function drawIndex(chances: Float64Array, count: number, random: Random): number {
  let left = random.uniform();
  for (let i = 0; i < count - 1; i++) {
    left -= chances[i];
    if (left < 0) return i;
  }
  return count - 1;
}

/**
 * The index of the choice that an observer makes. Where the model has `alternatives`, it follows their conditional
 * logit, in which the first two answers keep the same log odds. Catch trials are answered rightly.
 */
export function simulateChoice(
  experiment: Experiment,
  trial: Question,
  predictors: Record<string, number>,
  observer: Observer,
  random: Random,
): number {
  const appeals = appealsOf(experiment, trial, predictors);
  return drawIndex(chancesOf(appeals, observer, new Float64Array(appeals.length)), appeals.length, random);
}
