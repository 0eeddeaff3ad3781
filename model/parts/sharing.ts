import { logSum } from '../logs.ts';
import type { Choice } from './division.ts';

/** The log of the sum of a choice's outcomes, relative to leaving its region whole. */
export const logOutcomes = (gains: number[]): number => logSum([0, ...gains]);

/** How people differ from the model's one observer. */
export interface Variety {
  /** Some divide more coarsely and some more finely, by this much in log α. */
  spread: number;
  /** The mean number of cuts, where the model tries none, that part two opposite points of the outline. */
  strayCuts: number;
}

/** The probability that two of `count` points share a part: the mean over a coarse, a typical and a fine observer. */
export function sharing(
  choices: Choice[],
  count: number,
  { spread, strayCuts }: Variety,
): (i: number, j: number) => number {
  const [coarse, typical, fine] = [-spread, 0, spread].map((shift) => sharedByOne(choices, count, shift));
  return (i, j) => {
    const pair = Math.min(i, j) * count + Math.max(i, j);
    const apart = Math.abs(i - j) / count;
    return (Math.exp(-strayCuts * 4 * apart * (1 - apart)) * (coarse[pair] + typical[pair] + fine[pair])) / 3;
  };
}

/**
 * The upper triangle of one observer's probabilities. It approximates the posterior around its maximum by making each
 * choice independently, with the others held fixed: two points share a part if no cut that is drawn parts them.
 */
function sharedByOne(choices: Choice[], count: number, shift: number): Float64Array {
  const shared = new Float64Array(count * count).fill(1);
  // The probability that the cut's span of points holds both i and j, for i <= j.
  const spanned = new Float64Array(count * count);
  for (const choice of choices) {
    const gains = choice.gains.map((gain) => gain + shift);
    const total = logOutcomes(gains);
    spanned.fill(0);
    choice.region.chords.forEach(({ from, to }, k) => {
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
        shared[i * count + j] *= Math.min(1, Math.max(0, 1 - parted));
      }
    }
  }
  return shared;
}
