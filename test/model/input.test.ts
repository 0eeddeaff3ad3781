import { describe, expect, test } from 'vitest';
import {
  complete,
  group,
  LIMITS,
  logMarginal,
  type Options,
  type Point,
  scoreGrouping,
  slice,
} from '../../model/index.ts';
import { blob, circle, move, range, ray } from './figures.ts';

const MODELS: Options[] = [{ objects: 'cluster' }, { objects: 'contour' }, { objects: 'contour', preset: 'paper' }];
const corners = (...xy: number[]) => range(xy.length / 2).map((i): Point => [xy[2 * i], xy[2 * i + 1]]);
const square = corners(0, 0, 1, 0, 1, 1, 0, 1);

describe.each(MODELS)('awkward dots, as $objects $preset', (options) => {
  test.each<[string, Point[]]>([
    ['one point', [[3, 4]]],
    ['two points', ray(2, 10)],
    ['collinear points', ray(8, 45)],
    ['one point repeated', Array(40).fill([3, 4])],
    ['a line drawn twice', [...ray(8, 45), ...ray(8, 45)]],
    ['cocircular points', circle(40).slice(0, 9)],
  ])('%s are one group', (_, points) => {
    const result = group(points, options);
    expect(result.labels).toEqual(points.map(() => 0));
    expect(result.groups[0].axis.flat().filter(Number.isFinite)).toHaveLength(12);
    expect(result.groups[0].logMarginal).toBeCloseTo(logMarginal(points, options), 1);
  });

  test.each([{ scale: 1e-9 }, { scale: 1e9 }, { shift: [1e9, -1e9] }])('two rows stay two at %o', (how) => {
    const rows = [...ray(8, 0), ...ray(8, 0, 0, [3, 25])];
    expect(group(move(rows, how), options).labels).toEqual(range(16).map((i) => i >> 3));
  });

  test.each([1e-9, 1e9])('a unit %d times the spacing gives finite values', (unit) => {
    expect(
      group([...ray(6, 30), ...blob(9, [3, 9], 1)], { ...options, unit }).slices.every(({ logJoint }) =>
        Number.isFinite(logJoint),
      ),
    ).toBe(true);
  });
});

describe.each<Options>([{ objects: 'part' }, { objects: 'part', preset: 'paper' }])(
  'outlines, as $preset',
  (options) => {
    test('a closing vertex or a repeated one changes nothing', () => {
      const outline = circle(40).map(([x, y]): Point => [2 * x + 0.5 * y * y, y + 0.2 * x]);
      const repeated = [outline[0], ...outline.slice(0, 9), ...outline.slice(8), outline[0]];
      for (const samples of [undefined, false] as const) {
        expect(group(repeated, { ...options, samples }).logJoint).toBeCloseTo(
          group(outline, { ...options, samples }).logJoint,
          6,
        );
      }
    });

    test.each([
      ['three vertices', square.slice(0, 3)],
      ['squares that touch at a corner', corners(0, 0, 1, 0, 1, 1, 2, 1, 2, 2, 1, 2, 1, 1, 0, 1)],
    ])('%s can be grouped', (_, outline) => {
      expect(group(outline, options).logJoint).toBeGreaterThan(-Infinity);
      expect(group(outline, { ...options, samples: false }).labels).toHaveLength(outline.length);
    });

    test.each([
      [corners(0, 0, 4, 2, 4, 0, 0, 2), 'crosses itself near (2, 1)'],
      [corners(0, 0, 2, 1, 6, 3, 6, -1, 2, 1, 0, 2), 'crosses itself near (2, 1)'],
      [ray(5, 30), 'no area'],
      [ray(2, 0), 'no area'],
      [ray(1, 0), 'no area'],
    ])('%j is refused', (outline, message) => {
      expect(() => group(outline, options)).toThrow(message);
    });
  },
);

test.each<[unknown, unknown, string]>([
  [[], MODELS[0], 'no points'],
  [undefined, MODELS[0], 'must be an array'],
  [
    corners(0, 0, 1, Number.NaN),
    MODELS[0],
    'Point 1 must be two finite numbers [x, y], no larger than 1e+50, not [1, NaN]',
  ],
  [[[0, '1']], MODELS[0], 'not [0, "1"]'],
  [[[0, 1, 2]], MODELS[0], 'Point 0'],
  [move(square, { scale: 1e-200 }), MODELS[0], 'span only'],
  [Array(LIMITS.points + 1).fill([0, 0]), MODELS[0], 'the limit is 100000'],
  [ray(1001, 0), { objects: 'cluster', neighbours: 'all' }, 'the limit is 1000'],
  [circle(2001), { objects: 'part', samples: false }, 'the limit is 2000'],
  [square, undefined, '"objects" is required'],
  [square, { objects: 'blob' }, `"objects" must be 'cluster' or 'contour' or 'part'`],
  [square, { objects: 'contour', neighbors: 'all' }, 'Unknown option "neighbors"'],
  [square, { objects: 'contour', alpha: 0 }, '"alpha" must be a number above 0, not 0'],
  [square, { objects: 'contour', unit: 1e-20 }, 'Set a larger "unit"'],
  [square, { objects: 'contour', samples: 10 }, 'only to outlines'],
  [square, { objects: 'contour', lengthPenalty: 'linear' }, "preset: 'paper'"],
  [square, { objects: 'contour', prior: { scale: 1 } }, 'Unknown option "prior.scale"'],
  [square, { objects: 'cluster', prior: { scale: corners(1, 2, 2, 1) } }, 'positive definite'],
  [
    square,
    { objects: { alpha: 1, model: () => ({ fit: () => ({ logMarginal: Number.NaN }) }) } },
    'log marginal of NaN',
  ],
])('mistake %# is named', (points, options, message) => {
  expect(() => group(points as Point[], options as Options)).toThrow(message);
});

test('mistakes in labels, slices and arcs are named', () => {
  expect(() => scoreGrouping(square, [0, 1], MODELS[0])).toThrow('each of the 4 points');
  expect(() => slice(group(square, MODELS[0]), 5)).toThrow('from 1 to 4 groups, not 5');
  expect(() => complete([], square, { objects: 'part' })).toThrow('no visible arcs');
  expect(() => complete([ray(1, 0)], square, { objects: 'part' })).toThrow('Arc 0 has no length');
  expect(() => complete([square], square, MODELS[1])).toThrow('Only an outline');
});
