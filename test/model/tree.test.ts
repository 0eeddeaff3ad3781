import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import {
  type Grouping,
  group,
  logSum,
  neighbours,
  type ObjectClass,
  type Options,
  type Point,
  posteriors,
  scoreGrouping,
  sharing,
  slice,
} from '../../model/index.ts';
import clusters from '../fixtures/reference/clusters.json' with { type: 'json' };
import { blob, jitter, lattice, range, ray, renumber, SHAPES, walk } from './figures.ts';

test.each(clusters)('the greedy tree has the evidence $logEvidence', ({ points, alpha, prior, ...expected }) => {
  const options = { objects: 'cluster', search: 'greedy', neighbours: 'all', unit: 1, alpha, prior } as Options;
  const result = group(points, options);
  expect(result.labels).toEqual(expected.labels);
  expect(result.logJoint).toBeCloseTo(expected.logJoint, 5);
  expect(result.logEvidence).toBeCloseTo(expected.logEvidence, 5);
});

/** Every partition of so many points, as labels. */
const partitions = (count: number): number[][] =>
  count === 0
    ? [[]]
    : partitions(count - 1).flatMap((labels) => range(Math.max(-1, ...labels) + 2).map((label) => [...labels, label]));

function allowedBy({ tree }: Grouping, labels: number[]): boolean {
  const under = (node: number): number[] => (tree[node].children.length ? tree[node].children.flatMap(under) : [node]);
  const sets = new Set(tree.map((_, node) => under(node).sort().join()));
  return [...new Set(labels)].every((label) =>
    sets.has(
      range(labels.length)
        .filter((i) => labels[i] === label)
        .join(),
    ),
  );
}

describe('against the enumeration of all 877 groupings of seven points', () => {
  const all = partitions(7);
  const cases: [string, Options, (seed: number) => Point[], number][] = [
    [
      'clusters',
      { objects: 'cluster', alpha: 1 },
      (seed) => [...blob(4, [0, 0], seed), ...blob(3, [4, 0], seed + 9)],
      1e-6,
    ],
    // The tree's curves are fitted more quickly than named ones.
    [
      'contours',
      { objects: 'contour', preset: 'paper' },
      (seed) => jitter(walk([0, 0, 25 * seed, 0, 0]), 0.05, seed),
      0.3,
    ],
  ];
  for (const [name, options, draw, tolerance] of cases) {
    test.each([1, 2, 3, 4, 5])(`${name} %i`, (seed) => {
      const points = draw(seed);
      const result = group(points, options);
      const joints = posteriors(points, all, options).map(({ logJoint }) => logJoint);
      const sum = (holds: (labels: number[]) => boolean) =>
        logSum(joints.filter((_, i) => allowedBy(result, all[i]) && holds(all[i])));
      const evidence = sum(() => true);
      expect(Math.abs(result.logEvidence - evidence)).toBeLessThan(tolerance);
      expect(result.logEvidence).toBeLessThan(logSum(joints));
      expect(Math.abs(result.logJoint - Math.max(...joints))).toBeLessThan(tolerance);
      const together = Math.exp(sum((labels) => labels[1] === labels[5]) - evidence);
      expect(Math.abs(sharing(points, options)(1, 5) - together)).toBeLessThan(tolerance);
    });
  }
});

test('slices, description length and salience follow from the groupings that the tree names', () => {
  const points = [...blob(8, [0, 0], 1), ...blob(8, [9, 0], 2), ...blob(8, [4, 9], 3)];
  const options: Options = { objects: 'cluster' };
  const result = group(points, options);
  const named = posteriors(
    points,
    range(24).map((i) => slice(result, i + 1).labels),
    options,
  );
  named.forEach(({ logJoint, probability, groups }, i) => {
    expect(result.slices[i].count).toBe(groups.length);
    expect(result.slices[i].logJoint).toBeCloseTo(logJoint, 8);
    expect(result.slices[i].probability).toBeCloseTo(probability, 8);
  });
  const mean = named.reduce((sum, { logJoint }) => sum + Math.exp(logJoint), 0) / 24;
  expect(result.descriptionLength).toBeCloseTo(-Math.log(mean), 8);
  expect(result.labels).toEqual(range(24).map((i) => Math.floor(i / 8)));
  const steps = [named[2].logJoint - named[1].logJoint, named[1].logJoint - named[0].logJoint];
  const last = slice(result, 2).groups.find(({ size }) => size === 8);
  for (const { node, salience } of result.groups) expect(salience).toBeCloseTo(steps[Number(node === last?.node)], 8);
});

