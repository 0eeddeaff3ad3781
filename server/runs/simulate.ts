import { sum } from 'd3-array';
import { z } from 'zod';
import { drawObserver, simulateChoice } from '../../analysis/simulation/observers.ts';
import type { Observer } from '../../analysis/study-data.ts';
import type { Answer } from '../../experiments/messages.ts';
import { seededRandom } from '../../stimuli/random.ts';
import { imageLibrary } from '../image-library.ts';
import { LIMITS } from '../limits.ts';
import { checked, Refused } from '../refusal.ts';
import { randomSeed } from '../secrets.ts';
import type { WholeRun } from '../store/lifecycle.ts';
import { cachedPredictors } from '../studies/predictors.ts';
import type { Workspace } from '../workspace.ts';
import { deal } from './deal.ts';

export const simulationSchema = z.object({
  participants: z.int().min(1).max(LIMITS.simulatedPeople),
  intercept: z.number().optional(),
  slope: z.number().optional(),
  interceptSd: z.number().min(0).default(0),
  slopeSd: z.number().min(0).default(0),
  seed: z
    .int()
    .min(0)
    .max(2 ** 31 - 1)
    .optional(),
  replace: z.boolean().default(false),
});

export type Simulation = z.input<typeof simulationSchema>;

export interface Simulated extends Observer {
  participants: number;
  trials: number;
  seed: number;
  /** With the study's earlier simulated runs. */
  total: number;
}

/** Short transactions, so that people's trials never wait long behind them. */
const TRIALS_IN_COMMIT = 2000;

/** Nothing was shown, so nothing was timed. The response time only has to pass the exclusion rules. */
const UNTIMED: Omit<Answer, 'choice' | 'rtMs'> = {
  input: 'simulated',
  intendedFrames: null,
  shownFrames: 0,
  shownMs: 0,
  droppedFrames: 0,
  refreshHz: 60,
  pixelsPerDegree: 40,
  calibration: 'assumed',
  focusLost: false,
  fullscreenChanged: false,
  zoomChanged: false,
  seenBefore: false,
};

/** Adds labelled observers, who are dealt trials as people are and answer by the model's predictor. */
export async function simulate(
  { store, catalogue }: Workspace,
  slug: string,
  request: Simulation,
  onProgress?: (share: number) => void,
): Promise<Simulated> {
  const study = await store.read.study(slug);
  const experiment = catalogue.get(study.experiment);
  if (!experiment) throw new Refused('invalid', 'An external experiment has no model to simulate.');
  const { typicalObserver } = experiment;
  const simulation = checked(simulationSchema, request);
  const {
    participants,
    intercept = typicalObserver.intercept,
    slope = typicalObserver.slope,
    seed = randomSeed(),
  } = simulation;

  const stimuli = await store.read.stimuli(study.id);
  const predictors = await cachedPredictors(store, experiment, stimuli, imageLibrary(store), (share) =>
    onProgress?.(share / 2),
  );
  if (simulation.replace) await store.runs.discard(study, 'simulated');
  const earlier = sum(await store.read.tallies(study.id), ({ kind, runs }) => (kind === 'simulated' ? runs : 0));
  const random = seededRandom(seed);
  const { minRtMs, maxRtMs } = study.settings.exclusions;
  const rtMs = Math.min(maxRtMs, Math.max(minRtMs, 1000));

  const observe = (place: number): WholeRun => {
    const { run, plan } = deal(study, experiment, stimuli, { kind: 'simulated', place, seed: random.seed() });
    const observer = drawObserver({ ...simulation, intercept, slope }, random);
    const trials = plan.map((trial, index) => {
      const choice = simulateChoice(experiment, trial, predictors[trial.stimulus], observer, random);
      return { index, receivedAt: run.startedAt, choice, rtMs, ...UNTIMED };
    });
    return { run: { ...run, observer, status: 'finished', endedAt: run.startedAt }, plan, trials, events: [] };
  };

  const atOnce = Math.ceil(TRIALS_IN_COMMIT / (study.design?.trials ?? 1));
  let trials = 0;
  for (let done = 0; done < participants; done += atOnce) {
    const runs = Array.from({ length: Math.min(atOnce, participants - done) }, (_, i) => observe(earlier + done + i));
    await store.runs.add(study, runs);
    for (const run of runs) trials += run.trials.length;
    onProgress?.((1 + done / participants) / 2);
  }
  return { participants, trials, intercept, slope, seed, total: earlier + participants };
}
