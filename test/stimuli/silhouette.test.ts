import { polygonArea } from 'd3-polygon';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import {
  distance,
  PROTRUSION_LIMITS,
  protrusionOf,
  randomSilhouette,
  seededRandom,
  silhouetteSpan,
  uprightProtrusion,
} from '../../stimuli/index.ts';

const within = ([min, max]) => fc.oneof(fc.constantFrom(min, max), fc.double({ min, max, noNaN: true }));
const size = fc.record({ base: within(PROTRUSION_LIMITS.base), length: within(PROTRUSION_LIMITS.length) });
const silhouettes = fc
  .tuple(fc.tuple(size, size, size, size), within([1.5, 12]), fc.nat())
  .map(([sizes, body, seed]) => ({ sizes, body, shape: randomSilhouette(sizes, body, seededRandom(seed)) }));

const side = (a, b, p) => Math.sign((b[0] - a[0]) * (p[1] - a[1]) - (b[1] - a[1]) * (p[0] - a[0]));

function crossesItself(outline) {
  const edges = outline.map((point, index) => [outline.at(index - 1), point]);
  return edges.some(([a, b], index) =>
    edges.slice(0, index).some(([c, d]) => side(a, b, c) * side(a, b, d) < 0 && side(c, d, a) * side(c, d, b) < 0),
  );
}

test('the check for crossings finds a bow tie', () => {
  expect(
    crossesItself([
      [0, 0],
      [1, 1],
      [1, 0],
      [0, 1],
    ]),
  ).toBe(true);
});

test('within the limits, no outline or probe crosses itself, and each part keeps to its quadrant and the span', () => {
  fc.assert(
    fc.property(silhouettes, ({ sizes, body, shape }) => {
      expect(crossesItself(shape.outline)).toBe(false);
      expect(polygonArea(shape.outline)).toBeLessThan(0);
      const span = silhouetteSpan(Math.max(...sizes.map(({ length }) => length)), body);
      expect(Math.max(...shape.outline.map((point) => Math.hypot(...point)))).toBeLessThan(span / 2);
      [
        [1, 1],
        [-1, 1],
        [-1, -1],
        [1, -1],
      ].forEach(([right, down], index) => {
        const path = protrusionOf(shape, index);
        expect(path.length).toBeGreaterThan(3);
        expect(path.every(([x, y]) => x * right > 0 && y * down > 0)).toBe(true);
        expect(crossesItself(uprightProtrusion(shape, index))).toBe(false);
      });
    }),
    { numRuns: 500 },
  );
});

test('a part has about the base and length that were asked for, and stands upright on its base', () => {
  fc.assert(
    fc.property(silhouettes, ({ sizes, body, shape }) => {
      const probe = uprightProtrusion(shape, 0);
      const [start, end] = [probe[0], probe.at(-1)];
      expect(Math.abs(distance(start, end) / body - sizes[0].base)).toBeLessThan(0.06);
      const reach = Math.max(...protrusionOf(shape, 0).map((point) => Math.hypot(...point))) / body;
      expect(Math.abs(reach - 0.5 - sizes[0].length)).toBeLessThan(0.06);
      expect(start[1]).toBeCloseTo(end[1], 9);
      expect(Math.min(...probe.map(([, y]) => y))).toBeCloseTo(-start[1], 9);
    }),
  );
});
