import { centroid, distance, type Point, range, turn } from '../geometry.ts';
import { highest } from '../lists.ts';

/** The stretch of an ellipse along which some dots lie. */
export interface EllipticArc {
  path: Point[];
  length: number;
  /** Its squared curvature summed along it. If the dots close it, only what exceeds a circle's. */
  curvature: number;
  /** The widest gap between its dots, as a share of it. */
  gap: number;
  /** A point's distance from the ellipse, to first order. */
  rib(point: Point): number;
}

const STEPS = 48;
/** Dots close a loop if their widest gap is less than so many of their mean. */
const CLOSED = 3;

/** The ellipse that best fits some dots, from one side of their widest gap round to the other, if they fill most of it. */
export function ellipticArc(points: Point[]): EllipticArc | undefined {
  const origin = centroid(points);
  const unit = distance(origin, points[0]);
  const dots = points.map((point): Point => [(point[0] - origin[0]) / unit, (point[1] - origin[1]) / unit]);
  // Written as x² + y² = a (x² - y²) + 2b xy + 2c x + 2d y + e, the fit is linear and the same in every pose.
  const [a, b, c, d, e] = regress(dots.map(([x, y]) => [x * x - y * y, 2 * x * y, 2 * x, 2 * y, 1, x * x + y * y]));
  const determinant = 1 - a * a - b * b;
  if (!(determinant > 0)) return undefined;
  const centre: Point = [((1 + a) * c + b * d) / determinant, (b * c + (1 - a) * d) / determinant];
  // About its centre, the ellipse is where this form has this level.
  const form = (x: number, y: number): number => (1 - a) * x * x - 2 * b * x * y + (1 + a) * y * y;
  const level = e + c * centre[0] + d * centre[1];

  const angles = dots.map(([x, y]) => Math.atan2(y - centre[1], x - centre[0])).sort((p, q) => p - q);
  const gapBefore = (i: number): number => angles[i] - (i ? angles[i - 1] : angles[angles.length - 1] - 2 * Math.PI);
  const first = highest(range(angles.length), gapBefore);
  if (gapBefore(first) > Math.PI / 2) return undefined;
  const span = 2 * Math.PI - gapBefore(first);
  const path = range(STEPS + 1).map((step): Point => {
    const angle = angles[first] + (span * step) / STEPS;
    const [x, y] = [Math.cos(angle), Math.sin(angle)];
    const radius = Math.sqrt(level / form(x, y));
    return [origin[0] + unit * (centre[0] + radius * x), origin[1] + unit * (centre[1] + radius * y)];
  });
  return {
    path,
    ...measure(path, gapBefore(first) < (CLOSED * span) / points.length),
    gap: angles.reduce((most, _, i) => (i === first ? most : Math.max(most, gapBefore(i))), 0) / span,
    rib(point) {
      const x = (point[0] - origin[0]) / unit - centre[0];
      const y = (point[1] - origin[1]) / unit - centre[1];
      const slope = 2 * Math.hypot((1 - a) * x - b * y, (1 + a) * y - b * x);
      // The second term serves at the centre, where there is no slope.
      return unit * Math.min(Math.abs(form(x, y) - level) / slope, Math.hypot(x, y) + Math.sqrt(level));
    },
  };
}

function measure(path: Point[], closed: boolean): Pick<EllipticArc, 'length' | 'curvature'> {
  let length = distance(path[0], path[1]);
  let turning = 0;
  let squares = 0;
  for (let i = 2; i < path.length; i++) {
    const [before, after] = [distance(path[i - 2], path[i - 1]), distance(path[i - 1], path[i])];
    const sine = turn(path[i - 2], path[i - 1], path[i]) / (before * after);
    length += after;
    turning += sine;
    squares += (2 * sine * sine) / (before + after);
  }
  return { length, curvature: closed ? Math.max(0, squares - turning ** 2 / length) : squares };
}

/** The least-squares weights by which the other columns give the last. */
function regress(rows: number[][]): number[] {
  const last = rows[0].length - 1;
  const equations = range(last).map((i) =>
    range(last + 1).map((j) => rows.reduce((sum, row) => sum + row[i] * row[j], 0)),
  );
  equations.forEach((pivot, i) => {
    for (const other of equations) {
      const share = other === pivot ? 0 : other[i] / pivot[i];
      for (let j = i; j <= last; j++) other[j] -= share * pivot[j];
    }
  });
  return equations.map((equation, i) => equation[last] / equation[i]);
}
