import { centroid, distance, type Point } from '../geometry.ts';
import type { Scene } from '../object.ts';
import { backbones } from './backbones.ts';
import { findFoot, foot, loadCurve } from './foot.ts';
import { type Controls, curveAt, splineAlong } from './spline.ts';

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

export const alongBackbone = (scene: Scene, members: readonly number[]): Controls =>
  splineAlong(backbones(medial(scene, thin(members, 16)), 2)[0]);

/** Guesses that need no earlier fit: along each long branch of the points, and for a part also a round blob. */
export function freshStarts(scene: Scene, members: readonly number[], mostEnds: number): Controls[] {
  const centres = medial(scene, thin(members, 200));
  const paths = backbones(centres, mostEnds);
  if (scene.outline) paths.push([centroid(centres)], [centroid(members.map((point) => scene.points[point]))]);
  return paths.map(splineAlong);
}

type Overshoot = [square: number, point: Point];

const outwards = (beyond: Overshoot[]): Point[] =>
  thin(beyond.length > 1 ? beyond.sort((a, b) => a[0] - b[0]) : beyond, 5).map((entry) => entry[1]);

/** An earlier axis, carried on to the `targets` that lie beyond its ends, and cut back to them unless kept `whole`. */
export function stretched(axis: Controls, targets: Point[], whole: boolean): Controls {
  const before: Overshoot[] = [];
  const after: Overshoot[] = [];
  let from = whole ? 0 : 1;
  let to = 1 - from;
  loadCurve(axis);
  for (const target of targets) {
    findFoot(target[0], target[1]);
    from = Math.min(from, foot.t);
    to = Math.max(to, foot.t);
    if (foot.t === 0 || foot.t === 1) (foot.t ? after : before).push([foot.x ** 2 + foot.y ** 2, target]);
  }
  if (from === 0 && to === 1 && !before.length && !after.length) return axis;
  const path = outwards(before).reverse();
  for (let step = 0; step <= 6; step++) path.push(curveAt(axis, from + ((to - from) * step) / 6));
  return splineAlong(path.concat(outwards(after)));
}

/** A sample of a large group that includes the points nearest to the axis's ends, which hold them in place. */
export function sampleFor({ points }: Scene, members: readonly number[], axis: Controls, count: number): number[] {
  const nearest = (end: Point): number =>
    members.reduce((best, point) => (distance(points[point], end) < distance(points[best], end) ? point : best));
  return [...thin(members, count - 2), nearest(curveAt(axis, 0)), nearest(curveAt(axis, 1))];
}
