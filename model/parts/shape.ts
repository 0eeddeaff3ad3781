import { CurveLaw, type CurvePrior } from '../curve/law.ts';
import { BEND, energy, STRETCH } from '../curve/spline.ts';
import type { Point } from '../geometry.ts';
import type { Scene } from '../object.ts';
import { CUES, Cues, isSpeck } from './cues.ts';
import { fitLimb, type Limb } from './limb.ts';
import { withoutBulges } from './occlusion.ts';
import { withoutTexture } from './silhouette.ts';
import { type Chord, type Disc, Skeleton } from './skeleton.ts';

/** A part adds a weighted sum of these to the log joint. The first weight is log α, and the last tempers the ribs. */
export const TERMS = ['part', ...CUES, 'length', 'taper', 'ribs'] as const;
export const RIBS = TERMS.length - 1;

/** The ribs' prior is on their errors from the limb's own widths, so its mean is held at 0. */
export const PRIOR: CurvePrior = { mean: 0, kappa: 1e4, variance: 0.003, nu: 10, length: 0.16, bending: 0.05 };

/** The weights were learned on outlines of this many points. */
export const SAMPLES = 200;

/** The outline is smoothed over this many of the ribs' expected errors, √σ0. */
const BLUR = 0.73;

/** Some ascending points, and the ways to cut them in two. */
export interface Region {
  members: number[];
  chords: Chord[];
  /** For each chord, how cutting there changes each of the `TERMS`. */
  changes: number[][];
}

export function divide(members: readonly number[], { from, to }: Chord): [number[], number[]] {
  const sides: [number[], number[]] = [[], []];
  for (const i of members) sides[i >= from && i < to ? 0 : 1].push(i);
  return sides;
}

/** Everything about one outline that does not depend on the learned weights. */
export class Shape {
  readonly points: Point[];
  readonly law: CurveLaw;
  private readonly chords: Chord[];
  private readonly discs: Disc[];
  private readonly cues: Cues;
  private readonly regions = new Map<string, Region>();

  constructor(scene: Scene, prior: CurvePrior = PRIOR) {
    const silhouette = withoutTexture(scene, BLUR * Math.sqrt(prior.variance));
    const { chords, discs } = new Skeleton(silhouette.corners);
    this.points = scene.points;
    this.law = new CurveLaw(prior, 'squared');
    this.discs = withoutBulges(discs, scene.points, scene.outline?.next ?? []);
    this.cues = new Cues(silhouette, this.discs);
    this.chords = chords.filter(({ from, to }) => this.cues.isFounded(from, to));
  }

  /** The limb of some ascending points, and the values of their `TERMS`. */
  measure(members: readonly number[]): { limb: Limb; terms: number[] } {
    const limb = fitLimb(this.points, this.discs, members);
    const scatter = this.law.scatter(members.length, limb.sum, limb.squares);
    const [stretch, taper] = [energy(STRETCH, limb.axis), energy(STRETCH, limb.widths)];
    const bend = energy(BEND, limb.axis) + energy(BEND, limb.widths);
    // Neighbouring ribs are far from independent, so an outline is worth the same however densely it is sampled.
    const ribs = this.law.logMarginal(members.length, scatter, stretch + taper, bend) / this.points.length;
    return { limb, terms: [1, ...this.cues.ofPart(members), Math.sqrt(stretch), Math.sqrt(taper), ribs] };
  }

  region(members: number[]): Region {
    const key = members.join();
    const known = this.regions.get(key);
    if (known) return known;
    const region: Region = { members, chords: [], changes: [] };
    const whole = this.measure(members).terms;
    for (const chord of this.chords) {
      const sides = divide(members, chord);
      if (sides.some((side) => isSpeck(side.length, this.points.length))) continue;
      const [a, b] = sides.map((side) => this.measure(side).terms);
      region.chords.push(chord);
      region.changes.push(whole.map((term, k) => a[k] + b[k] - term));
    }
    this.regions.set(key, region);
    return region;
  }
}
