import { distance } from '../geometry.ts';
import type { Form, ObjectModel, Piece, Scene } from '../object.ts';
import { type CurveFit, charge, curveFit } from './curve-fit.ts';
import { ellipticArc } from './ellipse.ts';
import { AxisFitter } from './fitter.ts';
import { findFoot, foot, loadCurve } from './foot.ts';
import type { CurveLaw } from './law.ts';
import { blankControls, CONTROLS, type Controls, controlPoints, GREVILLE } from './spline.ts';
import { alongBackbone, freshStarts, inset, sampleFor, splineAlong, stretched, thin } from './starts.ts';

/** How hard a fit tries: its tolerance in nats, its steps on a sample of so many points, and then on all of them. */
interface Effort {
  tolerance: number;
  sample: number;
  steps: number;
  fullSteps: number;
}

const QUICK: Effort = { tolerance: 0.3, sample: 32, steps: 6, fullSteps: 3 };
const CAREFUL: Effort = { tolerance: 0.05, sample: 48, steps: 10, fullSteps: 4 };
const THOROUGH: Effort = { tolerance: 1e-4, sample: 300, steps: 60, fullSteps: 10 };

/** A piece larger than this keeps its axis until it has grown by `GROWTH`, so that adding a point costs one rib. */
const SETTLED = 64;
const GROWTH = 1.125;

const better = (a: CurveFit, b: CurveFit): CurveFit => (b.logMarginal > a.logMarginal ? b : a);

/**
 * Whether an axis comes most of the way round, through enough dots that an ellipse would be no accident. With over four
 * dots to a unit of its length, they are a field and no curve.
 */
const isLoop = ({ size, controls, stretch }: CurveFit): boolean =>
  size >= 10 &&
  size < 4 * Math.sqrt(stretch) &&
  (controls[10] - controls[0]) ** 2 + (controls[11] - controls[1]) ** 2 < stretch / 6;

/** Contours and the paper's parts: ribs that sprout from a spline. On an outline, ribs are signed. */
export class CurveModel implements ObjectModel<CurveFit> {
  readonly slack: number;
  private readonly fitter: AxisFitter;

  constructor(
    private readonly scene: Scene,
    private readonly law: CurveLaw,
  ) {
    this.fitter = new AxisFitter(scene, law);
    this.slack = scene.outline ? 0.1 : 1;
  }

  fit(members: readonly number[]): CurveFit {
    if (members.length === 1) return this.single(members[0]);
    if (members.length === 2 && this.law.prior.mean === 0 && !this.scene.outline)
      return this.pair(members[0], members[1]);
    return freshStarts(this.scene, members, 5)
      .map((start) => this.climb(members, start, THOROUGH, -Infinity))
      .reduce(better);
  }

  /** Picks the most promising start on a few of the points, and climbs from that one only. */
  sketch(members: readonly number[]): CurveFit {
    if (members.length < 24) return this.climb(members, alongBackbone(this.scene, members), QUICK, -Infinity);
    const sample = thin(members, 20);
    this.fitter.load(sample, members.length);
    const { controls } = freshStarts(this.scene, sample, 3)
      .map((start) => this.fitter.climb(start, 1, 4))
      .reduce(better);
    return this.climb(members, controls, QUICK, -Infinity);
  }

  merge(a: Piece<CurveFit>, b: Piece<CurveFit>): CurveFit {
    if (a.size < b.size) return this.merge(b, a);
    if (a.size === 1 && this.law.prior.mean === 0) return this.pair(a.members()[0], b.members()[0]);
    if (a.size + b.size <= GROWTH * a.fit.fitted && (a.size > SETTLED || this.liesAside(a.fit, b.members()[0]))) {
      // An ellipse's ribs do not show that a dot lies beyond its ends, so each is taken to lengthen it.
      const near = a.fit.ellipse ? { ...a.fit, stretch: a.fit.stretch * (1 + b.size / a.size) ** 2 } : a.fit;
      return this.absorb(near, b.members());
    }
    const members = a.members().concat(b.members());
    const apart = a.fit.logMarginal + b.fit.logMarginal;
    return this.climb(members, this.startFrom(a.fit, b.members(), true), QUICK, apart);
  }

  refit(members: readonly number[], near: CurveFit, rival: number): CurveFit {
    if (members.length === 1) return this.single(members[0]);
    return this.climb(members, this.startFrom(near, members, false), CAREFUL, rival);
  }

  affinity(fit: CurveFit, point: number): number {
    const rib = this.rib(fit, point);
    const still = this.gain(fit, rib, 0);
    if (foot.t > 0 && foot.t < 1) return still;
    // Beyond an end, the axis may grow towards the point. A contour bends a little as it does.
    const ahead = Math.abs(overshoot());
    const aside = Math.sqrt(Math.max(0, rib * rib - ahead * ahead));
    if (!this.scene.outline) return Math.max(still, this.gain(fit, aside / 2, ahead));
    const width = Math.max(aside, this.law.meanRib(fit.size, fit.sum));
    const growth = ahead - Math.sqrt(width * width - aside * aside);
    return growth > 0 && rib > 0 ? Math.max(still, this.gain(fit, width, growth)) : still;
  }

  position(fit: CurveFit, point: number): number {
    this.rib(fit, point);
    return foot.t * Math.sqrt(fit.stretch) + overshoot();
  }

  describe({ controls, size, sum, squares }: CurveFit): Form {
    const nu = this.law.prior.nu + size;
    const variance = (this.law.scatter(size, sum, squares) / nu) * (1 + 1 / (this.law.prior.kappa + size));
    return {
      axis: controlPoints(controls),
      ribs: { mean: [this.law.meanRib(size, sum)], scale: Math.sqrt(variance), nu },
    };
  }

