import { describe, expect, test } from 'vitest';
import { group, type Point } from '../../model/index.ts';
import { circle, jitter, move, range, ray, walk } from './figures.ts';

const arc = (count: number, degrees: number) => walk(Array(count - 2).fill(degrees / (count - 1)));

/** Each figure lists the contours that should be found, for a size from 0 to 5. */
const FIGURES: Record<string, (size: number) => Point[][]> = {
  'a straight line': (size) => [ray(8 + 16 * size, 0)],
  'a half circle': (size) => [arc(12 + 6 * size, 180)],
  'a circle': (size) => [circle(12 + 8 * size ** 2, (12 + 8 * size ** 2) / (2 * Math.PI))],
  'an ellipse': (size) => [circle(40 + 8 * size, 6 + size).map(([x, y]) => [1.25 * x, 0.85 * y])],
  'two lines with a break between them': (size) => [ray(8 + size, 0), ray(10, 0, 15 + size)],
  'the rows of a lattice': (size) => range(5 + size).map((row) => ray(5 + size, 0, 0, [0, row * (1.3 + 0.1 * size)])),
  'an S': (size) => [walk([...Array(8 + size).fill(10), ...Array(8 + size).fill(-10)])],
  'a right-angled corner': (size) => [ray(5 + 4 * size, 0), ray(16 - 2 * size, 90, 1)],
  'a sharp corner': (size) => [ray(12, 0), ray(10, 50 + 6 * size, 1)],
  'a T': (size) => [ray(9 + 2 * size, 0, -4 - size), ray(8, 90, 1)],
  'lines that cross between dots': (size) => [ray(10 + 2 * size, 0, -4.5 - size), ray(14, 90 - 10 * size, -6.5)],
  'lines that cross at a shared dot': (size) => [
    ray(11 + 2 * size, 0, -5 - size),
    ray(15, 90 - 10 * size, -7).toSpliced(7, 1),
  ],
  'lines that cross at a repeated dot': (size) => [ray(11 + 2 * size, 0, -5 - size), ray(15, 90 - 10 * size, -7)],
  'parallel rows': (size) => range(2 + size).map((row) => ray(30 - 4 * size, 0, 0, [0, row * (3 - 0.3 * size)])),
};

describe.each([0, 0.05, 0.1])('the default contour, with a jitter of %f', (sd) => {
  test.each(Object.keys(FIGURES))('%s', (name) => {
    for (const size of range(6)) {
      const contours = FIGURES[name](size);
      const truth = contours.flatMap((contour, label) => contour.map(() => label));
      const points = move(jitter(contours.flat(), sd, size), { angle: 1.1 * size, scale: 3 ** size });
      const { groups } = group(points, { objects: 'contour' });
      expect(groups, `size ${size}`).toHaveLength(contours.length);
      // The one or two dots at a junction lie on both contours.
      const strays = groups.flatMap(({ members }) =>
        members.filter((i) => truth[i] !== truth[members[members.length >> 1]]),
      );
      expect(strays.length, `size ${size}`).toBeLessThanOrEqual(2);
    }
  });
});

test("the paper's contour cuts a long straight line, as the paper says", () => {
  expect(group(ray(10, 0), { objects: 'contour', preset: 'paper' }).groups).toHaveLength(1);
  expect(group(ray(40, 0), { objects: 'contour', preset: 'paper' }).groups.length).toBeGreaterThan(1);
});
