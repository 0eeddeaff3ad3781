import type { Point } from '../../model/index.ts';

export const range = (count: number) => Array.from({ length: count }, (_, i) => i);

/** Dots one unit apart that turn by the given angles. */
export function walk(turnsDeg: number[]): Point[] {
  const points: Point[] = [[0, 0]];
  let heading = 0;
  for (const turn of [0, ...turnsDeg]) {
    heading += (turn * Math.PI) / 180;
    const [x, y] = points[points.length - 1];
    points.push([x + Math.cos(heading), y + Math.sin(heading)]);
  }
  return points;
}

export const lattice = (columns: number, rows: number, ratio: number) =>
  range(columns * rows).map((i): Point => [i % columns, ratio * Math.floor(i / columns)]);