  private climb(members: readonly number[], start: Controls, effort: Effort, rival: number): CurveFit {
    const fit = this.climbSpline(members, start, effort, rival);
    if (this.law.penalty !== 'contour') return fit;
    const length = Math.sqrt(fit.stretch);
    if (this.law.breakCost(fit.size, length, length) > 0) {
      charge(fit, this.law.breakCost(fit.size, length, this.fitter.widestGap(fit.controls)));
    }
    return isLoop(fit) ? better(fit, this.asEllipse(fit, members)) : fit;
  }

  /**
   * Six control points miss a circle by a few thousandths of its radius, which is enough to cut a large one in two.
   * So a loop may have its ribs drawn to an ellipse.
   */
  private asEllipse(fit: CurveFit, members: readonly number[]): CurveFit {
    const ellipse = ellipticArc(members.map((point) => this.scene.points[point]));
    if (!ellipse) return fit;
    const spline = this.climbSpline(members, splineAlong(ellipse.path), CAREFUL, -Infinity);
    const { length, curvature, gap } = ellipse;
    const [stretch, bend] = [length ** 2, curvature * length ** 3];
    const broken = this.law.breakCost(fit.size, length, gap * length);
    return this.absorb({ ...spline, size: 0, sum: 0, squares: 0, stretch, bend, broken, ellipse }, members);
  }

  private climbSpline(members: readonly number[], start: Controls, effort: Effort, rival: number): CurveFit {
    const { fitter } = this;
    if (members.length <= effort.sample) {
      fitter.load(members);
      return fitter.climb(start, effort.tolerance, effort.steps, rival);
    }
    fitter.load(sampleFor(this.scene, members, start, effort.sample), members.length);
    const { controls, logMarginal } = fitter.climb(start, effort.tolerance, effort.steps, rival);
    // A fit that loses by more than the sample's own error is not worth more steps.
    const promising = members.length > SETTLED && logMarginal > rival - members.length / 3;
    fitter.load(members);
    return fitter.climb(controls, effort.tolerance, promising ? effort.fullSteps : 0, rival);
  }

  /** Whether a dot is so far to one side of a contour that bending towards it would hardly help. */
  private liesAside(fit: CurveFit, point: number): boolean {
    return !this.scene.outline && this.affinity(fit, point) < -10;
  }

  private startFrom(near: CurveFit, points: readonly number[], whole: boolean): Controls {
    return stretched(this.scene, points, near.controls, this.law.meanRib(near.size, near.sum), whole);
  }

  /** One point has an axis of no length, with a rib of the expected length. */
  private single(point: number): CurveFit {
    const rib = this.scene.outline ? this.law.prior.mean : Math.max(0, this.law.prior.mean);
    const [x, y] = inset(this.scene, point, rib);
    const centre = this.scene.outline ? x : x + rib;
    return curveFit(
      this.law,
      [centre, y, centre, y, centre, y, centre, y, centre, y, centre, y],
      1,
      rib,
      rib * rib,
      0,
      0,
    );
  }

  /** Two points have a straight axis between them. A contour's stops a little short of each. */
  private pair(i: number, j: number): CurveFit {
    const { law } = this;
    const a = this.scene.points[i];
    const b = this.scene.points[j];
    const gap = distance(a, b);
    const rib = this.scene.outline ? 0 : law.shortfall(gap);
    const controls = blankControls();
    for (let m = 0; m < CONTROLS; m++) {
      const share = gap && (rib + GREVILLE[m] * (gap - 2 * rib)) / gap;
      controls[2 * m] = a[0] + share * (b[0] - a[0]);
      controls[2 * m + 1] = a[1] + share * (b[1] - a[1]);
    }
    return curveFit(law, controls, 2, 2 * rib, 2 * rib * rib, (gap - 2 * rib) ** 2, 0);
  }

  /** Adds some points' ribs, and leaves the axis as it is. */
  private absorb(fit: CurveFit, points: readonly number[]): CurveFit {
    let { sum, squares } = fit;
    for (const point of points) {
      const rib = this.rib(fit, point);
      sum += rib;
      squares += rib * rib;
    }
    const grown = curveFit(this.law, fit.controls, fit.size + points.length, sum, squares, fit.stretch, fit.bend);
    grown.fitted = fit.fitted;
    grown.ellipse = fit.ellipse;
    charge(grown, fit.broken);
    return grown;
  }

  /** What one more rib adds to the log marginal, if the axis also grows by so much. */
  private gain(
    { logMarginal, size, sum, squares, stretch, bend, broken }: CurveFit,
    rib: number,
    growth: number,
  ): number {
    const scatter = this.law.scatter(size + 1, sum + rib, squares + rib * rib);
    return this.law.logMarginal(size + 1, scatter, (Math.sqrt(stretch) + growth) ** 2, bend) - broken - logMarginal;
  }

  /** A point's rib. It leaves the rib's `foot` to be read. */
  private rib(fit: CurveFit, point: number): number {
    const { points, outline } = this.scene;
    loadCurve(fit.controls);
    findFoot(points[point][0], points[point][1]);
    if (fit.ellipse) return fit.ellipse.rib(points[point]);
    const length = Math.sqrt(foot.x ** 2 + foot.y ** 2);
    return outline && foot.x * outline.normals[point][0] + foot.y * outline.normals[point][1] < 0 ? -length : length;
  }
}

/** How far the last point lay ahead of its foot, along the axis. An axis of no length can grow in any direction. */
function overshoot(): number {
  const speed = Math.sqrt(foot.vx ** 2 + foot.vy ** 2);
  return speed > 1e-6 ? (foot.x * foot.vx + foot.y * foot.vy) / speed : Math.sqrt(foot.x ** 2 + foot.y ** 2);
}
