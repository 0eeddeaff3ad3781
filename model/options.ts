import type { ClusterPrior } from './cluster/cluster-model.ts';
import type { CurvePrior } from './curve/law.ts';
import type { Point, Points } from './geometry.ts';
import type { ObjectClass } from './object.ts';

export interface Options {
  objects: 'cluster' | 'contour' | 'part' | ObjectClass;
  /** The paper's objects and hyperparameters. Without it, our best. */
  preset?: 'paper';
  /** `'greedy'` is the paper's best slice of the tree; `'refined'`, the default, improves on it. */
  search?: 'refined' | 'greedy';
  /** Which trees may merge: those that share a Delaunay edge, by default, or any two. */
  neighbours?: 'delaunay' | 'all';
  /** The length of one model unit in the input. By default it is taken from the input. */
  unit?: number;
  /** How many points an outline is resampled to, or `false` to use its vertices. */
  samples?: number | false;
  /** The concentration of the prior over groupings: the larger, the more groups. */
  alpha?: number;
  /** A curve's values are in model units, a cluster's in the input's coordinates. */
  prior?: Partial<CurvePrior> | Partial<ClusterPrior>;
  /** With the paper's curves, `'linear'` penalises an axis's length itself in place of its square. */
  lengthPenalty?: 'squared' | 'linear';
  /** Called now and then during a search, with the share done, from 0 to 1. */
  onProgress?: (share: number) => void;
}

export const LIMITS = {
  /** Dots, or vertices of an outline. */
  points: 100_000,
  /** Points of an outline that are grouped. */
  samples: 2_000,
  /** Points with `neighbours: 'all'`. */
  allPairs: 1_000,
  /** The size of a coordinate. Points that differ must also span more than its inverse. */
  magnitude: 1e50,
  /** How far points may lie from their centre, in model units. */
  units: 1e13,
} as const;

type Rule = [wanted: string, holds: (value: unknown) => boolean];

const isNumber = (value: unknown): value is number => typeof value === 'number' && Math.abs(value) <= LIMITS.magnitude;
const isPair = (value: unknown): value is Point =>
  Array.isArray(value) && value.length === 2 && isNumber(value[0]) && isNumber(value[1]);
const isRecord = (value: unknown): value is Record<string, unknown> =>
  typeof value === 'object' && value !== null && !Array.isArray(value);
const show = (value: unknown): string =>
  Array.isArray(value)
    ? `[${value.slice(0, 4).map(show).join(', ')}${value.length > 4 ? ', ...' : ''}]`
    : String(typeof value === 'string' || isRecord(value) ? JSON.stringify(value) : value).slice(0, 60);

const above = (least: number): Rule => [`a number above ${least}`, (value) => isNumber(value) && value > least];
const oneOf = (...names: string[]): Rule => [
  names.map((name) => `'${name}'`).join(' or '),
  (value) => names.includes(value as string),
];
const builtIn = oneOf('cluster', 'contour', 'part');

const OPTIONS: Record<keyof Options, Rule> = {
  objects: [
    `${builtIn[0]} or an object class with alpha and model()`,
    (value) => builtIn[1](value) || (isRecord(value) && typeof value.model === 'function' && above(0)[1](value.alpha)),
  ],
  preset: oneOf('paper'),
  search: oneOf('refined', 'greedy'),
  neighbours: oneOf('delaunay', 'all'),
  unit: above(0),
  samples: [
    `false or a whole number from 3 to ${LIMITS.samples}`,
    (value) => value === false || (isNumber(value) && Number.isInteger(value) && value >= 3 && value <= LIMITS.samples),
  ],
  alpha: above(0),
  prior: ['an object', isRecord],
  lengthPenalty: oneOf('squared', 'linear'),
  onProgress: ['a function', (value) => typeof value === 'function'],
};

const CURVE_PRIOR: Record<keyof CurvePrior, Rule> = {
  mean: ['a number', isNumber],
  kappa: above(0),
  variance: above(0),
  nu: above(0),
  length: above(0),
  bending: above(0),
};

const CLUSTER_PRIOR: Record<keyof ClusterPrior, Rule> = {
  mean: ['a point [x, y]', isPair],
  kappa: above(0),
  nu: above(1),
  scale: [
    'a symmetric, positive definite matrix [[a, b], [b, c]]',
    (value) => {
      if (!(Array.isArray(value) && value.length === 2 && value.every(isPair))) return false;
      const [[a, b], [mirrored, c]] = value;
      return a > 0 && a * c > b * b && Math.abs(b - mirrored) <= 1e-9 * (a + c);
    },
  ],
};

/** Checks the values that are given, and returns them without those that are undefined. */
function checked<T>(values: object, rules: Record<string, Rule>, prefix: string): Partial<T> {
  const given = Object.entries(values).filter(([, value]) => value !== undefined);
  for (const [name, value] of given) {
    if (!Object.hasOwn(rules, name)) {
      throw new Error(`Unknown option "${prefix}${name}". The choices are ${Object.keys(rules).join(', ')}.`);
    }
    const [wanted, holds] = rules[name];
    if (!holds(value)) throw new Error(`The option "${prefix}${name}" must be ${wanted}, not ${show(value)}.`);
  }
  return Object.fromEntries(given) as Partial<T>;
}

export function checkOptions(options: Options): void {
  if (options?.objects === undefined) throw new Error(`The option "objects" is required: ${builtIn[0]}.`);
  checked(options, OPTIONS, '');
  const { objects, preset, prior, lengthPenalty } = options;
  if (lengthPenalty && !(preset && (objects === 'contour' || objects === 'part'))) {
    throw new Error(`The option "lengthPenalty" applies only to contours and parts with preset: 'paper'.`);
  }
  if (prior && typeof objects !== 'string') throw new Error('The option "prior" applies only to the built-in objects.');
}

export const curveOverrides = ({ prior = {} }: Options): Partial<CurvePrior> => checked(prior, CURVE_PRIOR, 'prior.');

export const clusterOverrides = ({ prior = {} }: Options): Partial<ClusterPrior> =>
  checked(prior, CLUSTER_PRIOR, 'prior.');

export function checkPoints(points: Points): Point[] {
  if (!Array.isArray(points)) throw new Error(`The points must be an array of [x, y], not ${show(points)}.`);
  if (points.length === 0) throw new Error('There are no points.');
  if (points.length > LIMITS.points)
    throw new Error(`There are ${points.length} points; the limit is ${LIMITS.points}.`);
  const bad = points.findIndex((point) => !isPair(point));
  if (bad >= 0) {
    const wanted = `two finite numbers [x, y], no larger than ${LIMITS.magnitude}`;
    throw new Error(`Point ${bad} must be ${wanted}, not ${show(points[bad])}.`);
  }
  const [x0, y0] = points[0];
  const span = points.reduce((most, point) => Math.max(most, Math.abs(point[0] - x0), Math.abs(point[1] - y0)), 0);
  if (span > 0 && span < 1 / LIMITS.magnitude) {
    throw new Error(`The points span only ${span}; the least is ${1 / LIMITS.magnitude}.`);
  }
  return points as Point[];
}
