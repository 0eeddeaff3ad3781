import { cross, minIndex, range, sum } from 'd3-array';
import { type Relation, shared } from '../../model/parts/sharing.ts';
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

type Observed = Omit<Pair, 'model'> & Relation;

/** The pairs among every third edge. */
function observe(lesson: Lesson, weights: number[]): Observed[] {
  const { judge } = lesson;
  const relation = lesson.relations(weights);
  const edges = range(0, judge.shares.length, 3);
  return edges.flatMap((a, i) =>
    edges.slice(0, i).map((b) => ({
      people: judge.together(a, b),
      weight: 18 * judge.shares[a] * judge.shares[b],
      ...relation(a, b),
    })),
  );
}

export const pairsOf = (lesson: Lesson, learned: Learned): Pair[] =>
  observe(lesson, learned.weights).map((pair) => ({ ...pair, model: shared(pair, learned) }));

const meanOf = (pairs: Pair[], value: (pair: Pair) => number): number =>
  sum(pairs, (pair) => pair.weight * value(pair)) / sum(pairs, ({ weight }) => weight);

/**
 * Neither the scale of the weights nor the variety among people changes the best division. This picks those whose
 * probabilities are nearest to people's, on every third lesson.
 */
export function calibrate(lessons: Lesson[], weights: number[]): Learned {
  const sample = lessons.filter((_, i) => i % 3 === 0);
  const candidates = [3, 5, 8].flatMap((divisor) => {
    const scaled = weights.map((weight) => weight / divisor);
    const pairs = sample.flatMap((lesson) => observe(lesson, scaled));
    return cross(range(0.76, 0.93, 0.02), range(0.24, 0.45, 0.04), (following, strayCuts) => {
      const learned = { weights: scaled, following, strayCuts };
      return { learned, error: sum(pairs, (pair) => pair.weight * (shared(pair, learned) - pair.people) ** 2) };
    });
  });
  return candidates[minIndex(candidates, ({ error }) => error)].learned;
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
