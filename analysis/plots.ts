// Reduces any number of trials to the few points that the figures draw.
import { range } from 'd3-array';
import { type Dataset, headlinePredictor } from './dataset.ts';
import type { Miss, Plots } from './fit.ts';
import { binaryDesign, givenCoefficients, type Line, lineOf } from './statistics/design.ts';
import { attempt } from './statistics/estimable.ts';
import { firth, sigmoid } from './statistics/logit.ts';
import type { Cell } from './statistics/pooled.ts';
import type { Headline } from './statistics/regression.ts';
import type { Tally } from './statistics/tally.ts';

const MAX_CELLS = 700;
const MAX_PEOPLE = 40;
const MAX_SINGLE_ANSWERS = 400;
const MAX_BINS = 15;
/** A person's curve is only drawn, so it is fitted to this many bins at most. */
const MAX_PERSON_BINS = 500;
const MISSES = 6;

/** At most `count` indices below `length`, evenly spread. */
const spread = (length: number, count: number): number[] =>
  range(Math.min(length, count)).map((i) => (length <= count ? i : Math.round((i * (length - 1)) / (count - 1))));

const byPredictor = (cells: Cell[]): Cell[] => cells.toSorted((a, b) => a.predictor - b.predictor);

/** Merges sorted cells into about `count` of equal size. Equal predictors stay together. */
function binsOf(cells: Cell[], count: number): Cell[] {
  const size = cells.reduce((sum, { trials }) => sum + trials, 0) / count;
  const bins: Cell[] = [];
  let [passed, lastPlace] = [0, -1];
  cells.forEach((cell, i) => {
    const place = Math.floor((passed + cell.trials / 2) / size);
    passed += cell.trials;
    if (place > lastPlace && cell.predictor !== cells[i - 1]?.predictor) {
      bins.push({ ...cell });
      lastPlace = place;
      return;
    }
    const bin = bins[bins.length - 1];
    bin.ones += cell.ones;
    bin.trials += cell.trials;
    bin.predictor += ((cell.predictor - bin.predictor) * cell.trials) / bin.trials;
  });
  return bins;
}

function personCurve({ starts, slots, counts }: Tally, predictor: Float64Array, person: number): Line {
  const answers = range(starts[person], starts[person + 1]).map(
    (entry): Cell => ({
      predictor: predictor[slots[entry] >> 1],
      ones: (slots[entry] & 1) * counts[entry],
      trials: counts[entry],
    }),
  );
  const bins = binsOf(byPredictor(answers), MAX_PERSON_BINS);
  const totals = Float64Array.from(bins.flatMap(({ ones, trials }) => [trials - ones, ones]));
  const design = binaryDesign([Float64Array.from(bins, (bin) => bin.predictor)], totals);
  return lineOf(givenCoefficients(design, firth(design, totals).coefficients));
}

/** The stimuli with the largest deviance from the fit, of those where it is off by more than chance usually is. */
function missesOf(dataset: Dataset, stimuli: (Cell & { stimulus: number })[], { intercept, slope }: Line): Miss[] {
  const surprise = (count: number, expected: number): number =>
    count > 0 ? 2 * count * Math.log(count / Math.max(expected, 1e-300)) : 0;
  const worst: { cell: (typeof stimuli)[number]; expected: number; deviance: number }[] = [];
  for (const cell of stimuli) {
    const { predictor, ones, trials } = cell;
    const expected = sigmoid(intercept + slope * predictor);
    const deviance = surprise(ones, trials * expected) + surprise(trials - ones, trials * (1 - expected));
    if (deviance <= (worst[MISSES - 1]?.deviance ?? 2 * Math.LN2)) continue;
    worst.push({ cell, expected, deviance });
    worst.sort((a, b) => b.deviance - a.deviance).splice(MISSES);
  }
  return worst.map(({ cell: { stimulus, ...cell }, expected }) => ({
    ...dataset.describe(stimulus),
    ...cell,
    expected,
  }));
}

export function plotsOf(dataset: Dataset, cells: Cell[], headline: Headline | null): Plots {
  const { tally } = dataset;
  const { totals } = tally;
  const predictor = headlinePredictor(dataset);
  const stimuli = range(predictor.length)
    .map((stimulus) => ({
      stimulus,
      predictor: predictor[stimulus],
      ones: totals[2 * stimulus + 1],
      trials: totals[2 * stimulus] + totals[2 * stimulus + 1],
    }))
    .filter(({ trials }) => trials > 0);
  const answers = byPredictor(stimuli);
  const plain = ({ predictor, ones, trials }: Cell): Cell => ({ predictor, ones, trials });
  const sortedCells = byPredictor(cells);
  return {
    domain: [answers[0].predictor, answers[answers.length - 1].predictor],
    cells: spread(cells.length, MAX_CELLS).map((i) => sortedCells[i]),
    bins: binsOf(answers, Math.min(MAX_BINS, Math.ceil(Math.sqrt(tally.trials) - 1) || 1)).map(plain),
    answers: tally.trials <= MAX_SINGLE_ANSWERS ? answers.map(plain) : null,
    people: spread(tally.people, MAX_PEOPLE).flatMap(
      (person) => attempt(() => personCurve(tally, predictor, person)) ?? [],
    ),
    misses: headline ? missesOf(dataset, stimuli, headline.estimate) : [],
    images: {},
  };
}
