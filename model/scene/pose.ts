import { distance, type Point } from '../geometry.ts';

/** How the input is moved, turned, mirrored and scaled to become a scene. */
export class Pose {
  private readonly cos: number;
  private readonly sin: number;

  /** `ahead` comes to lie on the positive x axis; `hand` is -1 to mirror. */
  constructor(
    readonly origin: Point,
    readonly ahead: Point,
    readonly hand: number,
    readonly unit: number,
  ) {
    const length = distance(origin, ahead);
    this.cos = length ? (ahead[0] - origin[0]) / length : 1;
    this.sin = length ? (ahead[1] - origin[1]) / length : 0;
  }

  withUnit(unit: number): Pose {
    return new Pose(this.origin, this.ahead, this.hand, unit);
  }

  toScene(point: Point): Point {
    return this.vectorToScene(point[0] - this.origin[0], point[1] - this.origin[1]);
  }

  toInput(point: Point): Point {
    const vector = this.vectorToInput(point[0], point[1]);
    return [this.origin[0] + vector[0], this.origin[1] + vector[1]];
  }

  covarianceToScene(matrix: [Point, Point]): [Point, Point] {
    return mapCovariance(matrix, (x, y) => this.vectorToScene(x, y));
  }

  covarianceToInput(matrix: [Point, Point]): [Point, Point] {
    return mapCovariance(matrix, (x, y) => this.vectorToInput(x, y));
  }

  /** `toScene`, rounded to about eight digits, which removes the rounding errors that tell one pose from another. */
  snap(points: Point[]): Point[] {
    const radius = distance(this.origin, this.ahead) / this.unit || 1;
    const steps = 2 ** (26 - Math.min(0, Math.floor(Math.log2(radius) + 0.3)));
    return points.map((point) => {
      const moved = this.toScene(point);
      // Adding zero turns -0 into 0.
      return [Math.round(moved[0] * steps) / steps + 0, Math.round(moved[1] * steps) / steps + 0];
    });
  }

  private vectorToScene(x: number, y: number): Point {
    return [(x * this.cos + y * this.sin) / this.unit, (this.hand * (y * this.cos - x * this.sin)) / this.unit];
  }

  private vectorToInput(x: number, y: number): Point {
    return [
      this.unit * (x * this.cos - this.hand * y * this.sin),
      this.unit * (x * this.sin + this.hand * y * this.cos),
    ];
  }
}

function mapCovariance([top, bottom]: [Point, Point], map: (x: number, y: number) => Point): [Point, Point] {
  const [a, b] = [map(...top), map(...bottom)];
  return [map(a[0], b[0]), map(a[1], b[1])];
}

const SAME_DISTANCE = 1e-7;
/** Caps the work on a ring of very many points, whose farthest points all tie. */
const MOST_COMPARISONS = 2e6;

/**
 * The pose that puts the point farthest from `origin` at (1, 0). Between equally far points, and between mirror
 * images, a lopsided function of the figure decides, so that only poses which give the same figure can tie.
 */
export function standardPose(points: Point[], origin: Point, weights?: number[]): Pose {
  const radius = points.reduce((most, point) => Math.max(most, distance(origin, point)), 0);
  const farthest = points.filter((point) => distance(origin, point) >= radius * (1 - SAME_DISTANCE));
  let best = new Pose(origin, farthest[0], 1, radius || 1);
  let highest = -Infinity;
  for (const ahead of farthest.slice(0, Math.ceil(MOST_COMPARISONS / points.length))) {
    for (const hand of [1, -1]) {
      const pose = new Pose(origin, ahead, hand, best.unit);
      let score = 0;
      for (let i = 0; i < points.length; i++) {
        const point = pose.toScene(points[i]);
        score += (weights ? weights[i] : 1) / (0.1 + (point[0] - 0.377) ** 2 + (point[1] - 0.613) ** 2);
      }
      if (score > highest) {
        highest = score;
        best = pose;
      }
    }
  }
  return best;
}
