import { distance } from '../geometry.ts';
import type { Scene } from '../object.ts';
import { type CurveFit, curveFit } from './curve-fit.ts';
import { curvature, findFoot, foot, loadCurve } from './foot.ts';
import type { CurveLaw } from './law.ts';
import { BASIS, BEND, blankControls, CONTROLS, type Controls, curveAt, energy, SPANS, STRETCH } from './spline.ts';

/** The unknowns are the 12 control coordinates and the mean rib. */
const MEAN = 2 * CONTROLS;
const UNKNOWNS = MEAN + 1;
/** Numbers kept for each point: x, y and its outward normal; and for its rib: t, length and direction. */
const FIELDS = 4;
const NUDGE = 1e-6;
/** A step is not worth taking if it promises less than this share of what the fit lacks to match its rival. */
const INDIFFERENCE = 0.12;

const matrix = new Float64Array(UNKNOWNS * UNKNOWNS);
const gradient = new Float64Array(UNKNOWNS);
const factor = new Float64Array(UNKNOWNS * UNKNOWNS);
const step = new Float64Array(UNKNOWNS);
const weights = new Float64Array(4);

/** Finds the axis that maximises Equation 17, by Levenberg-Marquardt. It works on one set of points at a time. */
export class AxisFitter {
  private readonly points: Float64Array;
  private readonly ribs: Float64Array;
  private readonly places: Float64Array;
  private count = 0;
  private size = 0;

  constructor(
    private readonly scene: Scene,
    private readonly law: CurveLaw,
  ) {
    this.points = new Float64Array(FIELDS * scene.points.length);
    this.places = new Float64Array(scene.points.length);
    this.ribs = new Float64Array(FIELDS * scene.points.length);
  }

  /** Chooses the points to fit. They may be a sample that stands for `size` points. */
  load(members: readonly number[], size = members.length): void {
    const { points, outline } = this.scene;
    this.count = members.length;
    this.size = size;
    for (let i = 0; i < members.length; i++) {
      this.points[FIELDS * i] = points[members[i]][0];
      this.points[FIELDS * i + 1] = points[members[i]][1];
      if (!outline) continue;
      this.points[FIELDS * i + 2] = outline.normals[members[i]][0];
      this.points[FIELDS * i + 3] = outline.normals[members[i]][1];
    }
  }

  /** Draws each point's rib to this axis, and scores them. */
  private evaluate(controls: Controls): CurveFit {
    const { points, ribs, law, size } = this;
    loadCurve(controls);
    let sum = 0;
    let squares = 0;
    for (let at = 0; at < FIELDS * this.count; at += FIELDS) {
      findFoot(points[at], points[at + 1]);
      const square = foot.x * foot.x + foot.y * foot.y;
      const length = foot.x * points[at + 2] + foot.y * points[at + 3] < 0 ? -Math.sqrt(square) : Math.sqrt(square);
      // A very short rib's own direction is noise, so the axis's normal is taken.
      const across = square < 1e-6 && foot.t > 0 && foot.t < 1;
      const x = across ? foot.vy : foot.x;
      const y = across ? -foot.vx : foot.y;
      const scale = ((x * foot.x + y * foot.y) * length < 0 ? -1 : 1) / (Math.sqrt(x * x + y * y) + 1e-30);
      ribs[at] = foot.t;
      ribs[at + 1] = length;
      ribs[at + 2] = x * scale;
      ribs[at + 3] = y * scale;
      sum += length;
      squares += square;
    }
    const share = size / this.count;
    const stretch = energy(STRETCH, controls);
    let bend = energy(BEND, controls);
    // A spline can turn a sharp corner at little cost in F2 by slowing down. The default contour is charged in full.
    if (law.penalty === 'contour') bend = Math.max(bend, curvature() * stretch * Math.sqrt(stretch));
    return curveFit(law, controls, size, share * sum, share * squares, stretch, bend);
  }

  /**
   * Climbs from an axis until a step promises less than `tolerance` nats, or `steps` have been tried. A fit that
   * stays far below `rival` is of little interest, and stops sooner.
   */
  climb(start: Controls, tolerance: number, steps: number, rival = -Infinity): CurveFit {
    let best = this.evaluate(start);
    let damping = 0.3;
    let moved = true;
    for (let tried = 0; tried < steps; tried++) {
      if (moved) this.linearise(best);
      if (!(solve(damping) > Math.max(tolerance, INDIFFERENCE * (rival - best.logMarginal)))) break;
      const controls = blankControls();
      for (let i = 0; i < MEAN; i++) controls[i] = best.controls[i] + step[i];
      const next = this.evaluate(controls);
      moved = next.logMarginal > best.logMarginal;
      if (moved) best = next;
      damping = moved ? damping * 0.3 : damping * 8 + 0.5;
    }
    return best;
  }

  /** The length of the widest stretch of an axis from which none of the ribs last drawn sprouts. */
  widestGap(controls: Controls): number {
    const { ribs, count } = this;
    const places = this.places.subarray(0, count);
    for (let i = 0; i < count; i++) places[i] = ribs[FIELDS * i];
    places.sort();
    let end = 1;
    for (let i = 2; i < count; i++) if (places[i] - places[i - 1] > places[end] - places[end - 1]) end = i;
    const middle = curveAt(controls, (places[end - 1] + places[end]) / 2);
    return distance(curveAt(controls, places[end - 1]), middle) + distance(middle, curveAt(controls, places[end]));
  }

