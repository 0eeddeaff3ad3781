// Laplace's approximation to each person's likelihood when people differ, with its exact gradient.
//
// A person's coefficients θ are normal, with mean μ and covariance Σ. Their log likelihood ℓ has gradient g and
// information H. The likeliest θ is μ + Σa, where a = g, and there they contribute ℓ − ½ aᵀΣa − ½ log|I + HΣ|.
// Nothing inverts Σ, so it may be singular. This runs for every person at every step, so it allocates nothing.
import { range, sum } from 'd3-array';
import { Matrix } from 'ml-matrix';
import type { Design } from '../design.ts';
import type { Tally } from '../tally.ts';
import { type Expansion, PersonLikelihoods } from './person.ts';

/** How the coefficients of a design's features are spread among people. */
export interface Spread {
  mean: number[];
  /** Vectors l whose products l lᵀ sum to the covariance. With none, everyone is alike. */
  axes: number[][];
}

export function covarianceOf({ mean, axes }: Spread): Matrix {
  return new Matrix(mean.map((_, i) => mean.map((_, j) => sum(axes, (axis) => axis[i] * axis[j]))));
}

/** So many times the average curve's log odds are on their way to infinity. */
const RUNAWAY = 50;

export const NOT_CONVERGED = 'The fit did not converge, as happens when each person’s answers are separated.';

export function hasRunAway({ mean, axes }: Spread, averageCurve: number[]): boolean {
  const reach = RUNAWAY * Math.max(1, ...averageCurve.map(Math.abs));
  return [mean, ...axes].flat().some((value) => Math.abs(value) > reach);
}

/** The log likelihood of some people. */
export interface Marginal {
  people: number;
  value: number;
  byMean: number[];
  byCovariance: Matrix;
  /** On the mean, with the covariance held fixed. */
  information: Matrix;
}

const MAX_STEPS = 200;

function dot(a: Float64Array, b: Float64Array, offset = 0): number {
  let total = 0;
  for (let i = 0; i < a.length; i++) total += a[i] * b[offset + i];
  return total;
}

function multiply(into: Float64Array, matrix: Float64Array, vector: Float64Array): Float64Array {
  for (let i = 0; i < into.length; i++) into[i] = dot(vector, matrix, i * into.length);
  return into;
}

export class Laplace {
  readonly size: number;
  private readonly likelihoods: PersonLikelihoods;
  /** Each person's latest, from which their next likeliest θ is predicted. */
  private readonly expansions: Expansion[];
  /** Each person's latest `Marginal`, its four parts end to end. */
  private readonly records: Float64Array;
  private readonly recordLength: number;

  private mean: number[] = [];
  private axes: Float64Array[] = [];
  private readonly covariance: Float64Array;

  // What `solve` finds: a, W = (I + HΣ)⁻¹H, and the move from the expansion's θ to μ + Σa.
  private readonly a: Float64Array;
  private readonly w: Float64Array;
  private readonly move: Float64Array;
  private readonly scratch: Float64Array[];

  /** A move of less than `close`, in log odds, is taken along the latest expansion and costs no pass over the answers. */
  constructor(
    tally: Tally,
    design: Design,
    private readonly close: number,
  ) {
    const { size } = design;
    const tensor = (rank: number): Float64Array => new Float64Array(size ** rank);
    this.size = size;
    this.likelihoods = new PersonLikelihoods(tally, design);
    this.expansions = range(tally.people).map(() => ({
      at: tensor(1).fill(Infinity),
      value: 0,
      gradient: tensor(1),
      information: tensor(2),
      third: tensor(3),
    }));
    this.recordLength = 1 + size + 2 * size ** 2;
    this.records = new Float64Array(tally.people * this.recordLength);
    [this.covariance, this.a, this.w, this.move] = [2, 1, 2, 1].map(tensor);
    this.scratch = [1, 1, 1, 1].map(tensor);
  }

  /** Finds these people's likelihoods under a spread. */
  evaluate(spread: Spread, people: number[]): void {
    this.mean = spread.mean;
    this.axes = spread.axes.map((axis) => Float64Array.from(axis));
    this.covariance.set(covarianceOf(spread).to1DArray());
    for (const person of people) {
      const expansion = this.expansions[person];
      const logDeterminant = this.settle(person, expansion);
      this.record(person * this.recordLength, expansion, logDeterminant);
    }
  }

  /** A person's log likelihood, as last evaluated. */
  valueOf(person: number): number {
    return this.records[person * this.recordLength];
  }

  /** An entry of a person's information on the mean, as last evaluated. */
  informationOf(person: number, i: number, j: number): number {
    return this.records[(person + 1) * this.recordLength - this.size ** 2 + i * this.size + j];
  }

