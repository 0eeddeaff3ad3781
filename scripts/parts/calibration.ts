import { cross, least, range, sum } from 'd3-array';
import type { Learned, Lesson } from './lesson.ts';

/** Two edges of one shape. */
export interface Pair {
  /** The model's probability that they share a part. */
  model: number;
  /** The share of people who put them together. */
  people: number;
  /** The weights of one shape's pairs sum to about 1. */
  weight: number;
}

/** The pairs among every third edge. */
export function pairsOf(lesson: Lesson, learned: Learned): Pair[] {
  const { judge } = lesson;
  const share = lesson.sharing(learned);
  const edges = range(0, judge.shares.length, 3);
  return edges.flatMap((a, i) =>
    edges.slice(0, i).map((b) => ({
      model: share(a, b),
      people: judge.together(a, b),
      weight: 18 * judge.shares[a] * judge.shares[b],
    })),
  );
}

const meanOf = (pairs: Pair[], value: (pair: Pair) => number): number =>
  sum(pairs, (pair) => pair.weight * value(pair)) / sum(pairs, ({ weight }) => weight);

/**
 * Neither the scale of the weights nor the variety among people changes the best division. This picks those whose
 * probabilities are nearest to people's, on every fifth lesson.
 */
export function calibrate(lessons: Lesson[], weights: number[]): Learned {
  const sample = lessons.filter((_, i) => i % 5 === 0);
  const squaredError = (learned: Learned): number =>
    sum(sample, (lesson) => meanOf(pairsOf(lesson, learned), ({ model, people }) => (model - people) ** 2));
  const candidates = cross([4, 6], [3, 5], [0.15, 0.3]).map(([divisor, spread, strayCuts]) => ({
    weights: weights.map((weight) => weight / divisor),
    spread,
    strayCuts,
  }));
  return least(candidates, squaredError) as Learned;
}

/** The means in ten bins of the model's probability, each with its share of the pairs as its weight. */
export function calibrationCurve(pairs: Pair[]): Pair[] {
  const total = sum(pairs, ({ weight }) => weight);
  return range(10)
    .map((bin) => pairs.filter(({ model }) => Math.min(9, Math.floor(10 * model)) === bin))
    .filter((inBin) => inBin.length)
    .map((inBin) => ({
      model: meanOf(inBin, ({ model }) => model),
      people: meanOf(inBin, ({ people }) => people),
      weight: sum(inBin, ({ weight }) => weight) / total,
    }));
}

export const calibrationError = (curve: Pair[]): number =>
  meanOf(curve, ({ model, people }) => Math.abs(model - people));
