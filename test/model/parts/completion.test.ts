import { expect, test } from 'vitest';
import { range } from '../../../model/geometry.ts';
import { complete, occlude, type Point } from '../../../model/index.ts';
import { redrawn, rod, toward, union } from '../../../scripts/parts/constructed.ts';
import { seededRandom } from '../../../stimuli/random.ts';

const box = (left: number, bottom: number, right: number, top: number): Point[] => [
  [left, bottom],
  [right, bottom],
  [right, top],
  [left, top],
];
const behind = (outline: Point[], occluder: Point[]) =>
  complete(occlude(outline, occluder), occluder, { objects: 'part' });

test('an occluded circle completes as a circle', () => {
  const circle = range(120).map((i) => toward([0, 0], (i * Math.PI) / 60, 1));
  const { groups, hidden } = behind(circle, box(0.01, 0.01, 2, 2));
  expect(groups).toHaveLength(1);
  expect(hidden).toHaveLength(1);
  for (const [x, y] of hidden[0]) expect(Math.abs(Math.hypot(x, y) - 1)).toBeLessThan(0.02);
});

test('a tapering bar that the occluder cuts in two is one part, and goes on tapering', () => {
  const { groups, hidden } = behind(union(rod([-3.5, 0], [3.5, 0], 0.3, 1)).outline, box(-1, -2, 1, 2));
  expect(groups).toHaveLength(1);
  expect(hidden).toHaveLength(2);
  for (const [x, y] of hidden.flat()) expect(Math.abs(y)).toBeCloseTo(0.65 + 0.1 * x, 1);
});

test.each([1, 2, 3.5])('a bar that is hidden on one side, for a length of %d, completes straight', (length) => {
  const { groups, hidden } = behind(union(rod([-3, 0], [3, 0], 0.6)).outline, box(-length / 2, 0.1, length / 2, 3));
  expect(groups).toHaveLength(1);
  expect(hidden).toHaveLength(1);
  for (const [, y] of hidden[0]) expect(Math.abs(y - 0.6)).toBeLessThan(0.03);
});

test('a bent bar that is hidden on its outer side keeps its width', () => {
  const spine = range(25).map((i) => toward([0, -2], 0.6 + i / 12, 3));
  const { outline } = union(...spine.slice(1).map((point, i) => rod(spine[i], point, 0.5)));
  const { hidden } = behind(outline, box(-1, 1, 1, 3));
  expect(hidden).toHaveLength(1);
  for (const [x, y] of hidden[0]) expect(Math.abs(Math.hypot(x, y + 2) - 3.5)).toBeLessThan(0.05);
});

test('a noisier outline completes less surely', () => {
  const bar = union(rod([-3, 0], [3, 0], 0.8));
  const spreads = [0, 0.005, 0.01].map((noise) => {
    const random = seededRandom(1);
    const { outline } = redrawn(bar, 150, () => random.normal(0, noise));
    return behind(outline, box(-1, 0, 1, 2)).groups[0].ribs?.scale ?? 0;
  });
  expect(spreads[1]).toBeGreaterThan(spreads[0]);
  expect(spreads[2]).toBeGreaterThan(spreads[1]);
});
