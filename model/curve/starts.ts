import { centroid, distance, type Point } from '../geometry.ts';
import type { Scene } from '../object.ts';
import { backbones } from './backbones.ts';
import { findFoot, foot, loadCurve } from './foot.ts';
import { LONGEST_PATH, lineTo, splineAlongPath } from './path.ts';
import { type Controls, curveAt } from './spline.ts';

// First guesses at an axis, from which the fitter climbs.

/** At most `count` of the items, evenly spread, with the first and the last. */
export function thin<T>(items: readonly T[], count: number): readonly T[] {
  if (items.length <= count) return items;
  const kept: T[] = [];
  for (let i = 0; i < count; i++) kept.push(items[Math.round((i * (items.length - 1)) / (count - 1))]);
  return kept;
}

/** Where the axis would be if this point's rib had this length. A dot has no inside, and is left where it is. */
export function inset({ points, outline }: Scene, point: number, length: number): Point {
  if (!outline) return points[point];
  const normal = outline.normals[point];
  return [points[point][0] - length * normal[0], points[point][1] - length * normal[1]];
}

/** Dots themselves, or the centres of the circles inscribed in an outline. */
const medial = (scene: Scene, members: readonly number[]): Point[] =>
  members.map((point) => inset(scene, point, scene.outline?.radii[point] ?? 0));

export function splineAlong(path: Point[]): Controls {
  for (const point of path) lineTo(point);
  return splineAlongPath();
}

export const alongBackbone = (scene: Scene, members: readonly number[]): Controls =>
  splineAlong(backbones(medial(scene, thin(members, 16)), 2)[0]);

/** Guesses that need no earlier fit: along each long branch of the points, and for a part also a round blob. */
export function freshStarts(scene: Scene, members: readonly number[], mostEnds: number): Controls[] {
  const centres = medial(scene, thin(members, LONGEST_PATH));
  const paths = backbones(centres, mostEnds);
  if (scene.outline) paths.push([centroid(centres)], [centroid(members.map((point) => scene.points[point]))]);
  return paths.map(splineAlong);
}

/** A point beyond an end of an axis, and the square of how far. */
type Overshoot = { square: number; point: Point };

const outwards = (beyond: Overshoot[]): readonly Overshoot[] =>
  beyond.length > 1
    ? thin(
        beyond.sort((a, b) => a.square - b.square),
        5,
      )
    : beyond;

/**
 * An earlier axis, carried on to the `members` that lie beyond its ends, and cut back to them unless kept `whole`.
 * On an outline it aims at where their ribs would start if they had this `width`.
 */
export function stretched(
  scene: Scene,
  members: readonly number[],
  axis: Controls,
  width: number,
  whole: boolean,
): Controls {
  const before: Overshoot[] = [];
  const after: Overshoot[] = [];
  let from = whole ? 0 : 1;
  let to = 1 - from;
  loadCurve(axis);
  for (let i = 0; i < members.length; i++) {
    const point = inset(scene, members[i], width);
    findFoot(point[0], point[1]);
    from = Math.min(from, foot.t);
    to = Math.max(to, foot.t);
    if (foot.t === 0 || foot.t === 1) (foot.t ? after : before).push({ square: foot.x ** 2 + foot.y ** 2, point });
  }
  if (from === 0 && to === 1 && !before.length && !after.length) return axis;
  const head = outwards(before);
  const tail = outwards(after);
  for (let i = head.length - 1; i >= 0; i--) lineTo(head[i].point);
  for (let step = 0; step <= 6; step++) lineTo(curveAt(axis, from + ((to - from) * step) / 6));
  for (let i = 0; i < tail.length; i++) lineTo(tail[i].point);
  return splineAlongPath();
}

/** A sample of a large group that includes the points nearest to the axis's ends, which hold them in place. */
export function sampleFor({ points }: Scene, members: readonly number[], axis: Controls, count: number): number[] {
  const nearest = (end: Point): number => {
    let best = members[0];
    let least = Infinity;
    for (let i = 0; i < members.length; i++) {
      const gap = distance(points[members[i]], end);
      if (gap < least) {
        least = gap;
        best = members[i];
      }
    }
    return best;
  };
  return thin(members, count - 2).concat(nearest(curveAt(axis, 0)), nearest(curveAt(axis, 1)));
}
