import { latticeInDisc } from '../../stimuli/dots.ts';
import type { Drawing, Point } from '../../stimuli/drawing.ts';
import { directionDeg, polar, round, rounded } from '../../stimuli/geometry.ts';
import type { Placement } from '../definition.ts';
import { dotsShape, place } from '../display.ts';

/** The basis a and b, the shorter diagonal c = a − b and the longer d = a + b. */
export const DIRECTIONS = ['a', 'b', 'c', 'd'] as const;
export type Direction = (typeof DIRECTIONS)[number];

export interface Lattice {
  /** The shorter basis vector. */
  a: Point;
  b: Point;
  aperture: number;
  diameter: number;
}

export function vectorOf({ a, b }: Lattice, direction: Direction): Point {
  const vectors: Record<Direction, Point> = { a, b, c: [a[0] - b[0], a[1] - b[1]], d: [a[0] + b[0], a[1] + b[1]] };
  return vectors[direction];
}

/** The lattice mirrored and turned. */
export function oriented(lattice: Lattice, placement: Placement): Lattice {
  const [a, b] = place([lattice.a, lattice.b], { ...placement, offset: [0, 0] });
  return { ...lattice, a, b };
}

/** The dots that show whole through the aperture, when one of the lattice's lies at `origin`. */
export function visibleDots({ a, b, aperture, diameter }: Lattice, origin: Point = [0, 0]): Point[] {
  return latticeInDisc(a, b, origin, (aperture - diameter) / 2);
}

export function latticeDrawing(lattice: Lattice, origin?: Point): Drawing {
  return { size: lattice.aperture, shapes: [dotsShape(visibleDots(lattice, origin), lattice.diameter)] };
}

/** A line in a circle. A vector and its opposite give the same drawing. */
export function directionIcon(vector: Point): Drawing {
  const angle = (round(directionDeg(vector)) + 360) % 180;
  return {
    size: 1.2,
    shapes: [
      { kind: 'ring', centre: [0, 0], diameter: 1, width: 0.03 },
      { kind: 'line', points: rounded([polar(-0.46, angle), polar(0.46, angle)]), width: 0.08 },
    ],
  };
}
