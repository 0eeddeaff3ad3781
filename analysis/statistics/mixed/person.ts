// Each person's log likelihood and its first three derivatives. This is the inner loop of every mixed model.
import { range } from 'd3-array';
import type { Design } from '../design.ts';
import type { Tally } from '../tally.ts';

/** A person's log likelihood around some coefficients. Matrices are flat, row after row. */
export interface Expansion {
  at: Float64Array;
  value: number;
  gradient: Float64Array;
  information: Float64Array;
  /** The derivative of the information in each coefficient. */
  third: Float64Array;
}

/** Among more stimuli than this, looking for equal ones costs more than it saves. */
const MAX_MERGED = 20_000;

/** For each stimulus, one that stands for all those with its features. */
function standIns({ width, size, features }: Design): Uint32Array {
  const length = width * size;
  const standIn = new Uint32Array(features.length / length).map((_, stimulus) => stimulus);
  if (standIn.length > MAX_MERGED) return standIn;
  const order = (a: number, b: number): number => {
    let difference = 0;
    for (let i = size; i < length && difference === 0; i++)
      difference = features[a * length + i] - features[b * length + i];
    return difference;
  };
  range(standIn.length)
    .sort(order)
    .forEach((stimulus, i, sorted) => {
      if (i > 0 && order(stimulus, sorted[i - 1]) === 0) standIn[stimulus] = standIn[sorted[i - 1]];
    });
  return standIn;
}

/** Sets the entry i, j, k of a symmetric tensor, in every order. */
function setThird(third: Float64Array, size: number, i: number, j: number, k: number, value: number): void {
  third[(i * size + j) * size + k] = third[(i * size + k) * size + j] = third[(j * size + i) * size + k] = value;
  third[(j * size + k) * size + i] = third[(k * size + i) * size + j] = third[(k * size + j) * size + i] = value;
}

export class PersonLikelihoods {
  /** A row holds one person's counts for the stimuli that the design cannot tell apart. */
  private readonly starts: Uint32Array;
  private readonly stimuli: Uint32Array;
  private readonly counts: Uint32Array;

  // The derivatives are sums over terms, each a weight times one, two or three of the term's features.
  private readonly weights: Float64Array[];
  private readonly columns: Float64Array[];

  constructor(
    { people, starts, slots, counts, width }: Tally,
    private readonly design: Design,
  ) {
    const standIn = standIns(design);
    this.starts = new Uint32Array(people + 1);
    this.stimuli = new Uint32Array(slots.length);
    this.counts = new Uint32Array(slots.length * width);
    const latestRow = new Int32Array(standIn.length).fill(-1);
    let rows = 0;
    let longest = 0;
    for (let person = 0; person < people; person++) {
      const first = rows;
      for (let entry = starts[person]; entry < starts[person + 1]; entry++) {
        const shown = (slots[entry] / width) | 0;
        const stimulus = standIn[shown];
        if (latestRow[stimulus] < first) {
          latestRow[stimulus] = rows;
          this.stimuli[rows++] = stimulus;
        }
        this.counts[(latestRow[stimulus] - shown) * width + slots[entry]] += counts[entry];
      }
      this.starts[person + 1] = rows;
      longest = Math.max(longest, rows - first);
    }
    const terms = (): Float64Array => new Float64Array(longest * width).fill(1);
    this.weights = range(3).map(terms);
    this.columns = range(design.size).map(terms);
  }

  /** Fills in the rest of an expansion from its `at`. */
  expand(person: number, expansion: Expansion): void {
    const { weights, columns } = this;
    const { width, size } = this.design;
    const first = this.starts[person];
    const rows = this.starts[person + 1] - first;
    const terms = width === 2 ? rows : rows * width;
    expansion.value =
      width === 2 ? this.binaryTerms(first, rows, expansion.at) : this.choiceTerms(first, rows, expansion.at);
    for (let i = 1; i < size; i++) {
      for (let j = 0; j < i; j++) {
        this.sumPair(terms, i, j, expansion);
        for (let k = 0; k < j; k++) {
          let sum = 0;
          for (let t = 0; t < terms; t++) sum += weights[2][t] * columns[i][t] * columns[j][t] * columns[k][t];
          setThird(expansion.third, size, i, j, k, sum);
        }
      }
    }
  }

