import { max } from 'd3-array';
import { contours } from 'd3-contour';
import type { JSX } from 'preact';
import type { Point } from '../../model/index.ts';
import { joinPaths, pathThrough, type View } from './view.ts';

/** ColorBrewer's YlGnBu, which darkens steadily. */
export const SHADES = ['#edf8b1', '#c7e9b4', '#7fcdbb', '#41b6c4', '#1d91c0', '#225ea8', '#0c2c84'];
/** Where each shade begins, as a share of the peak. */
export const SHADE_LEVELS = [0.01, 0.05, 0.15, 0.3, 0.45, 0.6, 0.8];

export interface FieldProps {
  view: View;
  /** In the input's coordinates. */
  density: (point: Point) => number;
  /** The pixels between the places where the density is asked for. */
  step?: number;
  /** The density that the shades are shares of. By default, the highest in the view. */
  peak?: number;
}

/** A prediction field as filled contours. */
export function Field({ view, density, step = 1.5, peak }: FieldProps): JSX.Element {
  const [columns, rows] = [view.width, view.height].map((pixels) => Math.floor(pixels / step));
  const values = Array.from({ length: columns * rows }, (_, cell) =>
    density(view.toInput([step * ((cell % columns) + 0.5), step * (Math.floor(cell / columns) + 0.5)])),
  );
  const top = peak ?? (max(values) || 1);
  // A vertex every two pixels looks smooth.
  const stride = Math.ceil(2 / step);
  const tracer = contours().size([columns, rows]);
  return (
    <g transform={`scale(${step})`} fill-rule="evenodd">
      {SHADE_LEVELS.map((level, index) => {
        const rings = tracer.contour(values, level * top).coordinates.flat();
        return (
          <path
            fill={SHADES[index]}
            d={joinPaths(rings.map((ring) => pathThrough(ring.filter((_, i) => i % stride === 0))))}
          />
        );
      })}
    </g>
  );
}
