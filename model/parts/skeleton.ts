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
    const disc = { centre, radius: distance(centre, a), index, ways };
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

/** Of the corners between two others, the one that sees their chord under the widest angle, if any faces it. */
function widestView(corners: Point[], from: number, to: number): { apex: number; cotangent?: number } {
  const [a, b] = [corners[from], corners[to]];
  let apex = (from + 1) % corners.length;
  let least = Infinity;
  for (let i = apex; i !== to; i = i + 1 < corners.length ? i + 1 : 0) {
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

/**
 * How far two corners are from facing each other across the skeleton: 0 if a circle through both fits in the shape,
 * as it does for every chord of the triangulation, and largest if the line between them runs outside.
 */
export function skew(corners: Point[], a: number, b: number): number {
  const [left = -Infinity, right = -Infinity] = [
    widestView(corners, a, b).cotangent,
    widestView(corners, b, a).cotangent,
  ];
  return Math.log1p(Math.max(0, Math.min(MOST_SKEW, -left - right)) ** 2);
}
