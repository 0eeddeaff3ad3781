import { indicesByLabel } from '../groups.ts';
import { divide, type Region, type Shape } from './shape.ts';
import type { Chord } from './skeleton.ts';

/** One decision in a division, with all else held fixed: where to cut a region, if anywhere. */
export interface Choice {
  region: Region;
  /** What each of the region's chords would add to the log joint. */
  gains: number[];
  /** The best of them, and its gain. A region that is too small to cut has none, and a gain of -Infinity. */
  chord: Chord | undefined;
  gain: number;
  /** The gain of the cut that the division has there, or 0 if it has none. */
  present: number;
  /** The division's cuts outside this choice. */
  others: readonly Chord[];
}

export function weigh(weights: readonly number[], terms: readonly number[]): number {
  let sum = 0;
  for (let k = 0; k < terms.length; k++) sum += weights[k] * terms[k];
  return sum;
}

/** A shape with some cuts, and the weights by which to judge them. */
export class Division {
  constructor(
    private readonly shape: Shape,
    private readonly weights: readonly number[],
    readonly cuts: readonly Chord[] = [],
  ) {}

  /** A local maximum of the log joint: no cut can be added, moved or removed with a gain. */
  static best(shape: Shape, weights: readonly number[]): Division {
    let division = new Division(shape, weights);
    for (let next = division.improved(); next; next = next.improved()) division = next;
    return division;
  }

  /** With the best further cut, even at a loss, if any part is large enough. */
  finer(): Division {
    const { chord } = bestOf(this.furtherCuts());
    return chord ? this.with([...this.cuts, chord]) : this;
  }

  /** A label for each point. */
  labels(): number[] {
    const labels = this.shape.points.map(() => 0);
    const outerFirst = this.cuts.toSorted((a, b) => b.to - b.from - (a.to - a.from));
    outerFirst.forEach(({ from, to }, k) => {
      labels.fill(k + 1, from, to);
    });
    return labels;
  }

  parts(): number[][] {
    return [...indicesByLabel(this.labels()).values()];
  }

  /** Whether each part should be cut again, and where each cut should be, if it should be at all. */
  choices(): Choice[] {
    return [...this.furtherCuts(), ...this.presentCuts()];
  }

  with(cuts: readonly Chord[]): Division {
    return new Division(this.shape, this.weights, cuts);
  }

  /** Adding comes first, since weighing the present cuts again means measuring a new region for each. */
  private improved(): Division | undefined {
    let choice = bestOf(this.furtherCuts());
    if (!(choice.gain > LEAST_GAIN) && this.cuts.length) choice = bestOf(this.presentCuts());
    if (!(advantage(choice) > LEAST_GAIN)) return undefined;
    return this.with(choice.chord && choice.gain > 0 ? [...choice.others, choice.chord] : choice.others);
  }

  private furtherCuts(): Choice[] {
    return this.parts().map((part) => this.choose(part));
  }

  private presentCuts(): Choice[] {
    return this.cuts.map((cut) => {
      const without = this.with(this.cuts.filter((other) => other !== cut));
      const [joined] = without.parts().filter((part) => divide(part, cut).every((side) => side.length));
      return without.choose(joined, cut);
    });
  }

  private choose(members: number[], cut?: Chord): Choice {
    const region = this.shape.region(members);
    const gains = region.changes.map((change) => weigh(this.weights, change));
    const gain = Math.max(...gains);
    const present = cut ? gains[region.chords.indexOf(cut)] : 0;
    return { region, gains, chord: region.chords[gains.indexOf(gain)], gain, present, others: this.cuts };
  }
}

/** Anything less may be rounding error, on which a search could go round for ever. */
const LEAST_GAIN = 1e-9;

const advantage = ({ gain, present }: Choice): number => Math.max(0, gain) - present;

/** The choice whose change would gain most, or else the one with the least bad cut. */
const bestOf = (choices: Choice[]): Choice =>
  choices.reduce((a, b) => ((advantage(b) - advantage(a) || b.gain - a.gain) > 0 ? b : a));
