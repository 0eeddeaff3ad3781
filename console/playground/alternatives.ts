import { sort } from 'd3-array';
import type { Partition, Segmentation } from '../../model/index.ts';
import { expectedLosses } from '../../model/layers/expected-loss.ts';

/** A partition that stands for its near copies too. */
export interface Alternative {
  partition: Partition;
  /** Of them all. */
  probability: number;
}

/** A smaller variation of information, in nats, is hard to see in a thumbnail. */
const NEAR = 0.2;

/** The partitions that look different: the best one, and then the others from the most probable down. */
export function alternativesOf({ best, partitions, superpixelOf }: Segmentation): Alternative[] {
  const areas = Array.from(best.segmentOf, () => 0);
  for (const superpixel of superpixelOf) areas[superpixel] += 1 / superpixelOf.length;
  const isNear = (one: Partition, other: Partition): boolean =>
    expectedLosses([one, { ...other, probability: 1 }], areas)[0] < NEAR;

  const found: Alternative[] = [{ partition: best, probability: 0 }];
  for (const partition of partitions) {
    const near = found.find((one) => isNear(one.partition, partition));
    if (near) near.probability += partition.probability;
    else found.push({ partition, probability: partition.probability });
  }
  return [found[0], ...sort(found.slice(1), (one) => -one.probability)];
}
