// The fits of other hyperparameters than the paper's. Nearly all their cost is in computing the predictor anew.
import { range, sum } from 'd3-array';
import { binaryDesign } from '../statistics/design.ts';
import { attempt } from '../statistics/estimable.ts';
import { fitLogit } from '../statistics/logit.ts';
import { fitPeople, foldsOf, type PeopleFit } from '../statistics/mixed/held-out.ts';
import { type Tally, tallyAnswers } from '../statistics/tally.ts';

export const FOLDS = 5;
/** A sample of fewer stimuli says too little. */
const LEAST_SAMPLE = 30;

/** Each hyperparameter's distance from the paper's value, in doublings. */
export type Position = number[];

export function fitOf(tally: Tally, predictor: Float64Array): PeopleFit {
  const design = binaryDesign([predictor], tally.totals);
  return fitPeople(tally, design, fitLogit(design, tally.totals), foldsOf(tally, FOLDS));
}

/** The answers to the first so many stimuli, and who gave them. A study's stimuli are in the order of their hashes. */
function sampleOf({ people, starts, slots, counts }: Tally, stimuli: number): { tally: Tally; people: number[] } {
  const present = range(people).filter((person) => slots[starts[person]] < 2 * stimuli);
  const tally = tallyAnswers(present, { stimuli, width: 2, maxEntries: slots.length }, (person, add) => {
    for (let entry = starts[person]; entry < starts[person + 1] && slots[entry] < 2 * stimuli; entry++) {
      add(slots[entry] >> 1, slots[entry] & 1, counts[entry]);
    }
  });
  return { tally, people: present };
}

export class Candidates {
  /** Each has twice the stimuli of the one before, and the last has them all. */
  private readonly samples: ReturnType<typeof sampleOf>[];
  private readonly known = new Map<string, { values: number[]; fits: (PeopleFit | null)[] }>();

  constructor(
    tally: Tally,
    paper: { position: Position; values: Float64Array },
    private readonly predict: (position: Position, stimulus: number) => number | Promise<number>,
  ) {
    const sizes = [paper.values.length];
    while (sizes[0] >= 2 * LEAST_SAMPLE) sizes.unshift(Math.ceil(sizes[0] / 2));
    this.samples = sizes.map((size) => sampleOf(tally, size));
    this.known.set(String(paper.position), { values: [...paper.values], fits: [] });
  }

  get stages(): number {
    return this.samples.length;
  }

  /** Null if the answers cannot be fitted there. */
  async fitAt(position: Position, stage = this.stages - 1): Promise<PeopleFit | null> {
    const candidate = this.known.get(String(position)) ?? { values: [], fits: [] };
    this.known.set(String(position), candidate);
    const { values, fits } = candidate;
    if (fits[stage] === undefined) {
      const { tally } = this.samples[stage];
      const stimuli = tally.totals.length / 2;
      while (values.length < stimuli) values.push(await this.predict(position, values.length));
      const predictor = Float64Array.from(values.slice(0, stimuli));
      fits[stage] = predictor.every(Number.isFinite) ? attempt(() => fitOf(tally, predictor)) : null;
    }
    return fits[stage];
  }

  /** Of these people's answers in one sample. */
  async logLikelihood(position: Position, stage: number, people: Set<number>): Promise<number> {
    const fit = await this.fitAt(position, stage);
    if (!fit) return -Infinity;
    return -sum(this.samples[stage].people, (person, i) => (people.has(person) ? fit.fitted[i] : 0));
  }
}
