import { logGamma } from '../logs.ts';
import { CHANNEL_STARTS, COLOUR, TEXTURE } from './appearance.ts';
import type { Region } from './regions.ts';
import { sumOf } from './vectors.ts';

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
const END_BIN = CHANNEL_STARTS[TEXTURE + 1];
/** The image counts as this many pixels, shared equally: a superpixel that is large for being plain tells no more. */
const DRAWS = 160_000;

export interface LikelihoodSettings {
  /** Pixels are far from independent: the whole image is worth this many observations. */
  observations: number;
  /** The Dirichlet prior's count in each bin. */
  smoothing: number;
}

/** Each layer draws its pixels' colours and textons from two histograms of its own. */
export class Likelihood {
  /** Each superpixel's colour counts, then its texton counts. */
  readonly counts: Float64Array[];
  /** The square roots of those counts' shares. */
  readonly looks: Float64Array[];
  private readonly weight: number;
  private readonly smoothing: number;

  constructor(superpixels: Region[], { observations, smoothing }: LikelihoodSettings) {
    const counted = (histogram: Float32Array): Float64Array => new Float64Array(histogram.subarray(FIRST_BIN, END_BIN));
    this.counts = superpixels.map(({ counts, pixels }) =>
      counted(counts).map((count) => (count / pixels) * (DRAWS / superpixels.length)),
    );
    this.looks = superpixels.map(({ roots }) => counted(roots));
    this.weight = observations / DRAWS;
    this.smoothing = smoothing;
  }

  private pool(members: number[]): Float64Array[] {
    const pooled = sumOf(members.map((member) => this.counts[member]));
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
  logShares(members: number[]): Float64Array {
    const shares = this.pool(members).flatMap((counts) => {
      const total = counts.reduce((sum, count) => sum + count + this.smoothing, 0);
      return Array.from(counts, (count) => this.weight * Math.log((count + this.smoothing) / total));
    });
    return Float64Array.from(shares);
  }
}
