import { extent } from 'd3-array';
import type { Point } from '../../model/index.ts';
import { round } from '../../stimuli/geometry.ts';

export interface Size {
  width: number;
  height: number;
}

/** Where the input's plane lies in a picture. Marks are drawn in pixels, so the input's scale does not matter. */
export interface View extends Size {
  /** Pixels to one unit of the input. */
  scale: number;
  toPixel(point: Point): Point;
  toInput(pixel: Point): Point;
}

export interface Framing extends Size {
  /** In pixels. */
  margin?: number;
  /** As in a graph. By default y runs down, as in an image. */
  yUp?: boolean;
}

/** The largest view that shows all the points, undistorted and centred. */
export function fitView(points: Point[], { width, height, margin = 12, yUp = false }: Framing): View {
  const [[left, right], [top, bottom]] = [0, 1].map((axis) => extent(points, (point) => point[axis]) as Point);
  const scale = 1 / (Math.max((right - left) / (width - 2 * margin), (bottom - top) / (height - 2 * margin)) || 1);
  const [centreX, centreY] = [(left + right) / 2, (top + bottom) / 2];
  const scaleY = yUp ? -scale : scale;
  return {
    width,
    height,
    scale,
    toPixel: ([x, y]) => [width / 2 + scale * (x - centreX), height / 2 + scaleY * (y - centreY)],
    toInput: ([x, y]) => [centreX + (x - width / 2) / scale, centreY + (y - height / 2) / scaleY],
  };
}

/** Some paths as one. It is never empty, since Preact writes an empty attribute in a form that XML forbids. */
export const joinPaths = (paths: string[]): string => paths.join('') || 'M0 0';

/** Path data for a line through some pixels. */
export const pathThrough = (pixels: number[][]): string =>
  `M${pixels.map(([x, y]) => `${round(x, 1)} ${round(y, 1)}`).join(' ')}`;
