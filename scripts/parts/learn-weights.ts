import { inverse, Matrix } from 'ml-matrix';
import { quasiNewton, type Slope } from '../../analysis/statistics/maximise.ts';
import { weigh } from '../../model/parts/division.ts';
import { SAMPLES, TERMS } from '../../model/parts/shape.ts';
import type { Lesson, Trial } from './lesson.ts';

/** The search never tries a cut with these faults, so their weights cannot be learned. */
const FIXED = { unfounded: -16, skew: -16, speck: -100 };
/** A rough minima rule, from which learning starts. */
const START: Partial<Record<(typeof TERMS)[number], number>> = {
  ...FIXED,
  part: -8,
  weakerNotch: 3,
  strongerNotch: 2,
  fineDents: -5,
  widestCut: -3,
  ribs: 1,
};
const ROUNDS = 5;
/** The penalty on the squares of the weights, each in units of its term's spread. */
const SHRINKAGE = 1.2e-6;
/** A trial keeps its best cuts under the present weights, and every so many of the rest. */
const [BEST_KEPT, THINNING] = [14, 8];

/**
 * Finds weights whose most probable divisions agree with the lessons. Each round divides every shape, adds the
 * choices that the search met to those of earlier rounds, and fits the weights to them.
 */
export function learnWeights(lessons: Lesson[]): number[] {
  let weights = TERMS.map((term) => START[term] ?? 0);
  let trials = new Map<number[], Trial>();
  for (let round = 0; round < ROUNDS; round++) {
    trials = new Map([...trials].map(([key, trial]) => [key, { ...trial, weight: trial.weight / 2 }]));
    for (const trial of lessons.flatMap((lesson) => lesson.trials(weights))) {
      trials.set(trial.rewards, { ...trial, weight: 0.5 + (trials.get(trial.rewards)?.weight ?? 0) });
    }
    const recent = [...trials.values()].filter(({ weight }) => weight > 0.1);
    const fitted = fitWeights(
      recent.map((trial) => pack(trial, weights)),
      weights,
      lessons.length,
    );
    // The choices were met under the old weights, so a full step would overshoot.
    weights = weights.map((weight, k) => 0.3 * weight + 0.7 * fitted[k]);
  }
  return weights;
}

/** A trial as the fit reads it, with the changes of one cut after those of the other. */
interface Packed {
  changes: Float64Array;
  rewards: Float64Array;
  weight: number;
}

function pack({ changes, rewards, weight }: Trial, weights: number[]): Packed {
  const ranked = changes.map((change, i) => ({ i, gain: weigh(weights, change) })).sort((a, b) => b.gain - a.gain);
  const kept = ranked.filter((_, rank) => rank < BEST_KEPT || rank % THINNING === 0).map(({ i }) => i);
  const packed = new Float64Array(kept.length * weights.length);
  kept.forEach((i, row) => {
    packed.set(changes[i], row * weights.length);
  });
  return { changes: packed, rewards: Float64Array.from(kept, (i) => rewards[i]), weight };
}

function fitWeights(trials: Packed[], start: number[], lessons: number): number[] {
  const leading = new Matrix(trials.map(({ changes }) => changes.subarray(0, start.length)));
  const penalties = leading.variance('column').map((variance) => SHRINKAGE * variance);
  const curvature = leading
    .transpose()
    .mmul(leading)
    .mul(1e-4 / leading.rows);
  // Steps shrink with the curvature, so this holds a weight still.
  for (const [k, term] of TERMS.entries()) if (term in FIXED) curvature.set(k, k, 1e9);

  const objective = (weights: number[]): Slope => {
    const [at, pull] = [Float64Array.from(weights), new Float64Array(weights.length)];
    let value = 0;
    for (const trial of trials) value += expectedReward(trial, at, pull);
    return {
      value: weights.reduce((rest, weight, k) => rest - penalties[k] * weight ** 2, value / lessons),
      gradient: weights.map((weight, k) => pull[k] / lessons - 2 * penalties[k] * weight),
    };
  };
  const found = quasiNewton(objective, start, () => inverse(curvature));
  if (!found) throw new Error('The weights did not converge. There may be too few shapes, or too few kinds.');
  return found.at;
}

const gains = new Float64Array(SAMPLES);
const odds = new Float64Array(SAMPLES);

/**
 * A smooth stand-in for the reward of the search's own decision: a cut is drawn by a softmax of the gains, and is
 * made with the logistic probability of the mean gain. Adds the derivatives to `gradient`.
 */
function expectedReward({ changes, rewards, weight }: Packed, weights: Float64Array, gradient: Float64Array): number {
  const terms = weights.length;
  let most = -Infinity;
  for (let i = 0; i < rewards.length; i++) {
    let gain = 0;
    for (let k = 0; k < terms; k++) gain += weights[k] * changes[i * terms + k];
    gains[i] = gain;
    most = Math.max(most, gain);
  }
  let [total, meanGain, meanReward] = [0, 0, 0];
  for (let i = 0; i < rewards.length; i++) {
    odds[i] = gains[i] > most - 20 ? Math.exp(gains[i] - most) : 0;
    total += odds[i];
    meanGain += odds[i] * gains[i];
    meanReward += odds[i] * rewards[i];
  }
  meanGain /= total;
  meanReward /= total;
  const made = 1 / (1 + Math.exp(-meanGain));
  for (let i = 0; i < rewards.length; i++) {
    const share = (made * odds[i]) / total;
    if (share < 1e-8) continue;
    const pull = weight * share * (rewards[i] - meanReward + (1 - made) * meanReward * (1 + gains[i] - meanGain));
    for (let k = 0; k < terms; k++) gradient[k] += pull * changes[i * terms + k];
  }
  return weight * made * meanReward;
}
