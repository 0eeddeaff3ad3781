// The paper's analysis: answers pooled into cells, whose log odds are regressed on the predictor.
import { mean, range } from 'd3-array';
import { seededRandom } from '../../stimuli/random.ts';
import type { Line } from './design.ts';
import { NotEstimable } from './estimable.ts';
import { requirePeople } from './regression.ts';
import { type Tally, totalsOf } from './tally.ts';

/** Which cell each stimulus is pooled into. */
export interface Pooling {
  cellOf: Uint32Array;
  cells: number;
}

/** Groups of answers, as columns. Each has at least one trial. */
export interface Cells {
  /** The mean over the cell's trials. */
  predictor: Float64Array;
  ones: Float64Array;
  trials: Float64Array;
}

export interface PooledLogOdds {
  cells: number;
  /** Those with fewer than `THIN_CELL` answers. */
  thinCells: number;
  estimate: Line;
  r2: number;
  /** Of this regression against a flat line. Null if the fit is exact. */
  lrt: number | null;
}

export interface NoiseCeiling {
  /** The mean correlation between the cells' log odds in two random halves of the people. */
  splitHalf: number;
  /** With the Spearman–Brown correction: the highest pooled R² that any predictor can expect. */
  reliability: number;
}

export const THIN_CELL = 10;
export const SPLIT_SEED = 1;
const SPLITS = 20;

export const logOddsOf = (ones: number, trials: number): number => Math.log((ones + 0.5) / (trials - ones + 0.5));

function countByCell(counts: Float64Array, { cellOf, cells }: Pooling): { ones: Float64Array; trials: Float64Array } {
  const ones = new Float64Array(cells);
  const trials = new Float64Array(cells);
  for (let stimulus = 0; stimulus < cellOf.length; stimulus++) {
    ones[cellOf[stimulus]] += counts[2 * stimulus + 1];
    trials[cellOf[stimulus]] += counts[2 * stimulus] + counts[2 * stimulus + 1];
  }
  return { ones, trials };
}

/** The cells that have answers, in the order of their predictor. */
export function poolCells({ totals }: Tally, predictor: Float64Array, pooling: Pooling): Cells {
  const { ones, trials } = countByCell(totals, pooling);
  const means = new Float64Array(pooling.cells);
  pooling.cellOf.forEach((cell, stimulus) => {
    const answers = totals[2 * stimulus] + totals[2 * stimulus + 1];
    if (answers > 0) means[cell] += (answers / trials[cell]) * predictor[stimulus];
  });
  const order = answeredInOrder(means, (cell) => trials[cell]);
  const arranged = (values: Float64Array): Float64Array => new Float64Array(order).map((cell) => values[cell]);
  return { predictor: arranged(means), ones: arranged(ones), trials: arranged(trials) };
}

/** The indices that have trials, in the order of their predictor. */
export const answeredInOrder = (predictor: Float64Array, trialsAt: (index: number) => number): number[] =>
  range(predictor.length)
    .filter((index) => trialsAt(index) > 0)
    .sort((a, b) => predictor[a] - predictor[b]);

/** Null if either variable is constant. */
export function leastSquares(xs: Float64Array, ys: Float64Array): (Line & { r: number }) | null {
  if (xs.every((x) => x === xs[0]) || ys.every((y) => y === ys[0])) return null;
  const [meanX, meanY] = [xs, ys].map((values) => values.reduce((sum, value) => sum + value) / values.length);
  let xx = 0;
  let xy = 0;
  let yy = 0;
  for (let i = 0; i < xs.length; i++) {
    xx += (xs[i] - meanX) ** 2;
    xy += (xs[i] - meanX) * (ys[i] - meanY);
    yy += (ys[i] - meanY) ** 2;
  }
  return { intercept: meanY - (xy / xx) * meanX, slope: xy / xx, r: xy / Math.sqrt(xx * yy) };
}

export function pooledLogOdds({ predictor, ones, trials }: Cells): PooledLogOdds {
  const cells = predictor.length;
  if (cells < 3) throw new NotEstimable('It takes at least three cells.');
  const line = leastSquares(
    predictor,
    ones.map((count, cell) => logOddsOf(count, trials[cell])),
  );
  if (!line) throw new NotEstimable('The cells do not differ.');
  const r2 = Math.min(1, line.r ** 2);
  return {
    cells,
    thinCells: trials.reduce((thin, count) => thin + Number(count < THIN_CELL), 0),
    estimate: { intercept: line.intercept, slope: line.slope },
    r2,
    lrt: r2 < 1 - 1e-12 ? -cells * Math.log1p(-r2) : null,
  };
}

export function noiseCeiling(tally: Tally, pooling: Pooling): NoiseCeiling {
  requirePeople(tally, 2);
  const tooFew = new NotEstimable('Too few cells have varied answers from both halves of the people.');
  const all = countByCell(tally.totals, pooling);
  const repeated = Float64Array.from(range(pooling.cells).filter((cell) => all.trials[cell] > 1));
  // A few repeated cells cannot speak for a regression that is mostly on single answers.
  if (repeated.length < all.trials.filter((count) => count === 1).length) throw tooFew;
  const random = seededRandom(SPLIT_SEED);
  const correlations = range(SPLITS).map(() => {
    const people = random.shuffled(range(tally.people)).slice(0, tally.people >> 1);
    const { ones, trials } = countByCell(totalsOf(tally, people), pooling);
    const shared = repeated.filter((cell) => trials[cell] > 0 && trials[cell] < all.trials[cell]);
    if (shared.length < 3) return undefined;
    return leastSquares(
      shared.map((cell) => logOddsOf(ones[cell], trials[cell])),
      shared.map((cell) => logOddsOf(all.ones[cell] - ones[cell], all.trials[cell] - trials[cell])),
    )?.r;
  });
  const splitHalf = mean(correlations);
  if (splitHalf === undefined) throw tooFew;
  return { splitHalf, reliability: splitHalf > 0 ? (2 * splitHalf) / (1 + splitHalf) : 0 };
}
