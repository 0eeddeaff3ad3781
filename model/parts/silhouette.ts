import { arcLengths, between, type Point, turn } from '../geometry.ts';
import type { Scene } from '../object.ts';

/** How far along the outline concavity is measured at each of three scales, in model units. */
export const FINE = 0.12;
export const MEDIUM = 0.3;
export const COARSE = 0.7;

/** The angle by which the path a, b, c turns to the left at b. */
export const turning = (a: Point, b: Point, c: Point): number =>
  Math.atan2(turn(a, b, c), (b[0] - a[0]) * (c[0] - b[0]) + (b[1] - a[1]) * (c[1] - b[1]));

/**
 * A smoothed outline with the inside on its left. Cuts end at its corners, which lie between the scene's points:
 * point i is the edge from corner i to corner i + 1. What an occluder hides is bridged by one long edge.
 */
export class Silhouette {
  readonly corners: Point[];
  readonly count: number;
  /** The length of outline up to each corner, and then all the way round. */
  readonly places: number[];
  readonly perimeter: number;
  readonly area: number;
  /** The median `wiggle` between the fine scale and the medium one. */
  readonly roughness: number;
  /** The area that a ray from the origin sweeps up to each corner. */
  private readonly swept = [0];

  /** `blur` is the standard deviation of the smoothing along the outline. */
  constructor({ points, outline }: Scene, blur: number) {
    this.count = points.length;
    const middles = points.map((point, i) => {
      const before = (i || this.count) - 1;
      return outline?.next[before] === i ? between(points[before], point, 0.5) : point;
    });
    this.corners = smoothed(middles, blur);
    const closed = [...this.corners, this.corners[0]];
    this.places = arcLengths(closed);
    this.perimeter = this.places[this.count];
    for (let i = 0; i < this.count; i++) this.swept.push(this.swept[i] + turn([0, 0], closed[i], closed[i + 1]) / 2);
    this.area = this.swept[this.count];
    this.roughness = this.wiggle(FINE, MEDIUM);
  }

  /** A quantile of the turning that shows over the `near` reach and not over the `far` one. */
  wiggle(near: number, far: number, quantile = 0.5): number {
    const turns = this.corners.map((_, i) => Math.abs(this.concavity(i, near) - (this.concavity(i, far) * near) / far));
    return turns.sort((a, b) => a - b)[Math.floor(quantile * this.count)];
  }

  /** The length of outline from one corner on to another, which is all of it if they are the same. */
  lengthBetween(from: number, to: number): number {
    return this.places[to] - this.places[from] + (to > from ? 0 : this.perimeter);
  }

  /** The area that a chord from `to` back to `from` closes off. */
  areaBetween(from: number, to: number): number {
    const closing = turn([0, 0], this.corners[to], this.corners[from]) / 2;
    return this.swept[to] - this.swept[from] + (to > from ? 0 : this.area) + closing;
  }

  /** The point that lies `reach` along the outline from a corner: ahead of it, or behind if negative. */
  beyond(corner: number, reach: number): Point {
    const { places, corners, count, perimeter } = this;
    const place = (((places[corner] + reach) % perimeter) + perimeter) % perimeter;
    let edge = Math.min(count - 1, Math.floor((count * place) / perimeter));
    while (places[edge] > place) edge--;
    while (edge < count - 1 && places[edge + 1] <= place) edge++;
    const share = (place - places[edge]) / (places[edge + 1] - places[edge] || 1);
    return between(corners[edge], corners[(edge + 1) % count], share);
  }

  /** How far the outline turns outwards at a corner, seen from `reach` on either side. Negative where it is convex. */
  concavity(corner: number, reach: number): number {
    return -turning(this.beyond(corner, -reach), this.corners[corner], this.beyond(corner, reach));
  }
}

/** Hardly any natural silhouette is this rough. */
const TEXTURED = 0.15;
const SMOOTH = 0.06;

/** Teeth or ripples along most of an outline are a texture, and are smoothed away with up to six times the blur. */
export function withoutTexture(scene: Scene, blur: number): Silhouette {
  let silhouette = new Silhouette(scene, blur);
  if (silhouette.roughness < TEXTURED) return silhouette;
  // One lobe's texture may outlast another's.
  for (let times = 2; times <= 6 && silhouette.wiggle(FINE, MEDIUM, 0.8) > SMOOTH; times++)
    silhouette = new Silhouette(scene, times * blur);
  return silhouette;
}

/** Each point of a ring as a Gaussian mean of those around it. */
function smoothed(ring: Point[], blur: number): Point[] {
  const places = arcLengths([...ring, ring[0]]);
  const perimeter = places[ring.length];
  // Wider smoothing would shrink the whole ring towards a point.
  const width = Math.min(blur, perimeter / 24);
  return ring.map((_, i) => {
    let [x, y, total] = [0, 0, 0];
    for (let j = 0; j < ring.length; j++) {
      const apart = Math.abs(places[i] - places[j]);
      const z = Math.min(apart, perimeter - apart) / width;
      if (z > 4) continue;
      const weight = Math.exp((-z * z) / 2);
      x += weight * ring[j][0];
      y += weight * ring[j][1];
      total += weight;
    }
    return [x / total, y / total];
  });
}