test('the refined grouping is a slice of its tree, no worse than the greedy one, and plain data', () => {
  const models: Options[] = [{ objects: 'cluster' }, { objects: 'contour' }, { objects: 'contour', preset: 'paper' }];
  const point = fc.tuple(fc.integer({ min: 0, max: 12 }), fc.integer({ min: 0, max: 12 }));
  fc.assert(
    fc.property(
      fc.array(point, { minLength: 1, maxLength: 60, size: 'max' }),
      fc.constantFrom(...models),
      (points, options) => {
        const result = group(points, options);
        expect(result.tree).toHaveLength(2 * points.length - 1);
        expect(result.labels).toEqual(renumber(result.labels));
        expect(slice(result, result.groups.length).labels).toEqual(result.labels);
        expect(result.slices.every(({ logJoint }) => logJoint <= result.logJoint)).toBe(true);
        expect(result.logJoint).toBeGreaterThan(group(points, { ...options, search: 'greedy' }).logJoint - 1e-9);
        expect(result.logEvidence).toBeGreaterThan(result.logJoint - 1e-9);
        expect(JSON.stringify(result)).not.toMatch(/"(?!parent|salience)\w+":null|[[,]null/);
      },
    ),
    { numRuns: 60 },
  );
});

test.each(['disc', 'bar', 'bent-bar', 'tee', 'leaf', 'dumbbell'])(
  "the paper's model finds the parts of a %s",
  (name) => {
    const { outline, people } = SHAPES[name];
    const options: Options = { objects: 'part', preset: 'paper' };
    const result = group(outline, options);
    expect(result.groups).toHaveLength(new Set(people[0]).size);
    expect(result.logJoint).toBeGreaterThan(scoreGrouping(outline, people[0], options).logJoint - 10);
  },
);

test('a coarser scale gives fewer parts', () => {
  const count = (variance: number) =>
    group(SHAPES.animal.outline, { objects: 'part', preset: 'paper', prior: { variance } }).groups.length;
  expect(count(0.001)).toBeGreaterThan(count(0.3));
});

test('large inputs keep their groups, and report progress in order', () => {
  const shares: number[] = [];
  const blobs = range(40).flatMap((i) => blob(50, [20 * (i % 8), 20 * Math.floor(i / 8)], i));
  const { labels } = group(blobs, { objects: 'cluster', onProgress: (share) => shares.push(share) });
  expect(labels).toEqual(range(2000).map((i) => Math.floor(i / 50)));
  expect(shares.length).toBeGreaterThan(20);
  expect(shares).toEqual([...new Set(shares)].sort((a, b) => a - b));
  expect(shares.at(-1)).toBe(1);
  expect(group(blob(3000, [0, 0], 1), { objects: 'cluster' }).groups).toHaveLength(1);
  for (const seed of [1, 2, 3]) {
    expect(group(jitter(ray(1000, 20), 0.05, seed), { objects: 'contour' }).groups).toHaveLength(1);
  }
});

test('Delaunay pairs grow linearly, and all pairs quadratically', () => {
  const points = blob(200, [0, 0], 1);
  expect(neighbours(points, { objects: 'cluster' }).length).toBeLessThanOrEqual(3 * 200 - 6);
  expect(neighbours(points, { objects: 'cluster', neighbours: 'all' })).toHaveLength((200 * 199) / 2);
});

test("an object class of the user's own needs only a marginal, and can read features by input index", () => {
  const points = lattice(4, 4, 1);
  const shades = points.map(([x]) => (x < 2 ? 0 : 5));
  const alike: ObjectClass = {
    alpha: 0.1,
    model: ({ sources }) => ({
      fit: (members) => ({ logMarginal: -50 * new Set(members.map((i) => shades[sources[i]])).size ** 2 }),
    }),
  };
  expect(group(points, { objects: alike }).labels).toEqual(renumber(shades));
});
