import { between, distance, type Point, range } from '../geometry.ts';
import { COARSE, FINE, MEDIUM, type Silhouette, turning } from './silhouette.ts';
import { type Disc, skew } from './skeleton.ts';

/** Cues of a cut alone. A part sums them over its cuts, so each cut counts from both of its sides. */
const OF_CUT = [
  'weakerNotch',
  'strongerNotch',
  'weakerBay',
  'neck',
  'continuation',
  'balance',
  'shallowness',
  'noise',
  'unfounded',
  'skew',
] as const;
/** Cues of a part, closed by its cuts. */
const OF_PART = [
  'sharedNotch',
  'fineDents',
  'coarseDents',
  'widestCut',
  'protrusion',
  'slenderness',
  'size',
  'sizeByCuts',
  'speck',
] as const;
/** The terms of a part's log prior, each of which has a weight. docs/parts.md says what they measure. */
export const CUES = [...OF_CUT, ...OF_PART];

/** Cuts whose ends are about this near along the outline compete for one concavity. */
const NEAR = 0.5;
/** No noise is taken to make a deeper concavity than this, at the coarse scale. */
const NOISIEST = 0.18;
/** Keeps the logs of lengths and areas finite. */
const TINY = 1e-3;

/** Less than 2% of an outline, or a single point, is too little to be a part. */
export const isSpeck = (size: number, count: number): boolean => size < Math.max(2, 0.02 * count);

const positive = (value: number): number => Math.max(0, value);
const saturated = (angle: number): number => Math.tanh(2 * angle);

/** Measures the cues of any part of one silhouette. */
export class Cues {
  /** The concavity of each corner, at the three scales. */
  private readonly fine: number[];
  private readonly medium: number[];
  private readonly coarse: number[];
  /** Whether any concavity stands out from the noise, and not only by chance among many. */
  private readonly indented: boolean;
  private readonly cuts = new Map<number, number[]>();

  constructor(
    private readonly silhouette: Silhouette,
    private readonly discs: Disc[],
  ) {
    const corners = range(silhouette.count);
    [this.fine, this.medium, this.coarse] = [FINE, MEDIUM, COARSE].map((reach) =>
      corners.map((corner) => silhouette.concavity(corner, reach)),
    );
    // Between few vertices, noise shows only at the coarser scales.
    const noise = Math.max(silhouette.roughness, silhouette.wiggle(MEDIUM, COARSE));
    this.indented = Math.max(...this.coarse) > Math.min(NOISIEST, 0.03 + 2 * noise);
  }

  /** The values of `CUES` for some ascending points. Each gap between them is a cut. */
  ofPart(members: readonly number[]): number[] {
    const { silhouette, medium } = this;
    const gaps = gapsIn(members, silhouette.count);
    const ofCuts = OF_CUT.map(() => 0);
    let [area, outer] = [silhouette.area, silhouette.perimeter];
    let [inner, widestCut, sharedNotch] = [0, 0, 0];
    gaps.forEach(({ leaves, joins }, k) => {
      const values = this.ofCut(leaves, joins);
      for (let i = 0; i < values.length; i++) ofCuts[i] += values[i];
      const length = distance(silhouette.corners[leaves], silhouette.corners[joins]);
      area -= silhouette.areaBetween(leaves, joins);
      outer -= silhouette.lengthBetween(leaves, joins);
      inner += length;
      widestCut = Math.max(widestCut, length);
      const next = gaps[(k + 1) % gaps.length].leaves;
      const nearness = Math.exp(-silhouette.lengthBetween(joins, next) / NEAR);
      sharedNotch += nearness * (positive(medium[joins]) + positive(medium[next]));
    });

    const width = 2 * members.reduce((widest, i) => Math.max(widest, this.discs[i].radius), TINY);
    const size = Math.sqrt(positive(outer) / silhouette.perimeter);
    const border = this.border(members);
    const spacing = (outer + inner) / border.length;
    const ofPart: Record<(typeof OF_PART)[number], number> = {
      sharedNotch,
      fineDents: dents(border, MEDIUM / spacing),
      coarseDents: dents(border, COARSE / spacing),
      widestCut: Math.min(3, widestCut / width),
      protrusion: Number(gaps.length === 1),
      slenderness: Math.log(((outer + inner) ** 2 + TINY) / (4 * Math.PI * Math.max(area, TINY))),
      size,
      sizeByCuts: size * gaps.length,
      speck: Number(isSpeck(members.length, silhouette.count)),
    };
    return ofCuts.concat(OF_PART.map((cue) => ofPart[cue]));
  }

