import { readFileSync } from 'node:fs';
import type { Point } from '../../model/index.ts';
import { seededRandom } from '../../stimuli/random.ts';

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

export const ray = (count: number, degrees: number, first = 0, [x, y] = [0, 0]) =>
  range(count).map(
    (i): Point => [
      x + (first + i) * Math.cos((degrees * Math.PI) / 180),
      y + (first + i) * Math.sin((degrees * Math.PI) / 180),
    ],
  );

export const circle = (count: number, radius = 1) =>
  range(count).map(
    (i): Point => [radius * Math.cos((2 * Math.PI * i) / count), radius * Math.sin((2 * Math.PI * i) / count)],
  );

export function jitter(points: Point[], sd: number, seed: number): Point[] {
  const random = seededRandom(seed);
  return points.map(([x, y]) => [random.normal(x, sd), random.normal(y, sd)]);
}

export const blob = (count: number, centre: Point, seed: number) => jitter(Array(count).fill(centre), 1, seed);

export function move(points: Point[], { angle = 0, scale = 1, mirror = false, shift = [0, 0] }): Point[] {
  const [cos, sin] = [scale * Math.cos(angle), scale * Math.sin(angle)];
  return points
    .map(([x, y]) => [x, mirror ? -y : y])
    .map(([x, y]) => [scale * shift[0] + cos * x - sin * y, scale * shift[1] + sin * x + cos * y]);
}

/** Renumbers labels by first appearance. */
export function renumber(labels: number[]): number[] {
  const seen = [...new Set(labels)];
  return labels.map((label) => seen.indexOf(label));
}

export const SHAPES: Record<string, { outline: Point[]; people: number[][] }> = Object.fromEntries(
  readFileSync(new URL('../fixtures/reference/known-parts.jsonl', import.meta.url), 'utf8')
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line))
    .map((shape) => [shape.name, shape]),
);
