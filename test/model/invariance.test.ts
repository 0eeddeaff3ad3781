import fc from 'fast-check';
import { expect, test } from 'vitest';
import { axisPoints, group, type Options, type Point } from '../../model/index.ts';
import { blob, circle, lattice, move, range, ray, renumber, SHAPES } from './figures.ts';

const motion = fc.record({
  angle: fc.integer({ min: 0, max: 628 }).map((hundredths) => hundredths / 100),
  scale: fc.constantFrom(1e-9, 0.37, 1, 250, 1e9),
  mirror: fc.boolean(),
  shift: fc.array(fc.integer({ min: -100, max: 100 }), { minLength: 2, maxLength: 2 }),
});
const models = fc.constantFrom<Options[]>(
  { objects: 'cluster' },
  { objects: 'contour' },
  { objects: 'contour', preset: 'paper' },
  { objects: 'contour', preset: 'paper', search: 'greedy' },
);
const shuffled = (points: Point[]) =>
  fc.tuple(fc.constant(points), fc.shuffledSubarray(range(points.length), { minLength: points.length }));
const sizes = (points: Point[], options: Options) => group(points, options).tree.map(({ size }) => size);

test('moving, turning, mirroring, scaling and reordering dots changes nothing', () => {
  const dots = fc.nat().map((seed) => [...blob(12, [0, 0], seed), ...blob(9, [5, 1], seed + 1), ...ray(8, 30, 4)]);
  fc.assert(
    fc.property(dots.chain(shuffled), motion, models, ([points, order], how, options) => {
      const before = group(points, options);
      const after = group(
        move(
          order.map((i) => points[i]),
          how,
        ),
        options,
      );
      expect(after.labels).toEqual(renumber(order.map((i) => before.labels[i])));
      expect(after.logJoint).toBeCloseTo(before.logJoint, 6);
      expect(after.logEvidence).toBeCloseTo(before.logEvidence, 6);
      const [expected] = move(axisPoints(before.groups[before.labels[order[0]]].axis, 2), how);
      const [end] = axisPoints(after.groups[0].axis, 2);
      expect(Math.hypot(end[0] - expected[0], end[1] - expected[1]) / how.scale).toBeLessThan(1e-6);
    }),
    { numRuns: 40 },
  );
});

test('ties and repeats give the same tree in any pose and order, up to the symmetry of the figure', () => {
  const cell = fc.tuple(fc.nat(5), fc.nat(5));
  const figures = fc.oneof(
    fc.constantFrom(lattice(5, 5, 1), lattice(6, 4, 1.2), circle(12), ray(25, 0), [
      ...circle(8),
      ...circle(8),
      [0, 0] as Point,
    ]),
    fc.array(cell, { minLength: 1, maxLength: 30, size: 'max' }),
  );
  fc.assert(
    fc.property(figures.chain(shuffled), motion, models, ([points, order], how, options) => {
      const moved = move(
        order.map((i) => points[i]),
        how,
      );
      expect(sizes(moved, options)).toEqual(sizes(points, options));
      expect(group(moved, options).logEvidence).toBeCloseTo(group(points, options).logEvidence, 6);
    }),
    { numRuns: 80 },
  );
});

test("an outline's pose, first vertex and direction change nothing", () => {
  const lopsided = ['animal', 'leaf', 'tee'].map((name) =>
    SHAPES[name].outline.map(([x, y]): Point => [x + 0.2 * y, y]),
  );
  const presets = fc.constantFrom<Options[]>({ objects: 'part' }, { objects: 'part', preset: 'paper' });
  fc.assert(
    fc.property(
      fc.constantFrom(...lopsided),
      motion,
      fc.nat(),
      fc.boolean(),
      presets,
      (outline, how, first, back, options) => {
        const order = range(outline.length).map((i) => (first + i) % outline.length);
        if (back) order.reverse();
        const before = group(outline, options);
        const after = group(
          move(
            order.map((i) => outline[i]),
            how,
          ),
          options,
        );
        expect(after.labels).toEqual(renumber(order.map((i) => before.labels[i])));
        expect(after.logJoint).toBeCloseTo(before.logJoint, 6);
      },
    ),
    { numRuns: 16 },
  );
});
