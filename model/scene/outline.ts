import {
  arcLengths,
  between,
  centroid,
  distance,
  outwardNormal,
  type Point,
  pointsAlong,
  range,
  signedArea,
  turn,
} from '../geometry.ts';
import type { Outline } from '../object.ts';
import { checkRing } from './check-ring.ts';
import type { Staged } from './dots.ts';
import { standardPose } from './pose.ts';

/** A closed outline, or the visible arcs of one in their order round it. Either may run in either direction. */
export interface Arcs {
  arcs: Point[][];
  closed: boolean;
}

/** Resamples an outline, and starts it at the point farthest from its centre, so that the vertices chosen do not matter. */
export function stageOutline({ arcs, closed }: Arcs, samples: number | false, unit: number | undefined): Staged {
  const input = arcs.flat();
  if (closed) checkRing(input);
  const area = signedArea(input);
  const { centre, weights } = balance(input);
  const upright = standardPose(input, centre, weights);
  const pose = upright.withUnit(unit ?? (Math.sqrt(Math.abs(area)) / 3 || upright.unit));
  const vertices = pose.snap(input);

  // Each route lists the input's indices along one arc. A closed one ends where it began.
  const first = input.indexOf(pose.ahead);
  let count = 0;
  let routes = closed
    ? [range(input.length + 1).map((i) => (first + i) % input.length)]
    : arcs.map((arc) => arc.map(() => count++));
  if (pose.hand * area < 0) routes = routes.map((route) => route.reverse()).reverse();
  const start = routes.findIndex((route) => route.includes(first));
  routes = [...routes.slice(start), ...routes.slice(0, start)];

  const paths = routes.map((route) => route.map((i) => vertices[i]));
  const places = paths.map(arcLengths);
  const perimeter = places.reduce((sum, along) => sum + along[along.length - 1], 0);
  const points: Point[] = [];
  const sources: number[] = [];
  const next: number[] = [];
  const standIns = range(input.length);
  routes.forEach((route, arc) => {
    const length = places[arc][route.length - 1];
    const shares = places[arc].map((place) => place / length);
    const steps = samples && Math.max(1, Math.round((samples * length) / perimeter));
    const stops = steps ? range(steps + 1).map((i) => i / steps) : [...new Set(shares)];
    const kept = closed ? stops.slice(0, -1) : stops;
    const offset = points.length;
    const nearestVertices = nearest(shares, kept);
    points.push(...(steps ? pointsAlong(paths[arc], kept) : nearestVertices.map((i) => paths[arc][i])));
    sources.push(...nearestVertices.map((i) => route[i]));
    next.push(...range(kept.length - 1).map((i) => offset + i + 1), closed ? 0 : -1);
    nearest(stops, shares).forEach((stop, i) => {
      standIns[route[i]] = offset + (stop % kept.length);
    });
  });
  return { scene: { points, sources, outline: measure(points, next, closed) }, pose, standIns };
}

/** The centre of the area, and the length of outline that each vertex stands for. */
function balance(ring: Point[]): { centre: Point; weights: number[] } {
  const mean = centroid(ring);
  const weights = ring.map(() => 0);
  let x = 0;
  let y = 0;
  let total = 0;
  ring.forEach((a, i) => {
    const j = (i + 1) % ring.length;
    const area = turn(mean, a, ring[j]);
    const middle = between(a, ring[j], 0.5);
    x += area * (middle[0] - mean[0]);
    y += area * (middle[1] - mean[1]);
    total += area;
    weights[i] += distance(a, ring[j]) / 2;
    weights[j] += distance(a, ring[j]) / 2;
  });
  return { centre: total ? [mean[0] + x / total / 1.5, mean[1] + y / total / 1.5] : mean, weights };
}

/** For each of the ascending `queries`, the index of the nearest of the ascending `values`. A near tie goes to the first. */
function nearest(values: number[], queries: number[]): number[] {
  let i = 0;
  return queries.map((query) => {
    while (i + 1 < values.length && (values[i] + values[i + 1]) / 2 < query - 1e-9) i++;
    return i;
  });
}

function measure(points: Point[], next: number[], closed: boolean): Outline {
  const normals = points.map((point, i) => {
    const before = (i || points.length) - 1;
    return outwardNormal(next[before] === i ? points[before] : point, next[i] < 0 ? point : points[next[i]]);
  });
  return { closed, next, normals, radii: points.map((point, i) => inscribedRadius(points, point, normals[i])) };
}

function inscribedRadius(points: Point[], touched: Point, normal: Point): number {
  let curvature = 0;
  for (let i = 0; i < points.length; i++) {
    const x = touched[0] - points[i][0];
    const y = touched[1] - points[i][1];
    const depth = x * normal[0] + y * normal[1];
    if (depth > 1e-7) curvature = Math.max(curvature, (2 * depth) / (x * x + y * y));
  }
  return curvature && 1 / curvature;
}
