// The models that the figures use, and the measures by which their claims are judged.
import { greatest, mode, pairs, range, sum } from 'd3-array';
import type { Grouping, Options, Point, Surface } from '../../model/index.ts';
import { slicesAround } from '../grouping/posteriors.tsx';
import type { Line } from '../statistics/design.ts';
import { leastSquares } from '../statistics/pooled.ts';

export const CONTOURS: Options = { objects: 'contour', preset: 'paper' };
export const PARTS: Options = { objects: 'part', preset: 'paper' };

/** At every step. */
export const rises = (values: number[]): boolean => pairs(values).every(([before, after]) => after > before);

export const falls = (values: number[]): boolean => rises(values.toReversed());

export const ys = (points: Point[]): number[] => points.map(([, y]) => y);

/** The least-squares line through some points, and their correlation. */
export function trend(points: Point[]): Line & { r: number } {
  const line = leastSquares(
    Float64Array.from(points, ([x]) => x),
    Float64Array.from(ys(points)),
  );
  return line ?? { intercept: points[0][1], slope: 0, r: 0 };
}

/** Whether a grouping finds the pieces that a stimulus was built from: one group for each, with 80% of its points. */
export function recovers(labels: number[], built: number[]): boolean {
  const pieces = [...new Set(built)].map((piece) => labels.filter((_, index) => built[index] === piece));
  const winners = pieces.map((found) => mode(found));
  return (
    pieces.every((found, piece) => found.filter((label) => label === winners[piece]).length >= 0.8 * found.length) &&
    [winners, labels].every((some) => new Set(some).size === pieces.length)
  );
}

/** The posterior of the best slice, in words. */
export const bestPosterior = (grouping: Grouping): string => slicesAround(grouping, grouping.groups.length, 1)[0].text;

/** Points in pieces, with the number of each one's piece. */
export interface Built {
  points: Point[];
  pieces: number[];
}

export const builtFrom = (...pieces: Point[][]): Built => ({
  points: pieces.flat(),
  pieces: pieces.flatMap((piece, index) => piece.map(() => index)),
});

/** Along a line that runs up from `start`: how far off a surface peaks, and its standard deviation. */
export function transect(surface: Surface, [x, y]: Point, length: number): { peak: number; sd: number } {
  const offsets = range(0, length, length / 1000);
  const densityAt = (offset: number): number => surface(x, y - offset);
  const expected = (value: (offset: number) => number): number =>
    sum(offsets, (offset) => value(offset) * densityAt(offset)) / sum(offsets, densityAt);
  const centre = expected((offset) => offset);
  return { peak: greatest(offsets, densityAt) as number, sd: Math.sqrt(expected((offset) => (offset - centre) ** 2)) };
}
