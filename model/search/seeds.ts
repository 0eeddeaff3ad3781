import { inset } from '../curve/starts.ts';
import { distance, range } from '../geometry.ts';
import { indicesByLabel } from '../groups.ts';
import type { Scene } from '../object.ts';
import { medianSpacing } from '../scene/dots.ts';
import type { Pair } from '../scene/neighbours.ts';

// Ways to cut an outline into pieces that are each likely to lie within one part.

const ARCS = 10;
/** A neck is narrower than this share of the outline that it cuts off, which is at least this share of the whole. */
const NECK = 0.4;
const LEAST_SHARE = 1 / 12;

export const equalArcs = ({ points }: Scene): number[][] => [
  ...indicesByLabel(points.map((_, i) => Math.floor((i * ARCS) / points.length))).values(),
];

/** The pieces left by cutting, again and again, along the pair that is shortest for the stretch of outline it cuts off. */
export function betweenNecks({ points }: Scene, pairs: Pair[]): number[][] {
  const widest = NECK * medianSpacing(points);
  const divide = (piece: number[]): number[][] => {
    const places = new Map(piece.map((point, place) => [point, place]));
    let neck: Pair | undefined;
    let narrowest = widest;
    for (const [i, j] of pairs) {
      const a = places.get(i);
      const b = places.get(j);
      if (a === undefined || b === undefined) continue;
      const cutOff = Math.min(Math.abs(a - b), piece.length - Math.abs(a - b));
      const width = distance(points[i], points[j]) / cutOff;
      if (cutOff < LEAST_SHARE * points.length || width >= narrowest) continue;
      narrowest = width;
      neck = a < b ? [a, b] : [b, a];
    }
    if (!neck) return [piece];
    return [piece.slice(...neck), piece.toSpliced(neck[0], neck[1] - neck[0])].flatMap(divide);
  };
  return divide(range(points.length));
}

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
