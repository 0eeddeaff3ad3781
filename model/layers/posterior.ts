import { expectedLosses } from './expected-loss.ts';
import { keyOf, type Labels, labelsOf, membersOf } from './labels.ts';
import { LayeredModel } from './layered-model.ts';
import { Likelihood } from './likelihood.ts';
import { labelsAfter } from './merging.ts';
import type { Uniform } from './random.ts';
import { search } from './search.ts';
import { cutSegments, type Segments } from './segments.ts';
import type { Settings } from './settings.ts';
import type { Superpixels } from './superpixels.ts';
import type { Surfaces } from './surfaces.ts';

/** One way to divide the image. */
export interface Partition extends Segments {
  probability: number;
  /** The log posterior of its best layering, up to a constant. */
  score: number;
}

export interface Posterior {
  /** The partition that differs least, on average, from the others. It need not be the most probable. */
  best: Partition;
  /** All that the search met, the most probable first. */
  partitions: Partition[];
}

/** Each merging, stopped at its own level of doubt, with the segments of most superpixels in front. */
function startingPoints({ mergings, regions }: Superpixels, [least, most]: number[]): Labels[] {
  return mergings.map((merges, index) => {
    const odds = least + ((most - least) * (index + 0.5)) / mergings.length;
    const stop = merges.findIndex(({ affinity }) => affinity < odds);
    return labelsAfter(stop < 0 ? merges : merges.slice(0, stop), regions.length);
  });
}

/** Searches the layerings of the superpixels, and lets the partitions that it meets stand in for the posterior. */
export function inferPosterior(
  superpixels: Superpixels,
  surfaces: Surfaces,
  settings: Settings,
  random: Uniform,
  onProgress?: (share: number) => void,
): Posterior {
  const likelihood = new Likelihood(superpixels.regions, settings.likelihood);
  const model = new LayeredModel(surfaces, settings.sticks, likelihood, settings.tolerance);
  const cut = (layerOf: Labels): Segments => cutSegments(layerOf, superpixels, likelihood, settings.minArea);
  const starts = startingPoints(superpixels, settings.startOdds).map((labels) =>
    labelsOf(membersOf(cut(labels).segmentOf).sort((a, b) => b.length - a.length)),
  );
  const met = search(starts, { model, neighbours: superpixels.neighbours, random }, settings, onProgress);

  const distinct = new Map<string, Partition>();
  for (const { layerOf, score } of met) {
    const { segmentOf, layers } = cut(layerOf);
    const key = keyOf(segmentOf);
    const probability = Math.exp((score - met[0].score) / settings.temperature);
    if (!distinct.has(key)) distinct.set(key, { probability, score, segmentOf, layers });
  }
  const partitions = [...distinct.values()];
  const total = partitions.reduce((sum, { probability }) => sum + probability, 0);
  for (const partition of partitions) partition.probability /= total;
  const losses = expectedLosses(partitions, superpixels.areas);
  return { best: partitions[losses.indexOf(Math.min(...losses))], partitions };
}