  /** Whether a cut ends in a concavity, and takes off a stretch of outline, that are both too large to be noise. */
  isFounded(a: number, b: number): boolean {
    const { medium, coarse } = this;
    // An outline seems rougher than this only through real detail.
    const noise = Math.min(this.silhouette.roughness, 0.18);
    const notch = Math.max(medium[a], medium[b], coarse[a], coarse[b]);
    return this.indented && notch > 0.03 + 2.2 * noise && this.shorterArc(a, b) > 5 * noise;
  }

  private shorterArc(a: number, b: number): number {
    return Math.min(this.silhouette.lengthBetween(a, b), this.silhouette.lengthBetween(b, a));
  }

  /** The values of `OF_CUT` for the cut between two corners. */
  private ofCut(a: number, b: number): number[] {
    const { silhouette, fine, coarse } = this;
    const key = Math.min(a, b) * silhouette.count + Math.max(a, b);
    const known = this.cuts.get(key);
    if (known) return known;

    const length = distance(silhouette.corners[a], silhouette.corners[b]) + TINY;
    const share = silhouette.areaBetween(a, b) / silhouette.area;
    const balance = Math.max(TINY, Math.min(share, 1 - share));
    const ofCut: Record<(typeof OF_CUT)[number], number> = {
      weakerNotch: saturated(Math.min(fine[a], fine[b])),
      strongerNotch: Math.max(fine[a], fine[b]),
      weakerBay: saturated(Math.min(coarse[a], coarse[b])),
      neck: Math.log((2 * Math.min(this.widestBetween(a, b), this.widestBetween(b, a))) / length),
      continuation: Math.min(this.detour(a, b, 0.7 * length), this.detour(b, a, 0.7 * length)),
      balance: Math.log(balance),
      shallowness: Math.exp((-12 * balance * silhouette.area) / length),
      noise: silhouette.roughness * Math.exp(-this.shorterArc(a, b)),
      unfounded: Number(!this.isFounded(a, b)),
      skew: skew(silhouette.corners, a, b),
    };
    const values = OF_CUT.map((cue) => ofCut[cue]);
    this.cuts.set(key, values);
    return values;
  }

  /** How much a border turns to leave the outline at one corner and rejoin it at another. */
  private detour(leaves: number, joins: number, reach: number): number {
    const { silhouette } = this;
    const [a, b] = [silhouette.corners[leaves], silhouette.corners[joins]];
    return (
      Math.abs(turning(silhouette.beyond(leaves, -reach), a, b)) +
      Math.abs(turning(a, b, silhouette.beyond(joins, reach)))
    );
  }

  private widestBetween(from: number, to: number): number {
    let radius = TINY;
    for (let i = from; i !== to; i = (i + 1) % this.discs.length) radius = Math.max(radius, this.discs[i].radius);
    return radius;
  }

  /** The part as a polygon, with points along its cuts as dense as those of the outline. */
  private border(members: readonly number[]): Point[] {
    const { corners, count, perimeter } = this.silhouette;
    const border: Point[] = [];
    for (let k = 0; k < members.length; k++) {
      border.push(corners[members[k]]);
      const leaves = corners[members[k] + 1 < count ? members[k] + 1 : 0];
      const joins = corners[members[k + 1 < members.length ? k + 1 : 0]];
      if (leaves === joins) continue;
      const steps = Math.max(1, Math.round((distance(leaves, joins) * count) / perimeter));
      for (let step = 0; step < steps; step++) border.push(between(leaves, joins, step / steps));
    }
    return border;
  }
}

/** The corners at which some ascending points of a ring leave it and join it again. */
function gapsIn(members: readonly number[], count: number): { leaves: number; joins: number }[] {
  const gaps = [];
  for (let k = 0; k < members.length; k++) {
    const leaves = members[k] + 1 < count ? members[k] + 1 : 0;
    const joins = members[k + 1 < members.length ? k + 1 : 0];
    if (leaves !== joins) gaps.push({ leaves, joins });
  }
  return gaps;
}

/** The root of the sum of a polygon's concavities, each 1 − cos of its angle seen from `steps` points either side. */
function dents(ring: Point[], steps: number): number {
  const count = ring.length;
  const reach = Math.max(1, Math.min(Math.round(steps) || 1, count >> 2));
  let total = 0;
  for (let i = 0; i < count; i++) {
    const before = ring[i < reach ? i - reach + count : i - reach];
    const after = ring[i + reach < count ? i + reach : i + reach - count];
    const ux = ring[i][0] - before[0];
    const uy = ring[i][1] - before[1];
    const vx = after[0] - ring[i][0];
    const vy = after[1] - ring[i][1];
    if (ux * vy < uy * vx) total += 1 - (ux * vx + uy * vy) / Math.sqrt((ux * ux + uy * uy) * (vx * vx + vy * vy));
  }
  return Math.sqrt(positive(total) / reach);
}
