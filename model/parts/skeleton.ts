import { distance, type Point, turn } from '../geometry.ts';

/** Joins two corners of a silhouette, `from` < `to`. It parts the points `from` to `to` − 1 from the rest. */
export interface Chord {
  from: number;
  to: number;
}

/** A circle through the corners of a triangle, which stands for a largest circle inside the shape. */
export interface Disc {
  centre: Point;
  radius: number;
  corners: number[];
  index: number;
  /** The distance along the skeleton to each disc, by its index. */
  ways: Float64Array;
}

/**
 * The Delaunay triangulation of a polygon's inside. Its chords never cross, so any set of them divides the shape, and
 * its triangles' circles form a tree that follows the medial axis.
 */
export class Skeleton {
  readonly chords: Chord[] = [];
  /** For each edge of the polygon, its triangle's disc. */
  readonly discs: Disc[] = [];
  private readonly made: Disc[] = [];
  private readonly ways: Float64Array;

  constructor(private readonly corners: Point[]) {
    this.ways = new Float64Array(corners.length ** 2);
    this.discs[corners.length - 1] = this.fill({ from: 0, to: corners.length - 1 });
  }

  /** Triangulates what a chord closes off. Triangulating the bare corners could lose the edges of a narrow shape. */
  private fill({ from, to }: Chord, parent?: Disc): Disc {
    const { corners, made } = this;
    const [a, b] = [corners[from], corners[to]];
    const { apex, cotangent = 0 } = widestView(corners, from, to);
    const centre: Point = [
      (a[0] + b[0] + cotangent * (b[1] - a[1])) / 2,
      (a[1] + b[1] - cotangent * (b[0] - a[0])) / 2,
    ];
    const index = made.length;
    const ways = this.ways.subarray(index * corners.length, (index + 1) * corners.length);
    if (parent) {
      const step = distance(centre, parent.centre);
      for (const other of made) ways[other.index] = other.ways[index] = step + parent.ways[other.index];
    }
    const disc = { centre, radius: distance(centre, a), corners: [from, apex, to], index, ways };
    made.push(disc);
    for (const side of [
      { from, to: apex },
      { from: apex, to },
    ]) {
      if (side.to === side.from + 1) this.discs[side.from] = disc;
      else {
        this.chords.push(side);
        this.fill(side, disc);
      }
    }
    return disc;
  }
}

/**
 * Of the corners between two others, the one that sees their chord under the widest angle, if any faces it. `margin`
 * corners at each end are passed over.
 */
function widestView(corners: Point[], from: number, to: number, margin = 0): { apex: number; cotangent?: number } {
  const [a, b] = [corners[from], corners[to]];
  let apex = (from + 1) % corners.length;
  let least = Infinity;
  const end = (to > from ? to : to + corners.length) - margin;
  for (let k = from + 1 + margin; k < end; k++) {
    const i = k < corners.length ? k : k - corners.length;
    const c = corners[i];
    const height = turn(a, c, b);
    const product = (a[0] - c[0]) * (b[0] - c[0]) + (a[1] - c[1]) * (b[1] - c[1]);
    if (height <= 1e-12 || product >= least * height) continue;
    apex = i;
    least = product / height;
  }
  return { apex, cotangent: least < Infinity ? least : undefined };
}

const MOST_SKEW = 100;
/** A cut that someone names may overshoot a notch by this many corners, and graze the outline, at no cost. */
const LEEWAY = 2;

/**
 * How far two corners are from facing each other across the skeleton: 0 if a circle through both fits in the shape,
 * as it does for every chord of the triangulation, and largest if the line between them runs outside.
 */
export function skew(corners: Point[], a: number, b: number): number {
  const side = (from: number, to: number): number =>
    widestView(corners, from, to, LEEWAY).cotangent ?? widestView(corners, from, to).cotangent ?? -Infinity;
  return Math.log1p(Math.max(0, Math.min(MOST_SKEW, -side(a, b) - side(b, a))) ** 2);
}
