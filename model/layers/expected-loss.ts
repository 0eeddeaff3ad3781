import { type Labels, membersOf } from './labels.ts';

/** Σ a ln a over the areas of the pieces into which `groups` are cut by `labels`. */
function negativeEntropy(groups: number[][], labels: Labels, areas: number[], overlap: Float64Array): number {
  let sum = 0;
  for (const group of groups) {
    for (const member of group) overlap[labels[member]] += areas[member];
    for (const member of group) {
      const area = overlap[labels[member]];
      if (area > 0) sum += area * Math.log(area);
      overlap[labels[member]] = 0;
    }
  }
  return sum;
}

/** Each segmentation's expected variation of information, in nats, from one drawn by their probabilities. */
export function expectedLosses(segmentations: { segmentOf: Labels; probability: number }[], areas: number[]): number[] {
  const overlap = new Float64Array(areas.length);
  const groups = segmentations.map(({ segmentOf }) => membersOf(segmentOf));
  const own = segmentations.map(({ segmentOf }, at) => negativeEntropy(groups[at], segmentOf, areas, overlap));
  const losses = segmentations.map(() => 0);
  for (let one = 0; one < segmentations.length; one++) {
    for (let other = 0; other < one; other++) {
      const distance =
        own[one] + own[other] - 2 * negativeEntropy(groups[one], segmentations[other].segmentOf, areas, overlap);
      losses[one] += segmentations[other].probability * distance;
      losses[other] += segmentations[one].probability * distance;
    }
  }
  return losses;
}
