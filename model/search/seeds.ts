import { inset } from '../curve/starts.ts';
import { distance, range } from '../geometry.ts';
import { indicesByLabel } from '../groups.ts';
import type { Scene } from '../object.ts';

// Ways to cut an outline into pieces that are each likely to lie within one part.

const ARCS = 10;

export const equalArcs = ({ points }: Scene): number[][] => [
  ...indicesByLabel(points.map((_, i) => Math.floor((i * ARCS) / points.length))).values(),
];

/** The points of like width around each inscribed circle, largest first. These pieces hold both sides of a limb. */
export function inscribedDiscs(scene: Scene): number[][] {
  const { points, outline } = scene;
  const radius = (point: number): number => outline?.radii[point] ?? 0;
  const seeds: number[][] = [];
  let left = range(points.length).sort((i, j) => radius(j) - radius(i));
  while (left.length) {
    const largest = radius(left[0]);
    const centre = inset(scene, left[0], largest);
    const alike = (point: number): boolean =>
      radius(point) >= 0.7 * largest - 0.05 && distance(points[point], centre) <= 1.5 * largest + 0.3;
    const [first, ...others] = left;
    seeds.push([first, ...others.filter(alike)]);
    left = others.filter((point) => !alike(point));
  }
  return seeds;
}
