import { centroid, distance, type Point, range } from '../geometry.ts';
import type { Scene } from '../object.ts';
import { type Pose, standardPose } from './pose.ts';

/** A scene with the way back to the input. */
export interface Staged {
  scene: Scene;
  pose: Pose;
  /** For each input point, the scene's point that stands for it. */
  standIns: number[];
}

/** Finds the model's unit from points that lie within 1 of the origin. Zero means that they have no scale. */
export type UnitRule = (points: Point[]) => number;

/** The standard deviation about the centre, taken over both axes. */
export const spread: UnitRule = (points) =>
  Math.sqrt(points.reduce((sum, point) => sum + point[0] ** 2 + point[1] ** 2, 0) / (2 * points.length));

/** Points closer than this share of the figure's radius are one point repeated. */
const REPEAT = 1e-12;

/** The median distance to the nearest neighbour, counting a repeated point once. */
export const medianSpacing: UnitRule = (points) => {
  // The sweep is slanted so that it does not meet a whole row of the figure at once.
  const sweep = (point: Point): number => 0.8253 * point[0] + 0.5646 * point[1];
  const sorted = points
    .toSorted((a, b) => sweep(a) - sweep(b))
    .filter((point, i, all) => i === 0 || distance(point, all[i - 1]) > REPEAT);
  if (sorted.length < 2) return 0;
  const along = sorted.map(sweep);
  const nearest = new Float64Array(sorted.length).fill(Infinity);
  for (let i = 0; i < sorted.length; i++) {
    for (let step = -1; step < 2; step += 2) {
      for (let j = i + step; j >= 0 && j < sorted.length && Math.abs(along[j] - along[i]) < nearest[i]; j += step) {
        nearest[i] = Math.min(nearest[i], distance(sorted[i], sorted[j]));
      }
    }
  }
  nearest.sort();
  return (nearest[(sorted.length - 1) >> 1] + nearest[sorted.length >> 1]) / 2;
};

export function stageDots(input: Point[], unit: number | UnitRule): Staged {
  const upright = standardPose(input, centroid(input));
  const pose = upright.withUnit(
    typeof unit === 'number' ? unit : upright.unit * unit(input.map((point) => upright.toScene(point))) || 1,
  );
  const points = pose.snap(input);
  const sources = range(input.length).sort((i, j) => points[i][0] - points[j][0] || points[i][1] - points[j][1]);
  const standIns = range(input.length);
  for (let i = 0; i < sources.length; i++) standIns[sources[i]] = i;
  return { scene: { points: sources.map((i) => points[i]), sources, outline: undefined }, pose, standIns };
}
