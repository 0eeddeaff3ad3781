import { between, type Point } from '../geometry.ts';
import type { Disc } from './skeleton.ts';

/**
 * The discs of an outline's points, given the `next` of each, which is −1 where an occluder hides what follows. A disc
 * that touches the end of a visible arc has nothing to stop it swelling into the gap, so it is shrunk to the width that
 * the discs before and after it suggest.
 */
export function withoutBulges(discs: Disc[], points: Point[], next: number[]): Disc[] {
  const isEnd = (corner: number): boolean => next[corner] === -1 || next.at(corner - 1) === -1;
  if (!next.includes(-1)) return discs;
  const held = discs.map(({ corners }) => !corners.some(isEnd));
  return discs.map((own, i) => {
    if (held[i]) return own;
    // The triangle on a bridge over an occluder says nothing of the shape's width.
    const disc = next[i] === -1 ? discs[i - 1] : own;
    let [before, after] = [i, i];
    while (!held[before] && next[before - 1] === before) before--;
    while (!held[after] && next[after] !== -1) after++;
    const known = [before, after].filter((point) => held[point]).map((point) => discs[point].radius);
    if (known.length === 0) return disc;
    const radius = known[0] + ((known[known.length - 1] - known[0]) * (i - before)) / (after - before);
    if (radius >= disc.radius) return disc;
    return { ...disc, radius, centre: between(points[i], disc.centre, radius / disc.radius) };
  });
}
