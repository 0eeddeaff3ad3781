import { bySize, logGamma } from '../logs.ts';

/** The hyperparameters of a contour or part, in model units. */
export interface CurvePrior {
  /** μ0: the expected length of a rib. */
  mean: number;
  /** κ0: how many ribs that expectation is worth. */
  kappa: number;
  /** σ0: the expected variance of the ribs' lengths, which sets the spatial scale. */
  variance: number;
  /** ν0: how many ribs that expectation is worth. */
  nu: number;
  /** λ1: the rate of the prior on the axis's length. */
  length: number;
  /** λ2: the rate of the prior on its bending. */
  bending: number;
}

/** The values of Froyen, Feldman and Singh (2015). */
export const PAPER = {
  contour: { alpha: 0.1, prior: { mean: 0, kappa: 1e4, variance: 0.01, nu: 20, length: 0.16, bending: 0.05 } },
  part: { alpha: 0.001, prior: { mean: 0, kappa: 0.001, variance: 0.001, nu: 10, length: 0.16, bending: 0.05 } },
} satisfies Record<string, { alpha: number; prior: CurvePrior }>;

/** The default contour. */
export const CONTOUR = { alpha: 4e-6, prior: { ...PAPER.contour.prior, variance: 0.03, length: 0.7, bending: 18 } };

/** A gap is free up to so many spacings, and then costs so many nats for each. */
const BREAK = { free: 3, rate: 3 };

/** What an axis pays for: the paper's squared length, its length itself, or all that the default contour asks. */
export type Penalty = 'squared' | 'linear' | 'contour';

/** The probability of some ribs and their axis: Equations 17 and 18. */
export class CurveLaw {
  readonly prior: CurvePrior;
  private readonly constant: (size: number) => number;

  constructor(
    { mean, kappa, variance, nu, length, bending }: CurvePrior,
    readonly penalty: Penalty,
  ) {
    // A copy gives every law's prior one hidden class, so that compiled code serves them all.
    this.prior = { mean, kappa, variance, nu, length, bending };
    const fixed = (nu / 2) * Math.log(nu * variance) - logGamma(nu / 2) + Math.log(length * bending);
    this.constant = bySize(
      (n) => fixed + logGamma((nu + n) / 2) + Math.log(kappa / (kappa + n)) / 2 - (n / 2) * Math.log(Math.PI),
    );
  }

  /** μn, from the sum of n ribs. */
  meanRib(n: number, sum: number): number {
    return (this.prior.kappa * this.prior.mean + sum) / (this.prior.kappa + n);
  }

  /** νn σn, from the sum of n ribs and of their squares. */
  scatter(n: number, sum: number, squares: number): number {
    const { mean, kappa, variance, nu } = this.prior;
    const shift = sum / n - mean;
    return nu * variance + Math.max(0, squares - (sum * sum) / n) + ((n * kappa) / (kappa + n)) * shift * shift;
  }

  /** `stretch` and `bend` are the axis's F1 and F2. */
  logMarginal(n: number, scatter: number, stretch: number, bend: number): number {
    return this.constant(n) - this.cost(n, scatter, stretch, bend);
  }

  /** What the default contour pays for a gap of more than a few of its own spacings. */
  breakCost(n: number, length: number, gap: number): number {
    const spacing = Math.max(1, (length - gap) / Math.max(1, n - 2));
    return BREAK.rate * Math.max(0, gap / spacing - BREAK.free);
  }

  /** By how much the best axis between two dots stops short of each. */
  shortfall(gap: number): number {
    const cost = (rib: number): number =>
      this.cost(2, this.scatter(2, 2 * rib, 2 * rib * rib), (gap - 2 * rib) ** 2, 0);
    // The cost is close to a parabola, unless the dots are so near or so far that the axis vanishes.
    const step = Math.min(gap, Math.sqrt(this.prior.variance)) / 4;
    const here = cost(0);
    const next = cost(step);
    const lowest = step * (0.5 + (here - next) / (here - 2 * next + cost(2 * step)));
    const short = lowest > 0 && lowest < gap / 2 && cost(lowest) < here ? lowest : 0;
    return cost(gap / 2) < cost(short) ? gap / 2 : short;
  }

  /** The part of -logMarginal that depends on the axis. */
  cost(n: number, scatter: number, stretch: number, bend: number): number {
    const { nu, length, bending } = this.prior;
    const ribs = ((nu + n) / 2) * Math.log(scatter);
    if (this.penalty === 'squared') return ribs + length * stretch + bending * bend;
    const extent = Math.sqrt(stretch);
    if (this.penalty === 'linear') return ribs + length * extent + bending * bend;
    // Each dot lies somewhere along the contour or around its ends, so a longer contour makes each less likely.
    const room = 1 + extent + Math.PI * Math.sqrt(scatter / (nu + n));
    // F2 over the cubed length is the squared curvature summed along the curve, which a cut does not lessen.
    return ribs + n * Math.log(room) + length * extent + (bending * bend) / (1 + stretch * extent);
  }
}
