import { between, distance, type Point, range } from '../geometry.ts';
import { type Silhouette, turning } from './silhouette.ts';
import { type Disc, skew } from './skeleton.ts';

/** The terms of a part's log prior, each of which has a learned weight. docs/parts.md says what they measure. */
export const CUES = [
  // Of a cut alone, summed over the part's cuts.
  'weakerNotch',
  'strongerNotch',
  'weakerBay',
  'neck',
  'flare',
  'continuation',
  'balance',
  'noise',
  'closure',
  'skew',
  // Of a cut as this part sees it, summed likewise.
  'sharedNotch',
  'crowding',
  'misfit',
  // Of the part, closed by its cuts.
  'widestCut',
  'openness',
  'protrusion',
  'size',
  'fineDents',
  'coarseDents',
  'deepestDent',
] as const;

/** How far along the outline each scale looks, in model units. */
const FINE = 0.12;
const MEDIUM = 0.3;
const COARSE = 0.7;
/** Cuts whose ends are about this near along the outline compete for one concavity. */
const NEAR = 0.5;

const positive = (value: number): number => Math.max(0, value);
const saturated = (angle: number): number => Math.tanh(2 * angle);

/** A run of a part's points, as the corners at its ends. */
interface Arc {
  from: number;
  to: number;
}

/** Measures the cues of any part of one silhouette. */
export class Cues {
  private readonly fine: number[];
  private readonly medium: number[];
  private readonly coarse: number[];
  /** The median turning that shows at the fine scale and not at the medium one. */
  private readonly roughness: number;
  private readonly cuts = new Map<number, number[]>();

  constructor(
    private readonly silhouette: Silhouette,
    private readonly discs: Disc[],
  ) {
    const corners = range(silhouette.count);
    [this.fine, this.medium, this.coarse] = [FINE, MEDIUM, COARSE].map((reach) =>
      corners.map((corner) => silhouette.concavity(corner, reach)),
    );
    const wiggles = corners.map((i) => Math.abs(this.fine[i] - (this.medium[i] * FINE) / MEDIUM));
    this.roughness = wiggles.sort((a, b) => a - b)[wiggles.length >> 1];
  }

  /** The values of `CUES`, for ascending points. Each gap between them is a cut. */
  ofPart(members: readonly number[]): number[] {
    const { silhouette, medium } = this;
    const arcs = arcsOf(members, silhouette.count);
    const width = 2 * members.reduce((widest, i) => Math.max(widest, this.discs[i].radius), 1e-3);
    const values = CUES.map(() => 0);
    let [area, outer, inner, widest] = [silhouette.area, arcs.length ? 0 : silhouette.perimeter, 0, 0];
    arcs.forEach((arc, k) => {
      const next = arcs[(k + 1) % arcs.length];
      const length = distance(silhouette.corners[arc.to], silhouette.corners[next.from]);
      const run = silhouette.lengthBetween(arc.from, arc.to);
      const before = Math.exp(-run / NEAR);
      const after = Math.exp(-silhouette.lengthBetween(next.from, next.to) / NEAR);
      const alone = this.ofCut(arc.to, next.from);
      for (let i = 0; i < alone.length; i++) values[i] += alone[i];
      values[alone.length] += before * positive(medium[arc.to]) + after * positive(medium[next.from]);
      values[alone.length + 1] += (before + after) * length;
      values[alone.length + 2] += Math.log(1e-3 + (2 * length) / width) ** 2;
      area -= silhouette.areaBetween(arc.to, next.from);
      outer += run;
      inner += length;
      widest = Math.max(widest, length);
    });
    const border = this.border(members);
    const spacing = (outer + inner) / border.length;
    const coarse = dents(border, COARSE / spacing);
    const ofWhole = [
      Math.min(3, widest / width),
      inner / (outer + inner),
      Number(arcs.length === 1),
      Math.log(Math.max(area / silhouette.area, 3e-4)),
      dents(border, 0.25 / spacing).total,
      coarse.total,
      coarse.deepest,
    ];
    values.splice(-ofWhole.length, ofWhole.length, ...ofWhole);
    return values;
  }

