import type { Merge } from './merging.ts';
import { logistic } from './network.ts';
import { addDifferences } from './region-cues.ts';
import type { Region } from './regions.ts';

/** Log odds beyond this are all alike. */
const SURE = 3;

/**
 * Gives the evidence on whether any two superpixels are parts of one thing: how they differ, and how readily they
 * came together in several greedy mergings.
 */
export function pairCues(superpixels: Region[], mergings: Merge[][]): (first: number, second: number) => number[] {
  const count = superpixels.length;
  const [meanOdds, meanProbability] = [0, 1].map(() => new Float32Array(count * count));
  for (const merges of mergings) {
    const members = superpixels.map((_, superpixel) => [superpixel]);
    let weakest = SURE;
    for (const { first, second, affinity } of merges) {
      weakest = Math.max(-SURE, Math.min(weakest, affinity));
      const probability = logistic(SURE * weakest);
      for (const one of members[first]) {
        for (const other of members[second]) {
          const at = Math.min(one, other) * count + Math.max(one, other);
          meanOdds[at] += weakest / mergings.length;
          meanProbability[at] += probability / mergings.length;
        }
      }
      members[first].push(...members[second]);
    }
  }
  return (first, second) => {
    const at = Math.min(first, second) * count + Math.max(first, second);
    return addDifferences([meanOdds[at], meanProbability[at]], superpixels[first], superpixels[second]);
  };
}
