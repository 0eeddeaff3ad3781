// The figures' shapes. Each is a union of limbs, so the parts that it was built from are known.
import { extent, greatest, minIndex, pairs } from 'd3-array';
import { contours } from 'd3-contour';
import type { Point } from '../../model/index.ts';
import { directionDeg, moved, polar, radians, resampled } from '../../stimuli/geometry.ts';
import { seededRandom } from '../../stimuli/random.ts';
import type { Built } from './measures.ts';

/** The distance to a limb's edge, negative inside. */
interface Limb {
  depth(point: Point): number;
  corners: Point[];
}

type Disc = [x: number, y: number, radius: number];

/** The side of the grid's cells on which shapes are traced, which are some 6 units across. */
const CELL = 0.04;

/** What a disc sweeps as it moves and changes size from each of these to the next. */
export function limb(...discs: Disc[]): Limb {
  const stretches = pairs(discs.length > 1 ? discs : [discs[0], discs[0]]);
  const depth = ([x, y]: Point): number => {
    let least = Number.POSITIVE_INFINITY;
    for (const [a, b] of stretches) {
      const [dx, dy] = [b[0] - a[0], b[1] - a[1]];
      const t = Math.max(0, Math.min(1, ((x - a[0]) * dx + (y - a[1]) * dy) / (dx * dx + dy * dy || 1)));
      least = Math.min(
        least,
        Math.sqrt((x - a[0] - t * dx) ** 2 + (y - a[1] - t * dy) ** 2) - a[2] - t * (b[2] - a[2]),
      );
    }
    return least;
  };
  return {
    depth,
    corners: discs.flatMap(([x, y, radius]) =>
      [-1.3, 1.3].map((side): Point => [x + side * radius, y + side * radius]),
    ),
  };
}

/** A disc whose edge follows a wave of so many cycles. `wave` has period 2π and is added to the radius. */
function textured([x, y, radius]: Disc, cycles: number, wave: (phase: number) => number): Limb {
  const { depth, corners } = limb([x, y, radius]);
  return {
    corners,
    depth: (point) => depth(point) - wave(cycles * radians(directionDeg([point[0] - x, point[1] - y]))),
  };
}

/** The outline of some limbs together. A vertex belongs to the limb on whose edge it lies. */
export function shapeOf(...limbs: Limb[]): Built {
  const corners = limbs.flatMap((each) => each.corners);
  const [[left, right], [top, bottom]] = [0, 1].map((axis) => extent(corners, (corner) => corner[axis]) as Point);
  const [columns, rows] = [right - left, bottom - top].map((side) => Math.ceil(side / CELL) + 2);
  const placeOf = ([column, row]: number[]): Point => [left + CELL * (column - 1), top + CELL * (row - 1)];
  const heights = Array.from({ length: columns * rows }, (_, index) => {
    const place = placeOf([(index % columns) + 0.5, Math.floor(index / columns) + 0.5]);
    return -Math.min(...limbs.map(({ depth }) => depth(place)));
  });
  const rings = contours().size([columns, rows]).contour(heights, 0).coordinates.flat();
  const ring = (greatest(rings, ({ length }) => length) ?? []).slice(1).map(placeOf).reverse();
  const pieceAt = (point: Point): number => minIndex(limbs, ({ depth }) => depth(point));
  // Starting at the left of the first limb gives it the first label, and so one colour in every slice.
  const start = minIndex(ring, (point) => (pieceAt(point) === 0 ? point[0] : undefined));
  const points = [...ring.slice(start), ...ring.slice(0, start)];
  return { points, pieces: points.map(pieceAt) };
}

/** A trunk with a large limb and a small one: the shape of Figures 8, 13B, 15 and 16. */
export const branched = (): Built =>
  shapeOf(
    limb([-2.2, 0, 0.7], [0, 0.15, 0.7], [2.2, 0, 0.7]),
    limb([-0.9, 0, 0.42], [-1.3, -2.8, 0.42]),
    limb([1.1, 0, 0.25], [1.45, 1.8, 0.25]),
  );

export const TRUNK_WIDTH = 1.4;
export const TRUNK = limb([-2, 0, TRUNK_WIDTH / 2], [2, 0, TRUNK_WIDTH / 2]);

export const leaf = (): Built =>
  shapeOf(
    limb([0, 0.1, 0.5], [0.35, -0.9, 1], [0.7, -1.7, 0.75], [1.2, -2.9, 0.1]),
    limb([0, 0, 0.13], [-0.3, 1.4, 0.13], [-0.2, 2.8, 0.13]),
  );

export const dumbbell = (): Built => shapeOf(limb([-2, 1, 1]), limb([-2, 1, 0.25], [2, -1, 0.25]), limb([2, -1, 1]));

/** Two lobes, one spiked and one scalloped. */
export const pricklyPear = (): Built =>
  shapeOf(
    textured([0, 1.2, 1.5], 18, (phase) => 0.1 * Math.asin(Math.sin(phase))),
    textured([0.9, -1.1, 1.1], 11, (phase) => 0.16 * Math.abs(Math.sin(phase / 2))),
  );

export const animal = (): Built =>
  shapeOf(
    limb([-1.4, 0, 0.75], [1.2, 0, 0.8]),
    limb([1.4, -0.2, 0.45], [2.2, -1.6, 0.36], [3.1, -1.25, 0.26]),
    limb([1.35, 0.3, 0.3], [1.5, 1.5, 0.2], [1.45, 2.6, 0.18]),
    limb([-1.45, 0.3, 0.36], [-1.75, 1.5, 0.2], [-1.6, 2.6, 0.18]),
    limb([-1.9, -0.3, 0.12], [-2.8, -0.4, 0.12], [-3.3, 0.6, 0.12]),
  );

export const box = (left: number, top: number, right: number, bottom: number): Point[] => [
  [left, top],
  [right, top],
  [right, bottom],
  [left, bottom],
];

/** Moves each point of a path sideways by a normal draw, which `sdAt` scales. Every call has the same draws. */
export function roughened(path: Point[], sdAt: (point: Point) => number): Point[] {
  const random = seededRandom(1);
  return path.flatMap((point, index) => {
    const [before, after] = [path[index - 1] ?? point, path[index + 1] ?? point];
    const across = directionDeg([after[0] - before[0], after[1] - before[1]]) + 90;
    return moved([point], polar(random.normal() * sdAt(point), across));
  });
}

export const sampled = (outline: Point[], count: number): Point[] =>
  resampled([...outline, outline[0]], count + 1).slice(1);
