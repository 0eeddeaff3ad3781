import { deviation, mean } from 'd3-array';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import {
  dotChain,
  dotClouds,
  latticeInDisc,
  latticePatch,
  moved,
  polar,
  resampled,
  rounded,
  seededRandom,
} from '../../stimuli/index.ts';

test('a chain turns clockwise at its inner dots, and is centred', () => {
  expect(rounded(dotChain([2, 1, 2], [90, 90]))).toEqual([
    [-1, -0.5],
    [1, -0.5],
    [1, 0.5],
    [-1, 0.5],
  ]);
});

test('a disc of radius 5 holds 81 points of the unit lattice, as Gauss counted', () => {
  expect(latticeInDisc([1, 0], [0, 1], [0, 0], 5)).toHaveLength(81);
});

test('no point of a skewed and shifted lattice is missed', () => {
  const between = (min, max) => fc.double({ min, max, noNaN: true });
  fc.assert(
    fc.property(between(1, 3), between(30, 90), between(-4, 4), (length, angle, shift) => {
      const [a, b, origin] = [[1, 0], polar(length, angle), [shift, -shift]];
      const all = moved(latticePatch(a, b, -30, 30), origin).filter((point) => Math.hypot(...point) <= 5);
      expect(latticeInDisc(a, b, origin, 5)).toEqual(all);
    }),
    { numRuns: 30 },
  );
});

test('clouds are Gaussians about their centres, cut off at three standard deviations', () => {
  const dots = dotClouds(
    [
      [-9, 0],
      [9, 0],
    ],
    2,
    20_000,
    seededRandom(1),
  );
  const right = moved(
    dots.filter(([x]) => x > 0),
    [-9, 0],
  );
  expect(right).toHaveLength(10_000);
  expect(mean(right, ([x]) => x)).toBeCloseTo(0, 1);
  // The cut leaves 1 − 4.5 / (e^4.5 − 1) of the variance.
  expect(deviation(right, ([, y]) => y)).toBeCloseTo(2 * Math.sqrt(1 - 4.5 / Math.expm1(4.5)), 1);
  expect(Math.max(...right.map((point) => Math.hypot(...point)))).toSatisfy((reach) => reach > 5.9 && reach <= 6);
});

test('a path is resampled at equal steps, past a repeated vertex', () => {
  expect(
    resampled(
      [
        [0, 0],
        [3, 0],
        [3, 0],
        [3, 1],
      ],
      3,
    ),
  ).toEqual([
    [0, 0],
    [2, 0],
    [3, 1],
  ]);
});

test('a seed always gives the same draws, and its neighbour others', () => {
  const draws = (seed) => [seededRandom(seed)].flatMap((random) => [random.uniform(), random.normal(), random.seed()]);
  expect(draws(1)).toEqual(draws(1));
  expect(Math.abs(draws(1)[0] - draws(2)[0])).toBeGreaterThan(0.01);
});
