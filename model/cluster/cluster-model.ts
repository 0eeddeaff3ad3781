import { GREVILLE } from '../curve/spline.ts';
import type { Point } from '../geometry.ts';
import { bySize, logGamma } from '../logs.ts';
import type { Fit, Form, ObjectModel, Piece } from '../object.ts';
import { logDeterminant, type Moments, majorAxis, momentsOf, pool } from './moments.ts';

/** A normal-inverse-Wishart prior on a cluster's centre and covariance. */
export interface ClusterPrior {
  mean: Point;
  /** How many points the expected centre is worth. */
  kappa: number;
  /** The inverse Wishart's degrees of freedom, above 1. */
  nu: number;
  /** The inverse Wishart's scale matrix. */
  scale: [Point, Point];
}

interface ClusterFit extends Fit {
  moments: Moments;
}

/** Bivariate Gaussians, whose marginal has a closed form. */
export class ClusterModel implements ObjectModel<ClusterFit> {
  /** The prior acts as κ0 points that were seen before. */
  private readonly before: Moments;
  private readonly nu: number;
  private readonly constant: (size: number) => number;

  constructor(
    private readonly points: Point[],
    { mean, kappa, nu, scale }: ClusterPrior,
    private readonly grain = 0,
  ) {
    this.before = { size: kappa, x: mean[0], y: mean[1], xx: scale[0][0], xy: scale[0][1], yy: scale[1][1] };
    this.nu = nu;
    const logGamma2 = (value: number): number => logGamma(value / 2) + logGamma((value - 1) / 2);
    const fixed = (nu / 2) * logDeterminant(this.before) - logGamma2(nu);
    this.constant = bySize((n) => fixed + logGamma2(nu + n) + Math.log(kappa / (kappa + n)) - n * Math.log(Math.PI));
  }

  fit(members: readonly number[]): ClusterFit {
    let moments = this.alone(members[0]);
    for (let i = 1; i < members.length; i++) moments = pool(moments, this.alone(members[i]));
    return this.score(moments);
  }

  merge(a: Piece<ClusterFit>, b: Piece<ClusterFit>): ClusterFit {
    return this.score(pool(a.fit.moments, b.fit.moments));
  }

  affinity(fit: ClusterFit, point: number): number {
    return this.logMarginal(pool(fit.moments, this.alone(point))) - fit.logMarginal;
  }

  position({ moments }: ClusterFit, point: number): number {
    const [x, y] = majorAxis(moments);
    return x * this.points[point][0] + y * this.points[point][1];
  }

  /** The axis is the longest diameter of the ellipse one scale from the centre. */
  describe({ moments }: ClusterFit): Form {
    const after = pool(this.before, moments);
    const nu = this.nu + moments.size - 1;
    const factor = (1 + 1 / after.size) / nu;
    const [xx, xy, yy] = [factor * after.xx, factor * after.xy, factor * after.yy];
    const [x, y] = majorAxis({ xx, xy, yy });
    const centre: Point = [after.x, after.y];
    return {
      axis: GREVILLE.map((t) => [after.x + (2 * t - 1) * x, after.y + (2 * t - 1) * y]),
      cloud: {
        centre,
        scale: [
          [xx, xy],
          [xy, yy],
        ],
        nu,
      },
    };
  }

  logMarginal(moments: Moments): number {
    return this.constant(moments.size) - ((this.nu + moments.size) / 2) * logDeterminant(pool(this.before, moments));
  }

  private alone(point: number): Moments {
    return momentsOf(this.points[point], this.grain);
  }

  private score(moments: Moments): ClusterFit {
    return { logMarginal: this.logMarginal(moments), moments };
  }
}
