import type { Fit } from '../object.ts';
import type { EllipticArc } from './ellipse.ts';
import type { CurveLaw } from './law.ts';
import type { Controls } from './spline.ts';

/** An axis, with all that is needed to score it. */
export interface CurveFit extends Fit {
  controls: Controls;
  /** How many ribs there are, and the sum of their lengths and of their squares. */
  size: number;
  sum: number;
  squares: number;
  /** F1 and F2. */
  stretch: number;
  bend: number;
  /** How many points the axis was fitted to. Later ones only added their ribs. */
  fitted: number;
  /** What the default contour has paid for a break in its dots, in nats. */
  broken: number;
  /** What the ribs were drawn to, if not the spline. */
  ellipse: EllipticArc | undefined;
}

export function curveFit(
  law: CurveLaw,
  controls: Controls,
  size: number,
  sum: number,
  squares: number,
  stretch: number,
  bend: number,
): CurveFit {
  const logMarginal = law.logMarginal(size, law.scatter(size, sum, squares), stretch, bend);
  // -0 makes `broken` a float from the start. Changing its kind at the first break would undo the compiled fitter.
  return { logMarginal, controls, size, sum, squares, stretch, bend, fitted: size, broken: -0, ellipse: undefined };
}

export function charge(fit: CurveFit, broken: number): void {
  fit.broken = broken;
  fit.logMarginal -= broken;
}
