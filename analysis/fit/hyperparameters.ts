// Fits the model's own settings to a study's answers, and judges them on people left out.
import { extent, sum } from 'd3-array';
import type { Experiment, ImageLibrary, Stimulus } from '../../experiments/definition.ts';
import { binaryDesign } from '../statistics/design.ts';
import { attempt, NotEstimable } from '../statistics/estimable.ts';
import { fitLogit } from '../statistics/logit.ts';
import {
  advantageOf,
  fitPeople,
  foldsOf,
  isDecisive,
  meanLoss,
  mixedAicOf,
  type PeopleFit,
} from '../statistics/mixed/held-out.ts';
import { type Dataset, headlinePredictor } from './dataset.ts';
import { estimateInto } from './results.ts';
import type { HyperparameterFit, Reasons } from './types.ts';

interface Task {
  experiment: Experiment;
  stimuli: Stimulus[];
  images: ImageLibrary;
}

/** Each hyperparameter's distance from the paper's value, in doublings. */
type Position = number[];

const FOLDS = 5;
const STEPS = [2, 1, 0.5];
/** The SD, in doublings, of a prior around the paper's values. It holds those in place that the answers say nothing on. */
const PRIOR_SD = 3;
const MAX_DISTANCE = 10;

/**
 * A compass search. It needs no derivatives, which a predictor that is itself an optimum lacks, and it keeps to a
 * grid, so the folds ask for mostly the same predictors while each is steered by its own answers alone.
 */
async function search(dimensions: number, score: (position: Position) => Promise<number>): Promise<Position> {
  let position: Position = new Array(dimensions).fill(0);
  let best = await score(position);
  for (const step of STEPS) {
    for (let failures = 0, move = 0; failures < 2 * dimensions; ) {
      const axis = move >> 1;
      const next = position.with(axis, position[axis] + (move & 1 ? -step : step));
      const reached = Math.abs(next[axis]) > MAX_DISTANCE ? -Infinity : await score(next);
      if (reached > best) [position, best, failures] = [next, reached, 0];
      else [failures, move] = [failures + 1, (move + 1) % (2 * dimensions)];
    }
  }
  return position;
}

export async function fitHyperparameters(
  dataset: Dataset,
  { experiment, stimuli, images }: Task,
  reasons: Reasons,
  onProgress: (share: number) => void,
): Promise<HyperparameterFit | null> {
  const { tally } = dataset;
  const settings = Object.entries(experiment.hyperparameters ?? {});
  const folds = foldsOf(tally, FOLDS);
  const fitOf = (predictor: Float64Array): PeopleFit => {
    const design = binaryDesign([predictor], tally.totals);
    return fitPeople(tally, design, fitLogit(design, tally.totals), folds);
  };
  const paper = estimateInto(reasons, 'hyperparameters', () => {
    if (settings.length === 0) throw new NotEstimable('This task’s model has none to fit.');
    if (reasons.headline) throw new NotEstimable(reasons.headline);
    return fitOf(headlinePredictor(dataset));
  });
  if (!paper) return null;

  const valueAt = (position: Position, i: number): number => settings[i][1].paper * 2 ** position[i];
  const predictor = experiment.predictors[experiment.model.predictors[0]];
  const fits = new Map<string, PeopleFit | null>([[String(settings.map(() => 0)), paper]]);
  const fitAt = (position: Position): PeopleFit => fits.get(String(position)) as PeopleFit;

  async function compute(position: Position): Promise<PeopleFit | null> {
    const hyperparameters = Object.fromEntries(settings.map(([name], i) => [name, valueAt(position, i)]));
    const values = new Float64Array(stimuli.length);
    for (const [i, { geometry }] of stimuli.entries()) {
      values[i] = await predictor.compute(geometry, { hyperparameters, images });
      // The search's length is unknown, so the share only nears its end.
      onProgress(1 - Math.exp(-(fits.size - 1 + i / stimuli.length) / (15 * settings.length)));
    }
    return values.every(Number.isFinite) ? attempt(() => fitOf(values)) : null;
  }

  const bestFor = (people: number[]): Promise<Position> =>
    search(settings.length, async (position) => {
      if (!fits.has(String(position))) fits.set(String(position), await compute(position));
      const fit = fits.get(String(position));
      if (!fit) return -Infinity;
      return -sum(people, (person) => fit.fitted[person]) - sum(position, (distance) => (distance / PRIOR_SD) ** 2) / 2;
    });

  const best = await bestFor(folds.flat());
  const byFold: Position[] = [];
  const losses = new Float64Array(tally.people);
  for (const [i, fold] of folds.entries()) {
    byFold.push(await bestFor(folds.toSpliced(i, 1).flat()));
    for (const person of fold) losses[person] = fitAt(byFold[i]).heldOut[person];
  }
  const fittedAdvantage = advantageOf(tally, losses, paper.heldOut);
  const [paperAic, fittedAic] = [paper, fitAt(best)].map(mixedAicOf);
  return {
    values: settings.map(([name, { label, paper }], i) => ({
      name,
      label,
      paper,
      fitted: valueAt(best, i),
      range: extent(byFold, (position) => valueAt(position, i)) as [number, number],
    })),
    mixedAic:
      paperAic === null || fittedAic === null ? null : { paper: paperAic, fitted: fittedAic + 2 * settings.length },
    heldOutLogLoss: { paper: meanLoss(tally, paper.heldOut), fitted: meanLoss(tally, losses) },
    fittedAdvantage,
    winner: isDecisive(fittedAdvantage, tally) ? (fittedAdvantage.estimate > 0 ? 'fitted' : 'paper') : null,
    folds: byFold.length,
  };
}
