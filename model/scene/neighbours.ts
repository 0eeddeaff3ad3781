import Delaunator from 'delaunator';
import { type Point, range, turn } from '../geometry.ts';
import type { Outline, Scene } from '../object.ts';

export type Pair = [number, number];

export const allPairs = (count: number): Pair[] => range(count).flatMap((i) => range(i).map((j): Pair => [j, i]));

/** The edges of the Delaunay triangulation. Points that it leaves out, as repeats or as all on a line, are chained. */
export function delaunayPairs(points: Point[]): Pair[] {
  const coordinates = new Float64Array(2 * points.length);
  for (let i = 0; i < points.length; i++) {
    coordinates[2 * i] = points[i][0];
    coordinates[2 * i + 1] = points[i][1];
  }
  const { triangles, halfedges } = new Delaunator(coordinates);
  const pairs: Pair[] = [];
  const meshed = new Uint8Array(points.length);
  for (let edge = 0; edge < triangles.length; edge++) {
    meshed[triangles[edge]] = 1;
    if (edge > halfedges[edge]) pairs.push([triangles[edge], triangles[edge % 3 === 2 ? edge - 2 : edge + 1]]);
  }
  if (meshed.includes(0)) {
    const sorted = range(points.length).sort((i, j) => points[i][0] - points[j][0] || points[i][1] - points[j][1]);
    for (let k = 1; k < sorted.length; k++) {
      if (!meshed[sorted[k - 1]] || !meshed[sorted[k]]) pairs.push([sorted[k - 1], sorted[k]]);
    }
  }
  return pairs;
}

/** An outline's own edges, and the Delaunay edges that leave both of their ends towards the inside. */
function insidePairs(points: Point[], { next, normals }: Outline): Pair[] {
  const entersFrom = (i: number, j: number): boolean => {
    const before = (i || points.length) - 1;
    if (next[i] < 0 || next[before] !== i) {
      return (points[j][0] - points[i][0]) * normals[i][0] + (points[j][1] - points[i][1]) * normals[i][1] < 0;
    }
    const leftOfBefore = turn(points[before], points[i], points[j]) > 0;
    const leftOfAfter = turn(points[i], points[next[i]], points[j]) > 0;
    const convex = turn(points[before], points[i], points[next[i]]) > 0;
    return convex ? leftOfBefore && leftOfAfter : leftOfBefore || leftOfAfter;
  };
  const pairs = delaunayPairs(points).filter(
    ([i, j]) => next[i] !== j && next[j] !== i && entersFrom(i, j) && entersFrom(j, i),
  );
  for (let i = 0; i < points.length; i++) if (next[i] >= 0) pairs.push([i, next[i]]);
  return pairs;
}

export const neighbourPairs = ({ points, outline }: Scene): Pair[] =>
  outline ? insidePairs(points, outline) : delaunayPairs(points);
