import { range } from 'd3-array';
import type { TableOptions } from '../../analysis/fit/table.ts';
import { drawObserver, type Population, simulateChoice } from '../../analysis/simulation/observers.ts';
import type { AnswerRow, RunRecord, StudyData } from '../../analysis/study-data.ts';
import { contour } from '../../experiments/contour/index.ts';
import type { Experiment, ImageLibrary, Raster, Stimulus } from '../../experiments/definition.ts';
import type { RunKind } from '../../experiments/protocol.ts';
import { conditionsOf, studySettingsSchema } from '../../experiments/study-settings.ts';
import { seededRandom } from '../../stimuli/random.ts';

export interface Simulation extends Partial<Population> {
  people: number;
  kind?: RunKind;
  settings?: object;
  seed?: number;
  /** What the observers go by, if not the task's own predictors. */
  perceive?(stimulus: Stimulus, predictors: Record<string, number>): Record<string, number>;
}

function memoryImages(): ImageLibrary {
  const images: Raster[] = [];
  return { load: async (id) => images[Number(id)], save: async (image) => String(images.push(image) - 1) };
}

/** A study of simulated observers, held in memory. A run's answers are made anew from its seed on each reading. */
export async function simulatedStudy(experiment: Experiment, simulation: Simulation): Promise<StudyData> {
  const { people, kind = 'simulated', seed = 1, perceive = (_, predictors) => predictors } = simulation;
  const settings = studySettingsSchema.parse(simulation.settings ?? {});
  const conditions = conditionsOf(settings);
  const images = memoryImages();
  const random = seededRandom(seed);
  const optionsOf = (name: string) => experiment.options.parse(conditions.find((c) => c.name === name)?.options);

  const stimuli: Stimulus[] = [];
  const stimulusSets: Record<string, number[]> = {};
  for (const { name } of conditions) {
    const set = await experiment.stimuli(optionsOf(name), { random: seededRandom(settings.seed), images });
    stimulusSets[name] = set.map((stimulus) => stimuli.push(stimulus) - 1);
  }

  const cache: Record<string, number>[] = [];
  async function predictorsOf(indices: number[]) {
    for (const index of indices) {
      if (cache[index]) continue;
      const values: Record<string, number> = {};
      for (const [name, { compute }] of Object.entries(experiment.predictors)) {
        values[name] = await compute(stimuli[index].geometry, { hyperparameters: {}, images });
      }
      cache[index] = values;
    }
    return indices.map((index) => cache[index]);
  }

  const runs = Array.from(
    { length: people },
    (_, place): RunRecord => ({
      id: `run-${place}`,
      kind,
      status: 'finished',
      condition: conditions[place % conditions.length].name,
      place,
      seed: random.seed(),
      recruiterId: null,
      recruiterDetails: {},
      consentVersion: null,
      device: null,
      demographics: null,
      calibration: 'assumed',
      observer: drawObserver({ ...experiment.typicalObserver, ...simulation }, random),
      plannedTrials: null,
      savedTrials: 0,
      startedAt: 0,
      lastSeenAt: 0,
      endedAt: 0,
    }),
  );

  async function answersOf({ condition, seed, place, observer }: RunRecord): Promise<AnswerRow[]> {
    const set = stimulusSets[condition];
    const random = seededRandom(seed);
    const dealing = { random, slot: place ?? 0, preview: kind === 'preview' };
    const plan = experiment.design(
      set.map((index) => stimuli[index]),
      optionsOf(condition),
      dealing,
    );
    const predictors = await predictorsOf(plan.map(({ stimulus }) => set[stimulus]));
    return plan.map((trial, i) => {
      const stimulus = set[trial.stimulus];
      const seen = perceive(stimuli[stimulus], predictors[i]);
      const answer =
        trial.choices[simulateChoice(experiment, trial, seen, observer ?? experiment.typicalObserver, random)];
      const { role, correct } = trial;
      return { stimulus, role, correct, answer, rtMs: 800, droppedFrames: 0, focusLost: false, seenBefore: false };
    });
  }

  return {
    study: { slug: 'demo', experiment: experiment.name, settings, createdAt: 0 },
    experiment,
    kind,
    stimuli,
    stimulusSets,
    consents: {},
    runs,
    images,
    answersOf,
    contentsOf: () => Promise.reject(new Error('A fit has no need of a run’s contents.')),
    predictorsOf,
  };
}

const PAPER_BEND = 1 / 8;

/** A task whose stimulus is a number from −2 to 2, each shown eight times, and whose predictor is almost that number. */
export const ramp: Experiment = {
  ...contour,
  stimuli: () => range(-2, 2.1, 0.4).map((x, i) => ({ key: `x${i}`, level: `x${i}`, features: {}, geometry: x })),
  design: (stimuli) =>
    range(8 * stimuli.length).map((i) => ({
      stimulus: i % stimuli.length,
      role: 'main',
      choices: contour.answers,
      correct: null,
      placement: { mirrored: false, rotationDeg: 0, offset: [0, 0], seed: 0 },
    })),
  predictors: {
    bent: {
      description: 'number, bent a little',
      compute: (x, { hyperparameters: { bend = PAPER_BEND } }) => Math.tanh(bend * (x as number)) / bend,
    },
    cubed: { description: 'cube', compute: (x) => (x as number) ** 3 },
  },
  model: { label: 'Ramp', predictors: ['bent'] },
  rivals: [{ label: 'Cube', predictors: ['cubed'] }],
  hyperparameters: { bend: { label: 'Bend', paper: PAPER_BEND }, idle: { label: 'Idle', paper: 3 } },
  typicalObserver: { intercept: 0, slope: 1 },
  picture: (x) => ({ size: 5, shapes: [{ kind: 'disc', centre: [x as number, 0], diameter: 1 }] }),
};

/** Asks for every estimate, from a table with the columns person, x, z and y. */
export const EVERYTHING: TableOptions = {
  predictor: 'x',
  response: 'y',
  participant: 'person',
  rivals: [['z'], ['x', 'z']],
  randomSlope: true,
  guessRate: 0.25,
};
