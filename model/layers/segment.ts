import type { Point } from '../geometry.ts';
import { type RgbImage, toWorkingLab } from './image.ts';
import { enlargeLabels, type LabelMap, relabel } from './label-map.ts';
import { labelsOf, membersOf } from './labels.ts';
import { measure } from './measure.ts';
import { inferPosterior, type Partition, type Posterior } from './posterior.ts';
import { drawLayers, independentSurfaces, spatialSurfaces } from './prior.ts';
import { seededUniform, type Uniform } from './random.ts';
import { SETTINGS, SETTINGS_WITHOUT_SPACE } from './settings.ts';
import { formSuperpixels, type Superpixels } from './superpixels.ts';
import type { Surfaces } from './surfaces.ts';

/** The share of the time that passes before the search. */
const PREPARATION = 0.5;

export interface PriorOptions {
  /** A whole number; 1 by default. The same seed gives the same result. */
  seed?: number;
  /** `false` makes the superpixels independent in the prior, leaving only the layers' sizes. */
  spatialPrior?: boolean;
}

export interface SegmentOptions extends PriorOptions {
  /** Hears the share of the work that is done, from 0 to 1. */
  onProgress?: (share: number) => void;
}

/** Plain data, which can be posted from a worker. Its `labels` are the segments of `best`, at the image's size. */
export interface Segmentation extends LabelMap, Posterior {
  /** Each pixel's superpixel. */
  superpixelOf: Uint8Array;
}

interface Prepared {
  map: LabelMap;
  superpixels: Superpixels;
  surfaces: Surfaces;
  random: Uniform;
}

function prepare(image: RgbImage, { seed = 1, spatialPrior = true, onProgress }: SegmentOptions): Prepared {
  if (!Number.isInteger(seed)) throw new RangeError(`The seed must be a whole number, not ${seed}.`);
  const random = seededUniform(seed);
  const measured = measure(toWorkingLab(image), random);
  onProgress?.(PREPARATION / 2);
  const superpixels = formSuperpixels(measured, SETTINGS, random);
  const surfaces = spatialPrior ? spatialSurfaces(superpixels, SETTINGS, random) : independentSurfaces(superpixels);
  const { width, height, cellOf } = measured.cells;
  const labels = new Uint8Array(cellOf.map((cell) => superpixels.superpixelOf[cell]));
  onProgress?.(PREPARATION);
  return { map: enlargeLabels({ width, height, labels }, image), superpixels, surfaces, random };
}

/** Divides a photograph into segments that lie in layers, with a posterior over the ways of doing so. */
export function segment(image: RgbImage, options: SegmentOptions = {}): Segmentation {
  const { map, superpixels, surfaces, random } = prepare(image, options);
  const settings = surfaces.rank > 0 ? SETTINGS : SETTINGS_WITHOUT_SPACE;
  const posterior = inferPosterior(superpixels, surfaces, settings, random, (share) =>
    options.onProgress?.(PREPARATION + (1 - PREPARATION) * share),
  );
  return { ...relabel(map, posterior.best.segmentOf), ...posterior, superpixelOf: map.labels };
}

/** Each pixel's segment in one of a segmentation's partitions. */
export function partitionMap({ width, height, superpixelOf }: Segmentation, partition: Partition): LabelMap {
  return relabel({ width, height, labels: superpixelOf }, partition.segmentOf);
}

/** The posterior probability that the pixels at two points, in pixels from the top left, lie in one segment. */
export function sameSegmentProbability(
  { width, height, superpixelOf, partitions }: Segmentation,
  ...points: [Readonly<Point>, Readonly<Point>]
): number {
  const [first, second] = points.map(([x, y]) => {
    if (!(x >= 0 && x < width && y >= 0 && y < height)) {
      throw new RangeError(`The point (${x}, ${y}) is outside the ${width} × ${height} image.`);
    }
    return superpixelOf[Math.floor(y) * width + Math.floor(x)];
  });
  let [together, total] = [0, 0];
  for (const { segmentOf, probability } of partitions) {
    total += probability;
    if (segmentOf[first] === segmentOf[second]) together += probability;
  }
  // Dividing keeps rounding from carrying the sum past 1.
  return together / total;
}

/** Draws maps of layers from the prior that the image gives, ignoring the likelihood. Layer 0 is in front. */
export function samplePriorLayers(image: RgbImage, count: number, options: PriorOptions = {}): LabelMap[] {
  const { map, surfaces, random } = prepare(image, options);
  return Array.from({ length: count }, () =>
    relabel(map, labelsOf(membersOf(drawLayers(surfaces, SETTINGS.sticks, random)))),
  );
}