  /** Every derivative that involves no coefficients but i and j, in one pass. */
  private sumPair(terms: number, i: number, j: number, { gradient, information, third }: Expansion): void {
    const { size } = this.design;
    const [first, second, skew] = this.weights;
    const xs = this.columns[i];
    const ys = this.columns[j];
    let gx = 0,
      gy = 0,
      hxx = 0,
      hxy = 0,
      hyy = 0,
      txxx = 0,
      txxy = 0,
      txyy = 0,
      tyyy = 0;
    for (let t = 0; t < terms; t++) {
      const x = xs[t];
      const y = ys[t];
      gx += first[t] * x;
      gy += first[t] * y;
      hxx += second[t] * x * x;
      hxy += second[t] * x * y;
      hyy += second[t] * y * y;
      txxx += skew[t] * x * x * x;
      txxy += skew[t] * x * x * y;
      txyy += skew[t] * y * y * x;
      tyyy += skew[t] * y * y * y;
    }
    gradient[i] = gx;
    gradient[j] = gy;
    information[i * size + i] = hxx;
    information[i * size + j] = information[j * size + i] = hxy;
    information[j * size + j] = hyy;
    setThird(third, size, i, i, i, txxx);
    setThird(third, size, i, i, j, txxy);
    setThird(third, size, i, j, j, txyy);
    setThird(third, size, j, j, j, tyyy);
  }

  /** Two answers need only one term a row. Returns the log likelihood. */
  private binaryTerms(first: number, rows: number, at: Float64Array): number {
    const { stimuli, counts, columns } = this;
    const { size, features } = this.design;
    const [residuals, variances, skews] = this.weights;
    const logOdds = residuals.fill(at[0], 0, rows);
    for (let j = 1; j < size; j++) {
      const column = columns[j];
      for (let i = 0; i < rows; i++) {
        column[i] = features[(2 * stimuli[first + i] + 1) * size + j];
        logOdds[i] += at[j] * column[i];
      }
    }
    let value = 0;
    // Rows of one or two answers are multiplied up, which saves a logarithm each.
    let product = 1;
    for (let i = 0; i < rows; i++) {
      const likelier = +(logOdds[i] > 0);
      const sign = 2 * likelier - 1;
      const against = counts[2 * (first + i) + 1 - likelier];
      const n = against + counts[2 * (first + i) + likelier];
      const odds = Math.exp(-sign * logOdds[i]);
      const p = 1 / (1 + odds);
      value -= against * sign * logOdds[i];
      if (n > 2) value += n * Math.log(p);
      else product *= n === 1 ? p : p * p;
      if (product < 1e-200) {
        value += Math.log(product);
        product = 1;
      }
      residuals[i] = sign * (n * odds * p - against);
      variances[i] = n * odds * p * p;
      skews[i] = sign * variances[i] * (odds - 1) * p;
    }
    return value + Math.log(product);
  }

  /** A term for each answer, whose features are taken from their mean. Returns the log likelihood. */
  private choiceTerms(first: number, rows: number, at: Float64Array): number {
    const { stimuli, counts, columns } = this;
    const { width, size, features } = this.design;
    const [observed, expected, p] = this.weights;
    let value = 0;
    for (let row = 0; row < rows; row++) {
      const term = row * width;
      const slot = stimuli[first + row] * width;
      let top = -Infinity;
      let n = 0;
      for (let a = 0; a < width; a++) {
        let utility = 0;
        for (let j = 0; j < size; j++) utility += at[j] * features[(slot + a) * size + j];
        observed[term + a] = counts[first * width + term + a];
        p[term + a] = utility;
        top = Math.max(top, utility);
        n += observed[term + a];
        value += observed[term + a] * utility;
      }
      let sum = 0;
      for (let a = 0; a < width; a++) sum += p[term + a] = Math.exp(p[term + a] - top);
      value -= n * (top + Math.log(sum));
      for (let j = 0; j < size; j++) {
        let mean = 0;
        for (let a = 0; a < width; a++) mean += (p[term + a] / sum) * features[(slot + a) * size + j];
        for (let a = 0; a < width; a++) columns[j][term + a] = features[(slot + a) * size + j] - mean;
      }
      for (let a = 0; a < width; a++) expected[term + a] = p[term + a] *= n / sum;
    }
    return value;
  }
}
