import { mean, pairs, range, sum } from 'd3-array';
import type { Point } from './drawing.ts';

export const radians = (degrees: number): number => (degrees * Math.PI) / 180;

export const distance = (a: Point, b: Point): number => Math.hypot(a[0] - b[0], a[1] - b[1]);

/** Angles run clockwise on the screen from the right, since y runs down. */
export function polar(radius: number, angleDeg: number): Point {
  return [radius * Math.cos(radians(angleDeg)), radius * Math.sin(radians(angleDeg))];
}

export const directionDeg = ([x, y]: Point): number => (Math.atan2(y, x) * 180) / Math.PI;

export function turned(points: Point[], angleDeg: number): Point[] {
  const [cos, sin] = polar(1, angleDeg);
  return points.map(([x, y]) => [x * cos - y * sin, x * sin + y * cos]);
}

export const moved = (points: Point[], [dx, dy]: Point): Point[] => points.map(([x, y]) => [x + dx, y + dy]);

export const scaled = (points: Point[], factor: number): Point[] => points.map(([x, y]) => [x * factor, y * factor]);

/** Moves the points' mean to the origin. */
export function centred(points: Point[]): Point[] {
  return moved(points, [-(mean(points, ([x]) => x) ?? 0), -(mean(points, ([, y]) => y) ?? 0)]);
}

/** A thousandth of a degree is far below a pixel. Adding 0 turns −0, which JSON cannot hold, into 0. */
export const round = (value: number, decimals = 3): number => Math.round(value * 10 ** decimals) / 10 ** decimals + 0;

export function rounded(points: Point[], decimals?: number): Point[] {
  return points.map(([x, y]) => [round(x, decimals), round(y, decimals)]);
}

/** The side of the smallest square about the origin that holds the points. */
export const span = (points: Point[]): number => 2 * Math.max(...points.flat().map(Math.abs));

export const pathLength = (path: Point[]): number => sum(pairs(path, distance));

/** `count` points at equal steps along an open path, its ends included. */
export function resampled(path: Point[], count: number): Point[] {
  const lengths = pairs(path, distance);
  const step = sum(lengths) / (count - 1);
  let edge = 0;
  let passed = 0;
  return range(count).map((index) => {
    while (edge < lengths.length - 1 && passed + lengths[edge] <= index * step) passed += lengths[edge++];
    const share = (index * step - passed) / lengths[edge];
    const [[x0, y0], [x1, y1]] = [path[edge], path[edge + 1]];
    return [x0 + share * (x1 - x0), y0 + share * (y1 - y0)];
  });
}
