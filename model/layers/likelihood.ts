import { logGamma } from '../logs.ts';
import { CHANNEL_STARTS, COLOUR, TEXTURE } from './appearance.ts';
import type { Region } from './regions.ts';

/** The log probability of a sequence with these counts, under a symmetric Dirichlet prior on the bins' shares. */
export function logDirichletMultinomial(counts: ArrayLike<number>, smoothing: number): number {
  const empty = logGamma(smoothing);
  let total = 0;
  let sum = 0;
  for (let bin = 0; bin < counts.length; bin++) {
    total += counts[bin];
    if (counts[bin] > 0) sum += logGamma(smoothing + counts[bin]) - empty;
  }
  return sum + logGamma(counts.length * smoothing) - logGamma(counts.length * smoothing + total);
}

const FIRST_BIN = CHANNEL_STARTS[COLOUR];
const COLOURS = CHANNEL_STARTS[TEXTURE] - FIRST_BIN;
const COUNTED_BINS = CHANNEL_STARTS[TEXTURE + 1] - FIRST_BIN;
/** Every superpixel counts as this many pixels. A large one is large because it is plain, and tells no more. */
const DRAWS = 800;

export interface LikelihoodSettings {
  /** How many independent observations a superpixel is worth. */
  weight: number;
  /** The Dirichlet prior's count in each bin, in superpixels. */
  smoothing: number;
}

/** Each layer draws its pixels' colours and textons from two histograms of its own. */
export class Likelihood {
  /** Each superpixel's colour counts, then its texton counts. */
  readonly counts: Float32Array[];
  /** The square roots of those counts' shares. */
  readonly looks: Float32Array[];
  private readonly weight: number;
  private readonly smoothing: number;

  constructor(superpixels: Region[], { weight, smoothing }: LikelihoodSettings) {
    const counted = (histogram: Float32Array): Float32Array => histogram.subarray(FIRST_BIN, FIRST_BIN + COUNTED_BINS);
    this.counts = superpixels.map(({ counts, pixels }) => counted(counts).map((count) => (count / pixels) * DRAWS));
    this.looks = superpixels.map(({ roots }) => counted(roots));
    this.weight = weight / DRAWS;
    this.smoothing = smoothing * DRAWS;
  }

  private pool(members: number[]): Float64Array[] {
    const pooled = new Float64Array(COUNTED_BINS);
    for (const member of members) {
      const counts = this.counts[member];
      for (let bin = 0; bin < COUNTED_BINS; bin++) pooled[bin] += counts[bin];
    }
    return [pooled.subarray(0, COLOURS), pooled.subarray(COLOURS)];
  }

  /** The weighted log likelihood that these superpixels make up one layer. */
  of(members: number[]): number {
    const [colours, textons] = this.pool(members);
    return (
      this.weight *
      (logDirichletMultinomial(colours, this.smoothing) + logDirichletMultinomial(textons, this.smoothing))
    );
  }

  /** The weighted log share of each bin, as a layer of these superpixels predicts it. */
  logShares(members: number[]): number[] {
    return this.pool(members).flatMap((counts) => {
      const total = counts.reduce((sum, count) => sum + count + this.smoothing, 0);
      return Array.from(counts, (count) => this.weight * Math.log((count + this.smoothing) / total));
    });
  }
}
