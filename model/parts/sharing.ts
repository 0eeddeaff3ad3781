import { logSum } from '../logs.ts';
import type { Choice } from './division.ts';

/** The log of the sum of a choice's outcomes, relative to leaving its region whole. */
export const logOutcomes = (gains: number[]): number => logSum([0, ...gains]);

/** How people differ from the model's one observer. */
export interface Variety {
  /** The share of people who make a cut of which the model is sure. */
  following: number;
  /** The mean number of cuts, where the model makes none, that part two opposite points of the outline. */
  strayCuts: number;
}

/** Two of an outline's points. */
export interface Relation {
  /** The posterior probability that the model's observer parts them. */
  parted: number;
  /** How exposed they are to stray cuts, from 0 for one point to 1 for opposite ones. */
  exposure: number;
}

/** The probability that a person puts two points in one part. Few people follow a cut that the model doubts. */
export const shared = ({ parted, exposure }: Relation, { following, strayCuts }: Variety): number =>
  (1 - following * parted ** 2) * Math.exp(-strayCuts * exposure);

export function relations(choices: Choice[], count: number): (i: number, j: number) => Relation {
  const together = uncut(choices, count);
  return (i, j) => {
    const apart = Math.abs(i - j) / count;
    // Most stray cuts take off a small detail, so exposure rises steeply at first.
    return {
      parted: 1 - together[Math.min(i, j) * count + Math.max(i, j)],
      exposure: (4 * apart * (1 - apart)) ** 0.25,
    };
  };
}

/**
 * For i <= j, the probability that no cut parts the two. It approximates the posterior around its maximum by making
 * each choice independently, with the others held fixed.
 */
function uncut(choices: Choice[], count: number): Float64Array {
  const together = new Float64Array(count * count).fill(1);
  // The probability that the cut's span of points holds both i and j, for i <= j.
  const spanned = new Float64Array(count * count);
  for (const { gains, region } of choices) {
    const total = logOutcomes(gains);
    spanned.fill(0);
    region.chords.forEach(({ from, to }, k) => {
      spanned[from * count + to - 1] = Math.exp(gains[k] - total);
    });
    for (let i = 0; i < count; i++) {
      for (let j = count - 1, starting = 0; j >= i; j--) {
        starting += spanned[i * count + j];
        spanned[i * count + j] = starting + (i && spanned[(i - 1) * count + j]);
      }
    }
    for (let i = 0; i < count; i++) {
      for (let j = i + 1; j < count; j++) {
        const parted = spanned[i * count + i] + spanned[j * count + j] - 2 * spanned[i * count + j];
        together[i * count + j] *= Math.min(1, Math.max(0, 1 - parted));
      }
    }
  }
  return together;
}
