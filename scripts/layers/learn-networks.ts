import { toWorkingLab } from '../../model/layers/image.ts';
import { type Measurements, measure } from '../../model/layers/measure.ts';
import { mergeGreedily } from '../../model/layers/merging.ts';
import { logOdds, type Network } from '../../model/layers/network.ts';
import { pairCues } from '../../model/layers/pair-cues.ts';
import { randomIndex, seededUniform } from '../../model/layers/random.ts';
import { connectCells, type Region } from '../../model/layers/regions.ts';
import { type Networks, SETTINGS } from '../../model/layers/settings.ts';
import { formSuperpixels } from '../../model/layers/superpixels.ts';
import { dot } from '../../model/layers/vectors.ts';
import { type Example, fitNetwork } from './fit-network.ts';
import type { Photograph } from './photographs.ts';
import { overlaps } from './scores.ts';

const PAIRS_PER_PHOTOGRAPH = 2000;
const MERGE_ROUNDS = 2;

export interface Lesson {
  measured: Measurements;
  people: Uint8Array[];
  /** How much its examples count. */
  weight: number;
}

export function lessonFrom({ image, people }: Photograph, weight: number): Lesson {
  const measured = measure(toWorkingLab(image), seededUniform(1));
  if (people.some(({ length }) => length !== measured.cells.cellOf.length)) {
    throw new Error('Each photograph must have at most 160,000 pixels, and label maps of its own size.');
  }
  return { measured, people, weight };
}

/** Gives the share of people who put two regions together; a region that straddles segments counts in part. */
function agreementIn({ measured, people }: Lesson): (first: Region, second: Region) => number {
  const tables = people.map((person) => overlaps(measured.cells.cellOf, person));
  // A cell's histogram identifies it in every graph that is built from it.
  const known = new WeakMap(measured.regions.map(({ counts }, cell) => [counts, tables.map((table) => table[cell])]));
  const labelsIn = ({ counts, parts }: Region): Float64Array[] => {
    if (parts && !known.has(counts)) {
      const [first, second] = parts.map(labelsIn);
      known.set(
        counts,
        first.map((row, person) => row.map((pixels, label) => pixels + second[person][label])),
      );
    }
    return known.get(counts) as Float64Array[];
  };
  return (first, second) => {
    const theirs = labelsIn(second);
    const cosine = (row: Float64Array, person: number): number =>
      dot(row, theirs[person]) / Math.sqrt(dot(row, row) * dot(theirs[person], theirs[person]));
    return labelsIn(first).reduce((sum, row, person) => sum + cosine(row, person), 0) / people.length;
  };
}

function borderExamples(lesson: Lesson): Example[] {
  const { borders, regions } = lesson.measured;
  const agreement = agreementIn(lesson);
  return borders.map(({ first, second, cues, length }) => ({
    cues,
    target: agreement(regions[first], regions[second]),
    weight: lesson.weight * length,
  }));
}

/** The pairs that come up when the cells are merged by `rate`. Large regions matter more, and are rarer. */
function mergeExamples(lesson: Lesson, border: Network, rate: (cues: number[]) => number): Example[] {
  const { borders, regions, cells } = lesson.measured;
  const agreement = agreementIn(lesson);
  const random = seededUniform(1);
  const examples: Example[] = [];
  const observe = (cues: number[], first: Region, second: Region): number => {
    const weight = lesson.weight * 20 * (Math.min(first.pixels, second.pixels) / cells.cellOf.length) ** 0.7;
    if (random() < weight) examples.push({ cues, target: agreement(first, second), weight: Math.max(1, weight) });
    return rate(cues);
  };
  const evenly = (cues: number[], first: Region, second: Region): number =>
    observe(cues, first, second) - SETTINGS.smallFirst * Math.log(Math.min(first.pixels, second.pixels));
  mergeGreedily(mergeGreedily(connectCells(regions, borders, border), evenly, SETTINGS.superpixels).rest, observe);
  return examples;
}

function pairExamples(lesson: Lesson, networks: Networks): Example[] {
  const agreement = agreementIn(lesson);
  const random = seededUniform(1);
  const { regions, areas, mergings } = formSuperpixels(lesson.measured, { ...SETTINGS, networks }, random);
  const cuesOf = pairCues(regions, mergings);
  return Array.from({ length: PAIRS_PER_PHOTOGRAPH }, () => {
    const first = randomIndex(random, regions.length);
    const second = (first + 1 + randomIndex(random, regions.length - 1)) % regions.length;
    const weight = lesson.weight * Math.sqrt(areas[first] * areas[second]);
    return { cues: cuesOf(first, second), target: agreement(regions[first], regions[second]), weight };
  });
}

/** Fits the three networks in turn, each on what the earlier ones produce. */
export function learnNetworks(lessons: Lesson[]): Networks {
  const border = fitNetwork(lessons.flatMap(borderExamples), { units: 8, decay: 1e-3, steps: 5000 });

  // The first merging goes by edge strength alone. Each later one shows the network the results of its own choices.
  let examples = lessons.flatMap((lesson) => mergeExamples(lesson, border, ([edgeLogOdds]) => -edgeLogOdds));
  const fitMerge = (): Network => fitNetwork(examples, { units: 8, decay: 3e-3, steps: 3000 });
  let merge = fitMerge();
  for (let round = 0; round < MERGE_ROUNDS; round++) {
    examples = examples.concat(
      lessons.flatMap((lesson) => mergeExamples(lesson, border, (cues) => logOdds(merge, cues))),
    );
    merge = fitMerge();
  }

  const pairs = lessons.flatMap((lesson) => pairExamples(lesson, { ...SETTINGS.networks, border, merge }));
  return { border, merge, pair: fitNetwork(pairs, { units: 0, decay: 3e-3, steps: 1500 }) };
}
