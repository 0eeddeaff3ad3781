import { contours } from 'd3-contour';
import { arcLengths, between, contains, crossing, distance, type Point, type Points } from './geometry.ts';
import { groupInput } from './group.ts';
import type { Grouping, TreeGroup } from './grouping.ts';
import { checkPoints, type Options } from './options.ts';
import { type Box, boxAround, depth, field } from './predict.ts';
import { checkRing } from './scene/check-ring.ts';

/** The grouping of the visible arcs' points, taken in order, and what it expects behind the occluder. */
export interface Completion extends Grouping {
  /** The stretches of the parts' joint outline that the occluder hides. */
  hidden: Point[][];
}

const CELLS = 160;

/** What an occluder leaves to be seen of a closed outline: its arcs, in order. */
export function occlude(outline: Points, occluder: Points): Point[][] {
  const [ring, cover] = [outline, occluder].map(checkPolygon);
  return clip(ring, cover, false);
}

/** Groups the visible arcs of a shape into parts, and carries the parts on behind an occluder (Equation 8). */
export function complete(arcs: readonly Points[], occluder: Points, options: Options): Completion {
  if (!Array.isArray(arcs) || arcs.length === 0) throw new Error('There are no visible arcs to complete.');
  const visible = arcs.map(checkPoints);
  checkPoints(visible.flat());
  const short = visible.findIndex((arc) => arcLengths(arc).at(-1) === 0);
  if (short >= 0) throw new Error(`Arc ${short} has no length: it needs two different points.`);
  const cover = checkPolygon(occluder);
  const grouping = groupInput({ arcs: visible, closed: false }, options);
  return {
    ...grouping,
    hidden: jointOutline(grouping.groups, boxAround(cover)).flatMap((ring) => clip(ring, cover, true)),
  };
}

function checkPolygon(points: Points): Point[] {
  const ring = checkPoints(points);
  checkRing(ring);
  return ring;
}

/** The outline of the union of some parts, as rings that are right within a box. */
function jointOutline(groups: TreeGroup[], within: Box): Point[][] {
  // A part whose ribs are negative has its axis outside the shape, and encloses nothing.
  const parts = groups.flatMap(({ axis, ribs }) => (ribs && Math.max(...ribs.mean) > 0 ? [{ axis, ribs }] : []));
  if (parts.length === 0) return [];
  const reach = boxAround(parts.flatMap(({ axis, ribs }) => boxAround(axis, Math.max(...ribs.mean))));
  const min: Point = [Math.max(within[0][0], reach[0][0]), Math.max(within[0][1], reach[0][1])];
  const max: Point = [Math.min(within[1][0], reach[1][0]), Math.min(within[1][1], reach[1][1])];
  if (min[0] >= max[0] || min[1] >= max[1]) return [];

  const depths = parts.map(({ axis, ribs }) => ({ at: depth(axis, ribs), scale: ribs.scale }));
  const deepest = (x: number, y: number): number => Math.max(...depths.map(({ at, scale }) => scale * at(x, y)));
  // The margin keeps the grid's edge, along which the rings are closed, out of the box.
  const { origin, step, columns, rows, values } = field(deepest, boxAround([min, max], distance(min, max) / 50), CELLS);
  return contours()
    .size([columns, rows])
    .contour(values, 0)
    .coordinates.flat()
    .map((ring) => ring.slice(1).map(([x, y]): Point => [origin[0] + step * (x - 0.5), origin[1] + step * (y - 0.5)]));
}

/** The stretches of a ring that lie inside a polygon, or outside it. */
function clip(ring: Point[], polygon: Point[], inside: boolean): Point[][] {
  const stretches: Point[][] = [];
  let open = false;
  ring.forEach((a, i) => {
    const b = ring[(i + 1) % ring.length];
    const cuts = polygon.flatMap((c, j) => crossing(a, b, c, polygon[(j + 1) % polygon.length]) ?? []);
    const shares = [0, ...cuts.sort((p, q) => p - q), 1];
    for (let k = 1; k < shares.length; k++) {
      if (shares[k] - shares[k - 1] < 1e-9) continue;
      const kept = contains(polygon, between(a, b, (shares[k - 1] + shares[k]) / 2)) === inside;
      if (kept && !open) stretches.push([between(a, b, shares[k - 1])]);
      if (kept) stretches[stretches.length - 1].push(between(a, b, shares[k]));
      open = kept;
    }
  });
  // A stretch that passes the ring's first vertex was met in two pieces.
  const [first, ...rest] = stretches;
  if (!open || rest.length === 0 || distance(first[0], ring[0]) > 0) return stretches;
  return [...rest.slice(0, -1), rest[rest.length - 1].concat(first.slice(1))];
}
