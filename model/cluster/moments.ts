import type { Point } from '../geometry.ts';

/** Some points' count, centre, and sums of squares and products about the centre. */
export interface Moments {
  size: number;
  x: number;
  y: number;
  xx: number;
  xy: number;
  yy: number;
}

/** One point, known only to lie in a square of side `grain`. */
export function momentsOf(point: Point, grain: number): Moments {
  const variance = (grain * grain) / 12;
  return { size: 1, x: point[0], y: point[1], xx: variance, xy: 0, yy: variance };
}

export function pool(a: Moments, b: Moments): Moments {
  const size = a.size + b.size;
  const x = b.x - a.x;
  const y = b.y - a.y;
  const weight = (a.size * b.size) / size;
  return {
    size,
    x: a.x + (x * b.size) / size,
    y: a.y + (y * b.size) / size,
    xx: a.xx + b.xx + weight * x * x,
    xy: a.xy + b.xy + weight * x * y,
    yy: a.yy + b.yy + weight * y * y,
  };
}

/** The floor keeps rounding from making it negative, for points far apart on a line. */
export const logDeterminant = ({ xx, xy, yy }: Moments): number =>
  Math.log(Math.max(xx * yy - xy * xy, 1e-15 * xx * yy));

/** The leading eigenvector, as long as the root of its eigenvalue. */
export function majorAxis({ xx, xy, yy }: Pick<Moments, 'xx' | 'xy' | 'yy'>): Point {
  const angle = Math.atan2(2 * xy, xx - yy) / 2;
  const length = Math.sqrt((xx + yy) / 2 + Math.sqrt(((xx - yy) / 2) ** 2 + xy * xy));
  return [length * Math.cos(angle), length * Math.sin(angle)];
}
