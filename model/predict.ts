import { findFoot, foot, loadCurve } from './curve/foot.ts';
import { type Point, range } from './geometry.ts';
import type { Grouping } from './grouping.ts';
import { logGamma } from './logs.ts';
import type { Cloud, Form, Ribs } from './object.ts';

export type Surface = (x: number, y: number) => number;

/** Values on a square grid, row by row. Cell (column, row) is at `origin` + `step` × (column, row). */
export interface Field {
  origin: Point;
  step: number;
  columns: number;
  rows: number;
  values: number[];
}

export type Box = [min: Point, max: Point];

const MOST_CELLS = 2000;

/** How far a place lies inside the outline expected around an axis, in units of the ribs' scale. */
export function depth(axis: Point[], { mean, scale }: Ribs): Surface {
  const [x0, y0] = axis[0];
  const controls = axis.flatMap(([x, y]) => [(x - x0) / scale, (y - y0) / scale]);
  return (x, y) => {
    loadCurve(controls);
    findFoot((x - x0) / scale, (y - y0) / scale);
    const place = foot.t * (mean.length - 1);
    const before = Math.floor(place);
    const expected = mean[before] + (place - before) * (mean[Math.ceil(place)] - mean[before]);
    return Math.abs(expected) / scale - Math.sqrt(foot.x ** 2 + foot.y ** 2);
  };
}

/** An object's Student-t predictive, as its highest density and each place's share of that. */
function predictive({ axis, ribs, cloud }: Form): { peak: number; share: Surface } {
  if (cloud) return cloudPredictive(cloud);
  if (!ribs) throw new Error('Prediction needs objects that are described by ribs or by a cloud.');
  const { scale, nu } = ribs;
  const off = depth(axis, ribs);
  return {
    peak: Math.exp(logGamma((nu + 1) / 2) - logGamma(nu / 2)) / (scale * Math.sqrt(Math.PI * nu)),
    share: (x, y) => (1 + off(x, y) ** 2 / nu) ** (-(nu + 1) / 2),
  };
}

function cloudPredictive({ centre, scale: [[xx, xy], [, yy]], nu }: Cloud): { peak: number; share: Surface } {
  const determinant = xx * yy - xy * xy;
  return {
    peak: 1 / (2 * Math.PI * Math.sqrt(determinant)),
    share: (x, y) => {
      const [u, v] = [x - centre[0], y - centre[1]];
      return (1 + (yy * u * u - 2 * xy * u * v + xx * v * v) / (determinant * nu)) ** (-(nu + 2) / 2);
    },
  };
}

/**
 * Where a grouping expects a new point (Equation 8), in the input's coordinates. A cluster's density is over the
 * plane, a curve's over the length of a rib. `equalised` takes the highest of the objects, each scaled to a peak of 1.
 */
export function predict({ groups, alpha }: Pick<Grouping, 'groups' | 'alpha'>, { equalised = false } = {}): Surface {
  const total = groups.reduce((sum, { size }) => sum + alpha + size, 0);
  const objects = groups.map((group) => ({ ...predictive(group), weight: (alpha + group.size) / total }));
  if (equalised) return (x, y) => objects.reduce((most, { share }) => Math.max(most, share(x, y)), 0);
  return (x, y) => objects.reduce((sum, { weight, peak, share }) => sum + weight * peak * share(x, y), 0);
}

/** Samples a surface over a box, with `cells` steps along its longer side. */
export function field(surface: Surface, [min, max]: Box, cells = 120): Field {
  if (!(Number.isInteger(cells) && cells >= 1 && cells <= MOST_CELLS)) {
    throw new Error(`A field has from 1 to ${MOST_CELLS} cells along a side, not ${cells}.`);
  }
  const sides = [max[0] - min[0], max[1] - min[1]];
  if (!sides.every((side) => side > 0 && side < Infinity)) throw new Error("A field's box must have an area.");
  const step = Math.max(...sides) / cells;
  const [columns, rows] = sides.map((side) => Math.ceil(side / step - 1e-9) + 1);
  const values = range(columns * rows).map((i) =>
    surface(min[0] + step * (i % columns), min[1] + step * Math.floor(i / columns)),
  );
  return { origin: [...min], step, columns, rows, values };
}

/** The smallest box around some points, widened on every side by `margin`. */
export function boxAround(points: Point[], margin = 0): Box {
  const edge = (pick: (a: number, b: number) => number, k: number): number =>
    points.reduce((value, point) => pick(value, point[k]), points[0][k]);
  return [
    [edge(Math.min, 0) - margin, edge(Math.min, 1) - margin],
    [edge(Math.max, 0) + margin, edge(Math.max, 1) + margin],
  ];
}
