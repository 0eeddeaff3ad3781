import { indicesByLabel } from '../groups.ts';
import { divide, type Region, type Shape } from './shape.ts';
import type { Chord } from './skeleton.ts';

/** One decision in a division, with all else held fixed: where to cut a region, if anywhere. */
export interface Choice {
  region: Region;
  /** What each of the region's chords would add to the log joint. */
  gains: number[];
  /** The best of them, and its gain, which is -Infinity if the region is too small to cut. */
  chord: Chord;
  gain: number;
  /** The division's cuts outside this choice. */
  others: Chord[];
}

export function weigh(weights: readonly number[], terms: readonly number[], from = 0, to = terms.length): number {
  let sum = 0;
  for (let k = from; k < to; k++) sum += weights[k] * terms[k];
  return sum;
}

/** A shape with some cuts, which starts at a local maximum of the log joint under the given weights. */
export class Division {
  cuts: Chord[] = [];

  constructor(
    private readonly shape: Shape,
    private readonly weights: readonly number[],
  ) {
    // Every step raises the log joint, so this ends.
    do while (this.addBest(0));
    while (this.cuts.filter((cut) => this.reconsider(cut)).length);
  }

  /** A label for each point. */
  labels(cuts: Chord[] = this.cuts): number[] {
    const labels = this.shape.points.map(() => 0);
    const outerFirst = cuts.toSorted((a, b) => b.to - b.from - (a.to - a.from));
    outerFirst.forEach(({ from, to }, k) => {
      labels.fill(k + 1, from, to);
    });
    return labels;
  }

  parts(cuts: Chord[] = this.cuts): number[][] {
    return [...indicesByLabel(this.labels(cuts)).values()];
  }

  /** Whether each part should be cut again, and where each cut should be, if it should be at all. */
  choices(): Choice[] {
    return [...this.furtherCuts(), ...this.cuts.map((cut) => this.choiceOf(cut))];
  }

  /** Makes the best further cut, if it gains more than `least`. */
  addBest(least: number): boolean {
    const { chord, gain } = this.furtherCuts().reduce((a, b) => (b.gain > a.gain ? b : a));
    if (gain > least) this.cuts = [...this.cuts, chord];
    return gain > least;
  }

  /** Moves or removes a cut, if that gains. */
  private reconsider(cut: Chord): boolean {
    const { region, gains, chord, gain, others } = this.choiceOf(cut);
    const present = gains[region.chords.indexOf(cut)] ?? -Infinity;
    if (Math.max(gain, 0) <= present + 1e-9) return false;
    this.cuts = gain > 0 ? [...others, chord] : others;
    return true;
  }

  private furtherCuts(): Choice[] {
    return this.parts().map((part) => this.choose(part, this.cuts));
  }

  private choiceOf(cut: Chord): Choice {
    const others = this.cuts.filter((other) => other !== cut);
    const [joined] = this.parts(others).filter((part) => divide(part, cut).every((side) => side.length));
    return this.choose(joined, others);
  }

  private choose(members: number[], others: Chord[]): Choice {
    const region = this.shape.region(members);
    const gains = region.changes.map((change) => weigh(this.weights, change));
    const gain = Math.max(...gains);
    return { region, gains, chord: region.chords[gains.indexOf(gain)], gain, others };
  }
}
