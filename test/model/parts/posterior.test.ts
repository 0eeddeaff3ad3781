import { expect, test } from 'vitest';
import { distance, range } from '../../../model/geometry.ts';
import { axisPoints, group, type Point, posteriors, sharing } from '../../../model/index.ts';
import type { Choice } from '../../../model/parts/division.ts';
import { relations } from '../../../model/parts/sharing.ts';
import { disc, rod, toward, union } from '../../../scripts/parts/constructed.ts';

const PART = { objects: 'part' } as const;
const body = rod([-2.2, 0], [2.2, 0], 0.8);
const withLimb = (length: number, radius: number) => union(body, rod([0.3, 0], [0.3, 0.8 + length - radius], radius));

function expectRising(values: number[]) {
  expect(values).toEqual([...new Set(values)].sort((a, b) => a - b));
}

function logOdds({ outline, labels }: { outline: Point[]; labels: number[] }) {
  const [apart, together] = posteriors(outline, [labels, labels.map(() => 0)], PART);
  return apart.logJoint - together.logJoint;
}

test('a limb is surer when longer, and when narrower', () => {
  expectRising([0.4, 0.8, 1.6, 3].map((length) => logOdds(withLimb(length, 0.3))));
  expectRising([0.75, 0.5, 0.25].map((radius) => logOdds(withLimb(1.5, radius))));
});

test('salience is the log odds of the part against none', () => {
  const shape = withLimb(2, 0.3);
  const { groups, slices } = group(shape.outline, PART);
  expect(groups[0].salience).toBeCloseTo(slices[1].logJoint - slices[0].logJoint, 8);
  expect(groups[0].salience).toBeGreaterThan(3);
});

const star = (arms: number) =>
  union(disc([0, 0], 1.5), ...range(arms).map((i) => rod([0, 0], toward([0, 0], 1.2 * i, 3.8 - 0.3 * i), 0.3))).outline;

test('the description is longer for more parts', () => {
  const found = [0, 1, 3, 5].map((arms) => group(star(arms), PART));
  expect(found.map(({ groups }) => groups.length)).toEqual([1, 2, 4, 6]);
  expectRising(found.map(({ descriptionLength }) => descriptionLength));
});

test('a coarser scale, or a smaller alpha, gives fewer parts', () => {
  const { outline } = union(body, rod([-1, 0], [-1, 3.2], 0.45), rod([1.2, 0], [1.2, -1.3], 0.18));
  const counts = [0.003, 0.03, 0.1, 0.3, 1].map(
    (variance) => group(outline, { ...PART, prior: { variance } }).groups.length,
  );
  expect(counts).toEqual(counts.toSorted((a, b) => b - a));
  expect(counts[0]).toBe(3);
  expect(counts[4]).toBeLessThan(3);
  expect(group(outline, { ...PART, alpha: 1e-30 }).groups).toHaveLength(1);
});

test('a tapering bar has a straight axis, and ribs that follow its width', () => {
  const [{ axis, ribs }] = group(union(rod([-3, 0], [3, 0], 0.3, 0.9)).outline, PART).groups;
  const widths = ribs?.mean ?? [];
  const along = axisPoints(axis, widths.length);
  expect(distance(axis[0], axis[5])).toBeGreaterThan(5.5);
  along.forEach(([x, y], i) => {
    expect(y).toBeCloseTo(0, 1);
    expect(widths[i]).toBeCloseTo(0.6 + 0.1 * x, 1);
  });
});

test('the ends of a body share a part more probably than body and limb do', () => {
  const { outline } = withLimb(2, 0.3);
  const nearest = (target: Point) =>
    range(outline.length).reduce((a, b) => (distance(outline[b], target) < distance(outline[a], target) ? b : a));
  const share = sharing(outline, PART);
  expect(share(nearest([-1.5, -0.8]), nearest([1.5, -0.8]))).toBeGreaterThan(0.4);
  expect(share(nearest([-1.5, -0.8]), nearest([0.3, 2.8]))).toBeLessThan(0.2);
});

test('sharing agrees with an enumeration of the choices', () => {
  const choices = [
    {
      spans: [
        [1, 4],
        [2, 4],
        [0, 6],
      ],
      gains: [0.5, -1, 0.2],
    },
    {
      spans: [
        [4, 7],
        [3, 5],
      ],
      gains: [2, -0.3],
    },
  ];
  const [first, second] = choices.map(({ spans, gains }) => [
    { span: [0, 0], odds: 1 },
    ...spans.map((span, k) => ({ span, odds: Math.exp(gains[k]) })),
  ]);
  const relation = relations(
    choices.map(
      ({ spans, gains }) => ({ gains, region: { chords: spans.map(([from, to]) => ({ from, to })) } }) as Choice,
    ),
    8,
  );
  for (const [i, j] of range(64).map((k) => [k >> 3, k & 7])) {
    const keeps = ({ span: [from, to] }: { span: number[] }) => (from <= i && i < to) === (from <= j && j < to);
    let [together, total] = [0, 0];
    for (const a of first) {
      for (const b of second) {
        total += a.odds * b.odds;
        if (keeps(a) && keeps(b)) together += a.odds * b.odds;
      }
    }
    expect(relation(i, j).parted).toBeCloseTo(1 - together / total, 12);
  }
});
