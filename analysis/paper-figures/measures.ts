// The models that the figures use, and the measures by which their claims are judged.
import { greatest, mean, mode, pairs, range, sum } from 'd3-array';
import type { Grouping, Options, Point, Surface } from '../../model/index.ts';
import { slicesAround } from '../grouping/posteriors.tsx';

export const CLUSTERS: Options = { objects: 'cluster', preset: 'paper' };
export const CONTOURS: Options = { objects: 'contour', preset: 'paper' };
export const PARTS: Options = { objects: 'part', preset: 'paper' };

/** At every step. */
export const rises = (values: number[]): boolean => pairs(values).every(([before, after]) => after > before);

export const falls = (values: number[]): boolean => rises(values.toReversed());

export const ys = (points: Point[]): number[] => points.map(([, y]) => y);

/** The least-squares line through some points, and their correlation. */
export function trend(points: Point[]): { slope: number; r: number; at(x: number): number } {
  const centre = [0, 1].map((axis) => mean(points, (point) => point[axis]) as number);
  const moment = (i: number, j: number): number =>
    sum(points, (point) => (point[i] - centre[i]) * (point[j] - centre[j]));
  const slope = moment(0, 1) / moment(0, 0);
  return {
    slope,
    r: moment(0, 1) / Math.sqrt(moment(0, 0) * moment(1, 1)),
    at: (x) => centre[1] + slope * (x - centre[0]),
  };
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