  /** Fills in Gauss-Newton's equations (lower triangle) from the ribs last drawn. */
  private linearise({ controls, size, sum, squares, stretch, bend }: CurveFit): void {
    const { law, ribs, points } = this;
    const scatter = law.scatter(size, sum, squares);
    const mean = law.meanRib(size, sum);
    const cost = law.cost(size, scatter, stretch, bend);
    const perScatter = (law.cost(size, scatter * (1 + NUDGE), stretch, bend) - cost) / (scatter * NUDGE);
    const perStretch =
      (law.cost(size, scatter, stretch + NUDGE * (1 + stretch), bend) - cost) / (NUDGE * (1 + stretch));
    const perBend = law.cost(size, scatter, stretch, bend + 1) - cost;
    const weight = (perScatter * size) / this.count;

    for (let i = 0; i < CONTROLS; i++) {
      let pullX = 0;
      let pullY = 0;
      for (let j = 0; j < CONTROLS; j++) {
        const bending = perBend * BEND[i * CONTROLS + j];
        const stiffness = bending + perStretch * STRETCH[i * CONTROLS + j];
        pullX -= stiffness * controls[2 * j];
        pullY -= stiffness * controls[2 * j + 1];
        if (j > i) continue;
        const at = 2 * i * UNKNOWNS + 2 * j;
        matrix[at] = matrix[at + UNKNOWNS + 1] = perStretch > 0 ? stiffness : bending;
        matrix[at + 1] = matrix[at + UNKNOWNS] = 0;
      }
      gradient[2 * i] = pullX;
      gradient[2 * i + 1] = pullY;
      matrix[MEAN * UNKNOWNS + 2 * i] = matrix[MEAN * UNKNOWNS + 2 * i + 1] = 0;
    }
    matrix[MEAN * UNKNOWNS + MEAN] = perScatter * (size + law.prior.kappa);

    // Nothing but its outermost points holds a contour's ends, so each end is tied to one of them.
    let first = -1;
    let last = -1;
    if (!this.scene.outline && law.prior.mean === 0) {
      first = last = 0;
      for (let at = FIELDS; at < FIELDS * this.count; at += FIELDS) {
        if (ribs[at] < ribs[first]) first = at;
        if (ribs[at] >= ribs[last]) last = at;
      }
    }

    for (let at = 0; at < FIELDS * this.count; at += FIELDS) {
      const t = ribs[at];
      const ux = ribs[at + 2];
      const uy = ribs[at + 3];
      const excess = ribs[at + 1] - mean;
      if ((at === first && t > 0) || (at === last && t < 1)) {
        const end = at === first && t > 0 ? 0 : MEAN - 2;
        for (let k = 0; k < 2; k++) {
          matrix[(end + k) * (UNKNOWNS + 1)] += weight;
          gradient[end + k] += weight * (points[at + k] - controls[end + k]);
        }
        continue;
      }
      // A rib from an end also lengthens when the end moves across it.
      const lengthening = first < 0 ? Math.max(0, Math.min(1, excess / (ribs[at + 1] || 1))) : 1;
      const sideways = t === 0 || t === 1 ? lengthening : 0;
      const xx = weight * (ux * ux + sideways * (1 - ux * ux));
      const xy = weight * ux * uy * (1 - sideways);
      const yy = weight * (uy * uy + sideways * (1 - uy * uy));
      const span = Math.min(SPANS - 1, (SPANS * t) | 0);
      const u = SPANS * t - span;
      for (let m = 0; m < 4; m++) {
        const cubic = 16 * span + 4 * m;
        const b = BASIS[cubic] + u * (BASIS[cubic + 1] + u * (BASIS[cubic + 2] + u * BASIS[cubic + 3]));
        const row = 2 * (span + m);
        weights[m] = b;
        gradient[row] += weight * b * ux * excess;
        gradient[row + 1] += weight * b * uy * excess;
        matrix[MEAN * UNKNOWNS + row] += weight * b * ux;
        matrix[MEAN * UNKNOWNS + row + 1] += weight * b * uy;
        for (let k = 0; k <= m; k++) {
          const both = b * weights[k];
          const cell = row * UNKNOWNS + 2 * (span + k);
          matrix[cell] += both * xx;
          matrix[cell + 1] += both * xy;
          matrix[cell + UNKNOWNS] += both * xy;
          matrix[cell + UNKNOWNS + 1] += both * yy;
        }
      }
    }
  }
}

/** A control point shares spans with the three before it, and the mean rib bears on them all. */
const bandStart = (row: number): number => (row === MEAN ? 0 : Math.max(0, (row & ~1) - 6));

/** Solves the damped equations into `step` by a banded Cholesky factorisation, and returns the gain it promises. */
function solve(damping: number): number {
  let gain = 0;
  for (let i = 0; i < UNKNOWNS; i++) {
    const from = bandStart(i);
    const row = i * UNKNOWNS;
    let diagonal = matrix[row + i] + damping;
    let rest = gradient[i];
    for (let j = from; j < i; j++) {
      let value = matrix[row + j];
      for (let k = from; k < j; k++) value -= factor[row + k] * factor[j * UNKNOWNS + k];
      value *= factor[j * UNKNOWNS + j];
      factor[row + j] = value;
      diagonal -= value * value;
      rest -= value * step[j];
    }
    factor[row + i] = 1 / Math.sqrt(diagonal);
    step[i] = rest * factor[row + i];
    gain += step[i] * step[i];
  }
  for (let i = MEAN; i >= 0; i--) {
    step[i] *= factor[i * UNKNOWNS + i];
    for (let j = bandStart(i); j < i; j++) step[j] -= factor[i * UNKNOWNS + j] * step[i];
  }
  return gain;
}
