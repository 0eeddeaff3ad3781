/** Degrees of visual angle from the centre of the display; x runs right and y down. */
export type Point = [x: number, y: number];

/** A gray level from 0 (black) to 1 (white), or a CSS colour. Shapes without one take `INK`. */
export type Colour = number | string;

export const BACKGROUND = 0.5;
export const INK = 0.08;

export type Shape =
  | { kind: 'dots'; points: Point[]; diameter: number; colour?: Colour }
  | { kind: 'polygon'; points: Point[]; colour?: Colour }
  | { kind: 'line'; points: Point[]; width: number; colour?: Colour }
  | { kind: 'disc'; centre: Point; diameter: number; colour?: Colour }
  | { kind: 'ring'; centre: Point; diameter: number; width: number; colour?: Colour }
  /** A stored image, centred on the origin. */
  | { kind: 'image'; id: string; width: number; height: number };

/** What a canvas or an SVG shows: shapes, back to front, inside a square of `size` degrees about the origin. */
export interface Drawing {
  size: number;
  shapes: Shape[];
}

export function cssColour(colour: Colour = INK): string {
  if (typeof colour === 'string') return colour;
  const level = Math.round(255 * colour);
  return `rgb(${level},${level},${level})`;
}