  /** These people's likelihood, as last evaluated. */
  sumOver(...groups: number[][]): Marginal {
    const { size, records, recordLength } = this;
    const sums = new Float64Array(recordLength);
    for (const group of groups) {
      for (const person of group) for (let i = 0; i < recordLength; i++) sums[i] += records[person * recordLength + i];
    }
    const matrixAt = (start: number): Matrix => Matrix.from1DArray(size, size, sums.subarray(start, start + size ** 2));
    return {
      people: sum(groups, ({ length }) => length),
      value: sums[0],
      byMean: [...sums.subarray(1, 1 + size)],
      byCovariance: matrixAt(1 + size),
      information: matrixAt(1 + size + size ** 2),
    };
  }

  /** Maximises the expansion's quadratic, letting people differ along one axis after another. Returns log|I + HΣ|. */
  private solve({ at, gradient, information }: Expansion): number {
    const { size, mean, a, w, move } = this;
    const s = this.scratch[0];
    for (let i = 0; i < size; i++) s[i] = Number.isFinite(at[i]) ? at[i] - mean[i] : 0;
    for (let i = 0; i < size; i++) a[i] = gradient[i] + dot(s, information, i * size);
    for (let i = 0; i < w.length; i++) w[i] = information[i];
    let determinant = 1;
    for (const axis of this.axes) {
      const pivot = 1 + dot(axis, multiply(s, w, axis));
      const along = dot(axis, a) / pivot;
      for (let i = 0; i < size; i++) {
        a[i] -= s[i] * along;
        for (let j = 0; j < size; j++) w[i * size + j] -= (s[i] * s[j]) / pivot;
      }
      determinant *= pivot;
    }
    for (let i = 0; i < size; i++) move[i] = mean[i] + dot(a, this.covariance, i * size) - at[i];
    return Math.log(determinant);
  }

  /** Newton's method for a person's likeliest θ, halving steps that go downhill. Returns log|I + HΣ|, or ∞ on failure. */
  private settle(person: number, expansion: Expansion): number {
    const { size, mean, a, covariance } = this;
    const [offset, reached] = this.scratch;
    let height = -Infinity;
    for (let steps = 0; steps < MAX_STEPS; ) {
      const logDeterminant = this.solve(expansion);
      if (dot(this.move, this.move) < this.close ** 2) return logDeterminant;
      for (; steps++ < MAX_STEPS; ) {
        multiply(offset, covariance, a);
        for (let i = 0; i < size; i++) expansion.at[i] = mean[i] + offset[i];
        this.likelihoods.expand(person, expansion);
        const next = expansion.value - dot(a, offset) / 2;
        if (next >= height - 1e-12 * Math.abs(height)) {
          height = next;
          break;
        }
        for (let i = 0; i < size; i++) a[i] = (a[i] + reached[i]) / 2;
      }
      for (let i = 0; i < size; i++) reached[i] = a[i];
    }
    expansion.at.fill(Infinity);
    expansion.gradient.fill(0);
    expansion.information.fill(0);
    return Infinity;
  }

  private record(start: number, { value, gradient, information, third }: Expansion, logDeterminant: number): void {
    const { size, covariance, a, w, move, records } = this;
    const [c, b, s, t] = this.scratch;
    // c is the derivative of −½ log|I + HΣ| in θ. It weighs the third derivatives by Σ − ΣWΣ.
    for (let k = 0; k < size; k++) c[k] = 0;
    for (let i = 0; i < size; i++) {
      for (let j = 0; j < size; j++) s[j] = covariance[i * size + j];
      multiply(b, covariance, multiply(t, w, s));
      for (let j = 0; j < size; j++) s[j] -= b[j];
      for (let k = 0; k < size; k++) c[k] -= dot(s, third, (k * size + i) * size) / 2;
    }
    const climb = dot(move, gradient) + dot(move, c) - dot(move, multiply(s, information, move)) / 2;
    const height = value + climb - dot(a, multiply(s, covariance, a)) / 2 - logDeterminant / 2;
    records[start] = Number.isNaN(height) ? -Infinity : height;

    // With b = c − WΣc, the gradient is a + b in μ, and ½(aaᵀ + abᵀ + baᵀ − W) in Σ.
    multiply(t, w, multiply(s, covariance, c));
    for (let i = 0; i < size; i++) b[i] = c[i] - t[i];
    for (let i = 0; i < size; i++) {
      records[start + 1 + i] = a[i] + b[i];
      for (let j = 0; j < size; j++) {
        const place = start + 1 + size + i * size + j;
        records[place] = (a[i] * a[j] + a[i] * b[j] + b[i] * a[j] - w[i * size + j]) / 2;
        records[place + size * size] = w[Math.max(i, j) * size + Math.min(i, j)];
      }
    }
  }
}
