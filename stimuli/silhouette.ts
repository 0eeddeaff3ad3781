import { extent, leastIndex, range, sum } from 'd3-array';
import type { Point } from './drawing.ts';
import { directionDeg, distance, moved, polar, radians, resampled, rounded, scaled, turned } from './geometry.ts';
import type { Random } from './random.ts';

/** In body diameters. Within `PROTRUSION_LIMITS`, a protrusion keeps to its quadrant, so no outline crosses itself. */
export interface ProtrusionSize {
  base: number;
  length: number;
}

export const PROTRUSION_LIMITS = { base: [0.12, 0.5], length: [0.1, 1] } as const;

export interface Silhouette {
  /** Equally spaced vertices, clockwise on the screen. */
  outline: Point[];
  /** Each one's first and last vertex, clockwise from the lower right quadrant. */
  protrusions: [first: number, last: number][];
  bodyDiameter: number;
}

const VERTICES = 200;
/** How far each of the body's three harmonics may move its edge, as a share of its radius. */
const WOBBLE = 0.025;
/** How far a protrusion may stand from its quadrant's diagonal. */
const SWAY_DEG = 7;
/** How far its tip may lean to one side, as a share of its length. */
const LEAN = 0.22;
/** The SD of the blur that rounds the corners at each base, in body diameters. */
const FILLET = 0.022;

/** The body's radius in each direction. */
function randomBody(random: Random): (angleDeg: number) => number {
  const waves = [2, 3, 5].map((cycles) => ({
    cycles,
    depth: random.uniform(0, WOBBLE),
    phase: random.uniform(0, 360),
  }));
  return (angleDeg) =>
    0.5 * (1 + sum(waves, ({ cycles, depth, phase }) => depth * Math.cos(radians(cycles * angleDeg + phase))));
}

/** A protrusion that stands on the y axis and points right. At each x it has one width, so its sides cannot cross. */
function randomProtrusion({ base, length }: ProtrusionSize, random: Random): Point[] {
  const lean = random.uniform(-LEAN, LEAN) * length;
  const taper = random.uniform(0, 0.25);
  const cap = Math.min(length, base / 2);
  return range(121).map((step) => {
    // From −1 at one end of the base, through 0 at the tip, to 1 at the other end.
    const way = step / 60 - 1;
    const height = 1 - way ** 2;
    const intoCap = Math.max(0, 1 - ((1 - height) * length) / cap);
    const width = base * Math.sqrt(1 - intoCap ** 2) * (1 - taper * height);
    return [height * length, lean * height ** 2 + (Math.sign(way) * width) / 2];
  });
}

/** Blurs a closed path of equal steps along itself. */
function smoothed(path: Point[], sd: number): Point[] {
  const steps = sd / distance(path[0], path[1]);
  const offsets = range(-Math.ceil(3 * steps), Math.ceil(3 * steps) + 1);
  const weights = offsets.map((offset) => Math.exp(-((offset / steps) ** 2) / 2));
  const total = sum(weights);
  return path.map((_, index) => {
    let [x, y] = [0, 0];
    for (let k = 0; k < offsets.length; k++) {
      const point = path[(index + offsets[k] + path.length) % path.length];
      x += weights[k] * point[0];
      y += weights[k] * point[1];
    }
    return [x / total, y / total];
  });
}

const evenLoop = (path: Point[], count: number): Point[] => resampled([...path, path[0]], count + 1).slice(0, -1);

/** A smooth random body with a protrusion of each of four sizes, one to a quadrant. All four are drawn alike. */
export function randomSilhouette(sizes: ProtrusionSize[], bodyDiameter: number, random: Random): Silhouette {
  const radiusAt = randomBody(random);
  const edgeAt = (angleDeg: number): Point => polar(radiusAt(angleDeg), angleDeg);
  const limbs = sizes.map((size, quadrant) => {
    const angle = 45 + 90 * quadrant + random.uniform(-SWAY_DEG, SWAY_DEG);
    const half = (Math.asin(size.base / 2 / radiusAt(angle)) * 180) / Math.PI;
    const [start, end] = [edgeAt(angle - half), edgeAt(angle + half)];
    const foot: Point = [(start[0] + end[0]) / 2, (start[1] + end[1]) / 2];
    // The base is a chord, and the length counts from the body's edge beyond it.
    const length = size.length + radiusAt(angle) - Math.hypot(...foot);
    const upright = randomProtrusion({ base: distance(start, end), length }, random);
    const facing = directionDeg([end[0] - start[0], end[1] - start[1]]) - 90;
    const path = moved(turned(upright, facing), foot);
    return { from: angle - half, to: angle + half, start, end, path };
  });
  const arc = (from: number, to: number): Point[] =>
    range(1, 20).map((step) => edgeAt(from + ((to - from) * step) / 20));
  const rough = limbs.flatMap(({ from, to, path }, quadrant) => [
    edgeAt(90 * quadrant),
    ...arc(90 * quadrant, from),
    ...path,
    ...arc(to, 90 * quadrant + 90),
  ]);
  const outline = evenLoop(smoothed(evenLoop(rough, 3 * VERTICES), FILLET), VERTICES);
  const nearest = (corner: Point): number => leastIndex(outline, (point) => distance(point, corner)) ?? 0;
  return {
    outline: rounded(scaled(outline, bodyDiameter)),
    protrusions: limbs.map(({ start, end }) => [nearest(start), nearest(end)]),
    bodyDiameter,
  };
}

/** The diameter of a circle about the origin that holds any silhouette with no longer protrusion than this. */
export function silhouetteSpan(longest: number, bodyDiameter: number): number {
  return 2 * bodyDiameter * (0.5 * (1 + 3 * WOBBLE) + longest * Math.hypot(1, LEAN));
}

/** A protrusion's stretch of the outline. */
export function protrusionOf({ outline, protrusions }: Silhouette, index: number): Point[] {
  const [first, last] = protrusions[index];
  return outline.slice(first, last + 1);
}

/** A protrusion alone: standing on its base, in the middle of the display. */
export function uprightProtrusion(silhouette: Silhouette, index: number): Point[] {
  const path = protrusionOf(silhouette, index);
  const [start, end] = [path[0], path[path.length - 1]];
  const upright = turned(path, -directionDeg([end[0] - start[0], end[1] - start[1]]));
  const middle = (axis: 0 | 1): number => sum(extent(upright, (point) => point[axis])) / 2;
  return moved(upright, [-middle(0), -middle(1)]);
}
