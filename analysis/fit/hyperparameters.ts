// Fits the model's own settings to a study's answers, and judges them on people left out.
import { extent, sum } from 'd3-array';
import type { Experiment, ImageLibrary, Stimulus } from '../../experiments/definition.ts';
import { NotEstimable } from '../statistics/estimable.ts';
import {
  advantageOf,
  foldsOf,
  isDecisive,
  meanLoss,
  mixedAicOf,
  type PeopleFit,
} from '../statistics/mixed/held-out.ts';
import { Candidates, FOLDS, fitOf, type Position } from './candidates.ts';
import { type Dataset, headlinePredictor } from './dataset.ts';
import { estimateInto } from './results.ts';
import type { HyperparameterFit, Reasons } from './types.ts';

interface Task {
  experiment: Experiment;
  stimuli: Stimulus[];
  images: ImageLibrary;
}

const STEPS = [2, 1, 0.5];
/** The SD, in doublings, of a prior around the paper's values. It holds those in place that the answers say nothing on. */
const PRIOR_SD = 3;
const MAX_DISTANCE = 10;
/** In log likelihood. A better position falls this far behind on a sample about one time in fifty, at worst. */
const HOPELESS = 2;

const logPrior = (position: Position): number => -sum(position, (distance) => (distance / PRIOR_SD) ** 2) / 2;

/** Whether these people's answers favour `next`. Most moves fail, and a sample of the stimuli is enough to show it. */
async function isBetter(candidates: Candidates, people: Set<number>, next: Position, here: Position): Promise<boolean> {
  let gain = 0;
  for (let stage = 0; stage < candidates.stages; stage++) {
    const before = await candidates.logLikelihood(here, stage, people);
    gain = (await candidates.logLikelihood(next, stage, people)) - before + logPrior(next) - logPrior(here);
    if (gain < -HOPELESS) return false;
  }
  return gain > 0;
}

/**
 * A compass search. It needs no derivatives, which a predictor that is itself an optimum lacks, and it keeps to a
 * grid, so the folds ask for mostly the same predictors while each is steered by its own answers alone.
 */
async function search(dimensions: number, candidates: Candidates, people: Set<number>): Promise<Position> {
  let position: Position = new Array(dimensions).fill(0);
  for (const step of STEPS) {
    for (let failures = 0, move = 0; failures < 2 * dimensions; ) {
      const axis = move >> 1;
      const next = position.with(axis, position[axis] + (move & 1 ? -step : step));
      const moves = Math.abs(next[axis]) <= MAX_DISTANCE && (await isBetter(candidates, people, next, position));
      if (moves) [position, failures] = [next, 0];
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
  const paper = estimateInto(reasons, 'hyperparameters', () => {
    if (settings.length === 0) throw new NotEstimable('This task’s model has none to fit.');
    if (reasons.headline) throw new NotEstimable(reasons.headline);
    return fitOf(tally, headlinePredictor(dataset));
  });
  if (!paper) return null;

  const valueAt = (position: Position, i: number): number => settings[i][1].paper * 2 ** position[i];
  const predictor = experiment.predictors[experiment.model.predictors[0]];
  const start = { position: settings.map(() => 0), values: headlinePredictor(dataset) };
  let computed = 0;
  const candidates = new Candidates(tally, start, (position, stimulus) => {
    // The search's length is unknown, so the share only nears its end.
    onProgress(1 - Math.exp(-++computed / (5 * settings.length * stimuli.length)));
    const hyperparameters = Object.fromEntries(settings.map(([name], i) => [name, valueAt(position, i)]));
    return predictor.compute(stimuli[stimulus].geometry, { hyperparameters, images });
  });
  const bestFor = (people: number[]): Promise<Position> => search(settings.length, candidates, new Set(people));
  const fitAt = async (found: Position): Promise<PeopleFit> => (await candidates.fitAt(found)) as PeopleFit;

  const best = await bestFor(folds.flat());
  const byFold: Position[] = [];
  const losses = new Float64Array(tally.people);
  for (const [i, fold] of folds.entries()) {
    byFold.push(await bestFor(folds.toSpliced(i, 1).flat()));
    const { heldOut } = await fitAt(byFold[i]);
    for (const person of fold) losses[person] = heldOut[person];
  }
  const fittedAdvantage = advantageOf(tally, losses, paper.heldOut);
  const [paperAic, fittedAic] = [paper, await fitAt(best)].map(mixedAicOf);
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
