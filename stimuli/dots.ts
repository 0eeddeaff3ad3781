import { cross, range } from 'd3-array';
import type { Point } from './drawing.ts';
import { centred, moved, polar } from './geometry.ts';
import type { Random } from './random.ts';

/** Dots joined by `steps`, centred on their mean. The path turns by `turnsDeg` at each dot between its ends. */
export function dotChain(steps: number[], turnsDeg: number[]): Point[] {
  const dots: Point[] = [[0, 0]];
  let heading = 0;
  steps.forEach((step, index) => {
    dots.push(...moved([dots[index]], polar(step, heading)));
    heading += turnsDeg[index] ?? 0;
  });
  return centred(dots);
}

/** The points i·a + j·b for i and j from `from` to `to`, with i running fastest. */
export function latticePatch(a: Point, b: Point, from: number, to: number): Point[] {
  const indices = range(from, to + 1);
  return cross(indices, indices, (j, i): Point => [i * a[0] + j * b[0], i * a[1] + j * b[1]]);
}

/** The points of the lattice through `origin` that lie within `radius` of the centre of the display. */
export function latticeInDisc(a: Point, b: Point, origin: Point, radius: number): Point[] {
  const narrowestGap = Math.abs(a[0] * b[1] - a[1] * b[0]) / Math.max(Math.hypot(...a), Math.hypot(...b));
  const reach = Math.ceil((radius + Math.hypot(...origin)) / narrowestGap);
  return moved(latticePatch(a, b, -reach, reach), origin).filter((point) => Math.hypot(...point) <= radius);
}

/** Uniform over the disc. */
export function pointInDisc(radius: number, random: Random): Point {
  return polar(radius * Math.sqrt(random.uniform()), random.uniform(0, 360));
}

/** No dot of a cloud lies more standard deviations than this from its centre. */
export const CLOUD_REACH = 3;

/** Dots from round Gaussians of one `spread`, which take turns. */
export function dotClouds(centres: Point[], spread: number, count: number, random: Random): Point[] {
  const share = 1 - Math.exp(-(CLOUD_REACH ** 2) / 2);
  return range(count).flatMap((index) => {
    const radius = spread * Math.sqrt(-2 * Math.log(1 - random.uniform(0, share)));
    return moved([polar(radius, random.uniform(0, 360))], centres[index % centres.length]);
  });
}
