import { expect, test } from 'vitest';
import { group, type Point, scoreGrouping } from '../../model/index.ts';
import { blob, circle, lattice, move, range, ray } from './figures.ts';

const clouds = (sizes: number[], gap: number, seed: number) =>
  sizes.map((size, i) =>
    blob(size, [0, 0], 100 * seed + i)
      // A dot farther out than this may rightly be seen alone.
      .filter(([x, y]) => Math.hypot(x, y) < 4)
      .map(([x, y]): Point => [x + gap * (i % 7), y + gap * Math.floor(i / 7)]),
  );

/** Each figure lists the clusters that the default prior should find, for a seed from 0 to 5. */
const FIGURES: Record<string, (seed: number) => Point[][]> = {
  'three pairs in a row': (seed) => range(3).map((i) => ray(2, 0, (4.5 + seed) * i)),
  'a long row of pairs': (seed) => range(4 + seed).map((i) => ray(2, 0, 5 * i)),
  'pairs round a ring': (seed) => circle(3 + seed, 8).map((place, i) => ray(2, 50 * i, 0, place)),
  'a few small clouds': (seed) => clouds(Array(2 + seed).fill(4), 12, seed),
  'fifty small clouds': (seed) => clouds(Array(50).fill(3 + seed), 12, seed),
  'clouds very far apart': (seed) => clouds([5, 5, 5], 1e4, seed),
  'clouds of unequal size': (seed) => clouds([300, 6, 40], 12, seed),
  'clouds of unequal spread': (seed) => [blob(30, [0, 0], seed), move(blob(30, [8, 0], seed + 9), { scale: 5 })],
  'clouds and a far outlier': (seed) => [...clouds([30, 30, 30], 10, seed), [[300, 500]]],
  'two dots, each repeated': (seed) => range(2).map((i) => Array(8 + seed).fill([i, 0])),
  'one round cloud': (seed) => [blob(15 + 20 * seed ** 2, [0, 0], seed)],
  'one long cloud': (seed) => [blob(30 + 20 * seed, [0, 0], seed).map(([x, y]) => [10 * x, y])],
  'one cloud in whole numbers': (seed) => [
    blob(300, [0, 0], seed).map(([x, y]) => [Math.round(2 * x), Math.round(2 * y)]),
  ],
  'an even row': (seed) => [ray(6 + 3 * seed, 0)],
  'an even lattice': (seed) => [lattice(3 + seed, 1 + seed, 1)],
};

test.each(Object.keys(FIGURES))('the default cluster finds %s', (name) => {
  for (const seed of range(6)) {
    const clusters = FIGURES[name](seed);
    const truth = clusters.flatMap((cluster, label) => cluster.map(() => label));
    const points = move(clusters.flat(), { angle: 1.1 * seed, scale: 3 ** seed });
    const { labels, logJoint } = group(points, { objects: 'cluster' });
    expect(labels, `seed ${seed}`).toEqual(truth);
    expect(scoreGrouping(points, truth, { objects: 'cluster' }).logJoint).toBeCloseTo(logJoint, 5);
  }
});
