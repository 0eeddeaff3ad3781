import { expect, test } from 'vitest';
import {
  boxAround,
  complete,
  field,
  group,
  logMarginal,
  type Options,
  occlude,
  type Point,
  predict,
} from '../../model/index.ts';
import { blob, circle, jitter, move, ray, SHAPES } from './figures.ts';

const paper: Options = { objects: 'part', preset: 'paper' };
const box = (left: number, bottom: number, right: number, top: number): Point[] => [
  [left, bottom],
  [right, bottom],
  [right, top],
  [left, top],
];

test("a cluster's prediction is the ratio of the marginals with and without the new point", () => {
  const points = move(
    blob(12, [0, 0], 1).map(([x, y]) => [2 * x, y]),
    { angle: 0.5, shift: [3, 1] },
  );
  const options = {
    objects: 'cluster',
    unit: 1,
    prior: {
      mean: [1, 2],
      kappa: 0.1,
      nu: 9,
      scale: [
        [20, 3],
        [3, 10],
      ],
    },
  } as Options;
  const ratio = logMarginal([...points, [4, 3]], options) - logMarginal(points, options);
  expect(Math.log(predict(group(points, options))(4, 3))).toBeCloseTo(ratio, 5);
});

test('the field of several clusters sums to 1, and each peaks at 1 when equalised', () => {
  const points = [...blob(30, [0, 0], 1), ...blob(15, [9, 2], 2)];
  const result = group(points, { objects: 'cluster' });
  const { values, step } = field(predict(result), boxAround(points, 10));
  expect(values.reduce((a, b) => a + b) * step ** 2).toBeCloseTo(1, 2);
  for (const { cloud } of result.groups)
    expect(predict(result, { equalised: true })(...cloud.centre)).toBeCloseTo(1, 6);
});

test.each([1e-9, 1, 1e9])("a contour's prediction sums to 1 across it, at a scale of %d", (scale) => {
  const density = predict(group(move(jitter(ray(12, 0), 0.05, 1), { scale }), { objects: 'contour' }));
  const across = ray(400, 90, -200).map(([, y]) => density(5.3 * scale, (y * scale) / 100));
  expect((across.reduce((a, b) => a + b) * scale) / 100).toBeCloseTo(1, 2);
});

test.each([false, true])('an occluded circle is completed as a circle, with its direction reversed: %s', (reversed) => {
  const occluder = box(0.3, 0.3, 2, 2);
  const arcs = occlude(reversed ? circle(120).reverse() : circle(120), occluder);
  expect(arcs).toHaveLength(1);
  const { hidden, groups } = complete(arcs, occluder, paper);
  expect([groups.length, hidden.length]).toEqual([1, 1]);
  for (const point of hidden[0]) expect(Math.abs(Math.hypot(...point) - 1)).toBeLessThan(0.03);
  expect(Math.max(...hidden[0].map(([x, y]) => Math.min(x, y)))).toBeCloseTo(Math.SQRT1_2, 1);
});

const [[left, bottom], [right, top]] = boxAround(SHAPES.bar.outline);
const band = box(0.6 * left + 0.4 * right, bottom - 1, 0.4 * left + 0.6 * right, top + 1);

test.each<Options>([paper, { objects: 'part' }])(
  'a bar that is cut in two is one part, and both sides are bridged: $preset',
  (options) => {
    const arcs = occlude(SHAPES.bar.outline, band);
    const { hidden, groups, labels } = complete(arcs, band, options);
    expect([arcs.length, groups.length, hidden.length, labels.length]).toEqual([2, 1, 2, arcs.flat().length]);
    for (const [, y] of hidden.flat())
      expect(Math.min(Math.abs(y - top), Math.abs(y - bottom))).toBeLessThan(0.03 * (top - bottom));
  },
);

test('a noisier outline has a wider completion', () => {
  const arcs = occlude(SHAPES.bar.outline, band).map((arc) => arc.filter((_, i) => i % 6 === 0));
  const widths = [0, 0.02, 0.04].map((noise) => {
    const noisy = arcs.map((arc, seed) => jitter(arc, noise * (top - bottom), seed));
    return Math.max(...complete(noisy, band, paper).groups.map(({ ribs }) => ribs.scale));
  });
  expect(widths[1]).toBeGreaterThan(widths[0]);
  expect(widths[2]).toBeGreaterThan(widths[1]);
});