  /** The first of `CUES`, for a cut by which a part leaves the outline at corner `a` and rejoins it at `b`. */
  private ofCut(a: number, b: number): number[] {
    const { silhouette, fine, coarse } = this;
    const key = a * silhouette.count + b;
    const known = this.cuts.get(key);
    if (known) return known;

    const length = distance(silhouette.corners[a], silhouette.corners[b]) + 1e-3;
    const near = [this.turns(a, b, 0.25), this.turns(b, a, 0.25)];
    const far = [this.turns(a, b, 0.7 * length), this.turns(b, a, 0.7 * length)];
    const share = silhouette.areaBetween(a, b) / silhouette.area;
    const smaller = share < 0.5 ? silhouette.lengthBetween(a, b) : silhouette.lengthBetween(b, a);
    const closure = this.turns(a, b, 0.35);
    const values = [
      saturated(Math.min(fine[a], fine[b])),
      Math.max(fine[a], fine[b]),
      saturated(Math.min(coarse[a], coarse[b])),
      Math.log((2 * Math.min(this.widestBetween(a, b), this.widestBetween(b, a))) / length),
      Math.PI - Math.max(...near.map(([leaving, joining]) => leaving + joining)),
      Math.min(...far.map(([leaving, joining]) => Math.abs(leaving) + Math.abs(joining))),
      Math.log(Math.max(1e-4, Math.min(share, 1 - share))),
      this.roughness * Math.exp(-smaller),
      Math.cos(closure[0]) + Math.cos(closure[1]),
      skew(silhouette.corners, a, b),
    ];
    this.cuts.set(key, values);
    return values;
  }

  /** How far a part's border turns as it leaves the outline at `a`, and as it rejoins it at `b`. */
  private turns(a: number, b: number, reach: number): [number, number] {
    const { silhouette } = this;
    const [leaves, joins] = [silhouette.corners[a], silhouette.corners[b]];
    // A border that doubles back has turned to the left, whichever way rounding puts it.
    const leftwards = (angle: number): number => (angle < -2.6 ? angle + 2 * Math.PI : angle);
    return [
      leftwards(turning(silhouette.beyond(a, -reach), leaves, joins)),
      leftwards(turning(leaves, joins, silhouette.beyond(b, reach))),
    ];
  }

  private widestBetween(from: number, to: number): number {
    let radius = 1e-3;
    for (let i = from; i !== to; i = (i + 1) % this.discs.length) radius = Math.max(radius, this.discs[i].radius);
    return radius;
  }

  /** The part as a polygon, with points along its cuts as dense as those of the outline. */
  private border(members: readonly number[]): Point[] {
    const { corners, count, perimeter } = this.silhouette;
    const border: Point[] = [];
    for (let k = 0; k < members.length; k++) {
      border.push(corners[members[k]]);
      const leaves = corners[(members[k] + 1) % count];
      const joins = corners[members[(k + 1) % members.length]];
      if (leaves === joins) continue;
      const steps = Math.max(1, Math.round((distance(leaves, joins) * count) / perimeter));
      for (let step = 0; step < steps; step++) border.push(between(leaves, joins, step / steps));
    }
    return border;
  }
}

/** The runs among ascending points of a ring. The whole ring has none. */
function arcsOf(members: readonly number[], count: number): Arc[] {
  const starts: number[] = [];
  const ends: number[] = [];
  for (let k = 0; k < members.length; k++) {
    const after = (members[k] + 1) % count;
    const next = members[(k + 1) % members.length];
    if (after === next) continue;
    ends.push(after);
    starts.push(next);
  }
  return ends.map((to, k) => ({ from: starts.at(k - 1) as number, to }));
}

/** The concavities of a polygon, each as 1 − cos of its angle seen from about `steps` points on either side. */
function dents(ring: Point[], steps: number): { total: number; deepest: number } {
  const count = ring.length;
  const reach = Math.max(1, Math.min(Math.round(steps), count >> 2));
  let total = 0;
  let deepest = 0;
  for (let i = 0; i < count; i++) {
    const before = ring[i < reach ? i - reach + count : i - reach];
    const after = ring[i + reach < count ? i + reach : i + reach - count];
    const ux = ring[i][0] - before[0];
    const uy = ring[i][1] - before[1];
    const vx = after[0] - ring[i][0];
    const vy = after[1] - ring[i][1];
    if (ux * vy >= uy * vx) continue;
    const dent = positive(1 - (ux * vx + uy * vy) / Math.sqrt((ux * ux + uy * uy) * (vx * vx + vy * vy)));
    total += dent / reach;
    deepest = Math.max(deepest, dent);
  }
  return { total: Math.sqrt(total), deepest };
}
