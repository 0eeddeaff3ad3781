// Reduces any number of trials to the few points that the figures draw.
import { range, sum } from 'd3-array';
import { binaryDesign, givenCoefficients, type Line, lineOf } from '../statistics/design.ts';
import { attempt } from '../statistics/estimable.ts';
import { firth, sigmoid } from '../statistics/logit.ts';
import { answeredInOrder, type Cells } from '../statistics/pooled.ts';
import type { Headline } from '../statistics/regression.ts';
import type { Tally } from '../statistics/tally.ts';
import { type Dataset, headlinePredictor } from './dataset.ts';
import type { Cell, Miss, Plots } from './types.ts';

const MAX_CELLS = 700;
const MAX_PEOPLE = 40;
const MAX_SINGLE_ANSWERS = 400;
const MAX_BINS = 15;
/** A person's curve is only drawn, so it is fitted to this many bins at most. */
const MAX_PERSON_BINS = 80;
const MISSES = 6;
/** The deviance that chance alone passes one time in ten. */
const LEAST_MISS = 2.71;

/** At most `count` indices below `length`, evenly spread. */
const spread = (length: number, count: number): number[] =>
  range(Math.min(length, count)).map((i) => (length <= count ? i : Math.round((i * (length - 1)) / (count - 1))));

type CellAt = (index: number) => Cell;

/** Merges cells, taken in the order of their predictor, into about `count` of equal size. Equal predictors stay together. */
function binsOf(order: number[], cellAt: CellAt, count: number): Cell[] {
  const size = sum(order, (index) => cellAt(index).trials) / count;
  const bins: Cell[] = [];
  let passed = 0;
  let lastPlace = -1;
  let lastPredictor = Number.NaN;
  for (const index of order) {
    const { predictor, ones, trials } = cellAt(index);
    const place = Math.floor((passed + trials / 2) / size);
    if (place > lastPlace && predictor !== lastPredictor) {
      bins.push({ predictor, ones: 0, trials: 0 });
      lastPlace = place;
    }
    const bin = bins[bins.length - 1];
    bin.ones += ones;
    bin.trials += trials;
    bin.predictor += ((predictor - bin.predictor) * trials) / bin.trials;
    passed += trials;
    lastPredictor = predictor;
  }
  return bins;
}

function personCurve({ starts, slots, counts }: Tally, predictor: Float64Array, person: number): Line {
  const predictorAt = (entry: number): number => predictor[slots[entry] >> 1];
  const bins = binsOf(
    range(starts[person], starts[person + 1]).sort((a, b) => predictorAt(a) - predictorAt(b)),
    (entry) => ({ predictor: predictorAt(entry), ones: (slots[entry] & 1) * counts[entry], trials: counts[entry] }),
    MAX_PERSON_BINS,
  );
  const totals = Float64Array.from(bins.flatMap(({ ones, trials }) => [trials - ones, ones]));
  const design = binaryDesign([Float64Array.from(bins, (bin) => bin.predictor)], totals);
  return lineOf(givenCoefficients(design, firth(design, totals).coefficients));
}

/** The stimuli with the largest deviance from the fit.  */
function missesOf(dataset: Dataset, stimuli: number[], cellAt: CellAt, { intercept, slope }: Line): Miss[] {
  const surprise = (count: number, expected: number): number =>
    count > 0 ? 2 * count * Math.log(count / Math.max(expected, 1e-300)) : 0;
  const worst: { stimulus: number; expected: number; deviance: number }[] = [];
  for (const stimulus of stimuli) {
    const { predictor, ones, trials } = cellAt(stimulus);
    const expected = sigmoid(intercept + slope * predictor);
    const deviance = surprise(ones, trials * expected) + surprise(trials - ones, trials * (1 - expected));
    if (deviance <= (worst[MISSES - 1]?.deviance ?? LEAST_MISS)) continue;
    worst.push({ stimulus, expected, deviance });
    worst.sort((a, b) => b.deviance - a.deviance).splice(MISSES);
  }
  return worst.map(({ stimulus, expected }) => ({ ...dataset.describe(stimulus), ...cellAt(stimulus), expected }));
}

export function plotsOf(dataset: Dataset, cells: Cells, headline: Headline | null): Plots {
  const { tally } = dataset;
  const { totals } = tally;
  const predictor = headlinePredictor(dataset);
  const trialsAt = (stimulus: number): number => totals[2 * stimulus] + totals[2 * stimulus + 1];
  const cellAt: CellAt = (stimulus) => ({
    predictor: predictor[stimulus],
    ones: totals[2 * stimulus + 1],
    trials: trialsAt(stimulus),
  });
  const stimuli = answeredInOrder(predictor, trialsAt);
  return {
    domain: [predictor[stimuli[0]], predictor[stimuli[stimuli.length - 1]]],
    cells: spread(cells.trials.length, MAX_CELLS).map((i) => ({
      predictor: cells.predictor[i],
      ones: cells.ones[i],
      trials: cells.trials[i],
    })),
    bins: binsOf(stimuli, cellAt, Math.min(MAX_BINS, Math.ceil(Math.sqrt(tally.trials) - 1) || 1)),
    answers: tally.trials <= MAX_SINGLE_ANSWERS ? stimuli.map(cellAt) : null,
    people: spread(tally.people, MAX_PEOPLE).flatMap(
      (person) => attempt(() => personCurve(tally, predictor, person)) ?? [],
    ),
    misses: headline ? missesOf(dataset, stimuli, cellAt, headline.estimate) : [],
    images: {},
  };
}
