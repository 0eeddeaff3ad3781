import { readFileSync } from 'node:fs';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { pricklyPear } from '../../../analysis/paper-figures/shapes.ts';
import { range } from '../../../model/geometry.ts';
import { group, type Point, scoreGrouping } from '../../../model/index.ts';
import { atMidpoints, Judge, withMidpoints } from '../../../scripts/parts/agreement.ts';
import { type Constructed, KINDS, redrawn } from '../../../scripts/parts/constructed.ts';
import { constructedExamples, type Example, kindOf, uncrossed } from '../../../scripts/parts/examples.ts';
import { seededRandom } from '../../../stimuli/random.ts';

const PART = { objects: 'part' } as const;
const known: Example[] = readFileSync('test/fixtures/reference/known-parts.jsonl', 'utf8')
  .trim()
  .split('\n')
  .map((line) => JSON.parse(line));

function expectParts(outline: Point[], labels: number[], covering: number) {
  const found = group(withMidpoints(outline), PART);
  expect(found.groups).toHaveLength(new Set(labels).size);
  const judge = new Judge({ name: '', outline, people: [labels] });
  expect(judge.scoreLabels(atMidpoints(found.labels)).covering).toBeGreaterThan(covering);
}

describe.each(known)('$name', ({ outline, people: [labels] }) => {
  test('has its constructed parts', () => expectParts(outline, labels, 0.93));

  test.each([70, 100, 150, 333, 2000])('keeps them with %i vertices', (count) => {
    const shape = redrawn({ outline, labels }, count);
    expectParts(shape.outline, shape.labels, 0.85);
  });
});

/** A learned model is not right on every draw, so these tests ask for nine in ten. */
function expectMostlyRight(shapes: Constructed[]) {
  const right = shapes.filter(({ outline, labels }) => group(outline, PART).groups.length === new Set(labels).size);
  expect(right.length).toBeGreaterThanOrEqual(0.9 * shapes.length);
}

test('noise of 0.5% of the size seldom changes the number of parts', () => {
  const random = seededRandom(3);
  const noisy = ({ outline, people: [labels] }: Example) =>
    redrawn({ outline, labels }, 200, () => random.normal(0, 0.005));
  expectMostlyRight(range(4).flatMap(() => known.map(noisy)));
});

test.each(['ellipse', 'rectangle', 'triangle'])('any %s is one part', (kind) => {
  const isWhole = (seed: number) => group(KINDS[kind](seededRandom(seed)).outline, PART).groups.length === 1;
  fc.assert(fc.property(fc.nat(), isWhole), { numRuns: 25 });
});

test.each(['ellipse', 'rectangle', 'triangle'])('noise on any number of vertices seldom divides any %s', (kind) => {
  const random = seededRandom(4);
  const shapes = range(10).flatMap(() =>
    [60, 100, 200].map((count) => uncrossed(() => redrawn(KINDS[kind](random), count, () => random.normal(0, 0.004)))),
  );
  expectMostlyRight(shapes);
});

test.each([3, 4, 5, 6, 12])('a regular polygon of %i sides is one part', (sides) => {
  const outline = range(sides).map((i) => [Math.cos((2 * Math.PI * i) / sides), Math.sin((2 * Math.PI * i) / sides)]);
  expect(group(outline, PART).groups).toHaveLength(1);
});

test('a prickly pear has two lobes, and its spines are no parts', () => {
  const pears = constructedExamples(20, 3).filter((example) => kindOf(example) === 'prickly pear');
  expectMostlyRight(pears.map(({ outline, people: [labels] }) => ({ outline, labels })));
});

test('so has the pear of Figure 10C, whose teeth are large', () => {
  expect(group(pricklyPear().points, PART).groups).toHaveLength(2);
});

const anyShape = fc
  .tuple(fc.constantFrom('tee', 'leaf', 'dumbbell', 'five or six limbs', 'bent bar'), fc.nat())
  .map(([kind, seed]) => {
    const random = seededRandom(seed);
    // The noise breaks any symmetry, under which two answers would be equally right.
    return redrawn(KINDS[kind](random), 150, () => random.normal(0, 0.002)).outline;
  });

test('moving, turning, mirroring, scaling, reversing and another first vertex change nothing', () => {
  const change = fc.record({
    angle: fc.double({ min: 0, max: 7, noNaN: true }),
    scale: fc.constantFrom(1e-9, 0.3, 1e9),
    hand: fc.constantFrom(1, -1),
    direction: fc.constantFrom(1, -1),
    first: fc.nat(149),
  });
  const property = fc.property(anyShape, change, (outline, { angle, scale, hand, direction, first }) => {
    const order = range(150).map((i) => (150 + first + direction * i) % 150);
    const [cos, sin] = [scale * Math.cos(angle), scale * Math.sin(angle)];
    const moved = order
      .map((i) => outline[i])
      .map(([x, y]) => [hand * (cos * x - sin * y) + 5 * scale, sin * x + cos * y]);
    const [before, after] = [group(outline, PART), group(moved, PART)];
    expect(after.logJoint).toBeCloseTo(before.logJoint, 3);
    expect(after.groups).toHaveLength(before.groups.length);
    expect(new Set(order.map((i, k) => `${before.labels[i]} ${after.labels[k]}`)).size).toBe(before.groups.length);
  });
  fc.assert(property, { numRuns: 12 });
});

test('the answer has the log joint that scoring it gives, and no arbitrary grouping has more', () => {
  const runs = fc.array(fc.record({ from: fc.nat(149), label: fc.nat(3) }), { minLength: 2, maxLength: 12 });
  const property = fc.property(anyShape, runs, (outline, starts) => {
    const options = { ...PART, samples: false } as const;
    const { labels, logJoint } = group(outline, options);
    expect(scoreGrouping(outline, labels, options).logJoint).toBeCloseTo(logJoint, 8);
    const arbitrary = labels.map(() => 0);
    for (const { from, label } of starts.toSorted((a, b) => a.from - b.from)) arbitrary.fill(label, from);
    expect(scoreGrouping(outline, arbitrary, options).logJoint).toBeLessThan(logJoint + 1e-8);
  });
  fc.assert(property, { numRuns: 15 });
});

test.each([3, 4, 7, 20, 1000])('%i samples give finite numbers', (samples) => {
  const { slices, groups } = group(known[3].outline, { ...PART, samples });
  const numbers = [...slices.map(({ logJoint }) => logJoint), ...groups.flatMap(({ axis }) => axis.flat())];
  expect(numbers.every(Number.isFinite)).toBe(true);
});

test('a prior on one width for the whole part is refused', () => {
  expect(() => group(known[0].outline, { ...PART, prior: { mean: 1 } })).toThrow(/"prior.mean" needs preset: 'paper'/);
});
