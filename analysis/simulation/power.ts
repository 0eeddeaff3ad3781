// How many people a study needs, found by simulating it and analysing each simulation as a real one would be.
import { range } from 'd3-array';
import { z } from 'zod';
import type { Account, Experiment } from '../../experiments/definition.ts';
import { conditionsOf } from '../../experiments/study-settings.ts';
import { type Random, seededRandom } from '../../stimuli/random.ts';
import { designOf } from '../fit/dataset.ts';
import { experimentOf, predictorColumns } from '../fit/predictors.ts';
import { briefFit } from '../fit/results.ts';
import { compareAccounts } from '../statistics/comparison.ts';
import { attempt } from '../statistics/estimable.ts';
import { SIGNIFICANCE } from '../statistics/inference.ts';
import { type Tally, tallyAnswers } from '../statistics/tally.ts';
import type { StudyData } from '../study-data.ts';
import { type Appeal, appealsOf, choose, drawObserver, type Population } from './observers.ts';

const MAX_PARTICIPANTS = 1024;

const coefficient = z.number().min(-1e6).max(1e6).optional();
const spread = z.number().min(0).max(1e6).optional();

/** The population that is left out is the task's typical observer, with people who differ. */
export const powerOptionsSchema = z.object({
  slope: coefficient,
  intercept: coefficient,
  slopeSd: spread,
  interceptSd: spread,
  /** The chance of success that is wanted. */
  target: z.number().min(0.1).max(0.99).default(0.8),
  /** Gives the power with this many people, in place of searching for the fewest. */
  participants: z.int().min(2).max(MAX_PARTICIPANTS).optional(),
  /** For each number of people. */
  simulations: z.int().min(20).max(10_000).default(400),
  seed: z
    .int()
    .min(0)
    .max(2 ** 31 - 1)
    .default(1),
});

export type PowerOptions = z.input<typeof powerOptionsSchema> & { onProgress?(share: number): void };

export interface PowerAt {
  participants: number;
  power: number;
  /** The simulation's own standard error. */
  se: number;
  /** The share of simulations whose result was significant the wrong way. */
  reversed: number;
  simulations: number;
}

export interface PowerGoal {
  /** Null for showing the slope; otherwise the label of the rival to beat. */
  rival: string | null;
  /** The fewest people tried who reach the target. Null if none did. */
  participants: number | null;
  tried: PowerAt[];
}

export interface Power {
  simulated: true;
  study: string;
  population: Required<Population>;
  target: number;
  seed: number;
  goals: PowerGoal[];
}

/** Simulated people share this many dealt designs. */
const PLANS = 120;
const INTERCEPT_SD = 0.5;
const SLOPE_SD_SHARE = 0.3;
/** A number of people is settled early, once its power is this many standard errors from the target. */
const SETTLED = 4;
const BATCH = 25;

interface PreparedTrial {
  stimulus: number;
  appeals: Appeal[];
  outcomes: (0 | 1 | null)[];
}

interface Simulator {
  predictors: Record<string, Float64Array>;
  study(participants: number, population: Population): Tally;
}

async function simulatorOf(data: StudyData, experiment: Experiment, random: Random): Promise<Simulator> {
  const conditions = conditionsOf(data.study.settings);
  const dealt = range(PLANS).map((place) => {
    const { name, options } = conditions[place % conditions.length];
    const set = data.stimulusSets[name];
    const dealing = { random, slot: Math.floor(place / conditions.length), preview: false };
    return experiment
      .design(
        set.map((index) => data.stimuli[index]),
        experiment.options.parse(options),
        dealing,
      )
      .filter(({ role }) => role === 'main')
      .map((trial) => ({ ...trial, stimulus: set[trial.stimulus] }));
  });
  const inUse = [...new Set(dealt.flat().map(({ stimulus }) => stimulus))];
  const places = new Map(inUse.map((stimulus, place) => [stimulus, place]));
  const predictors = await predictorColumns(data, inUse);
  const rows = inUse.map((_, i) =>
    Object.fromEntries(Object.entries(predictors).map(([name, values]) => [name, values[i]])),
  );
  const plans = dealt.map((plan) =>
    plan.map((trial): PreparedTrial => {
      const stimulus = places.get(trial.stimulus) as number;
      const outcomes = trial.choices.map((choice) => experiment.outcome.of(choice, trial.correct));
      return { stimulus, appeals: appealsOf(experiment, trial, rows[stimulus]), outcomes };
    }),
  );
  const longest = Math.max(...plans.map(({ length }) => length));

  return {
    predictors,
    study(participants, population) {
      const first = conditions.length * random.index(PLANS);
      const size = { stimuli: inUse.length, width: 2, maxEntries: participants * longest };
      return tallyAnswers(range(participants), size, (person, add) => {
        const observer = drawObserver(population, random);
        for (const { stimulus, appeals, outcomes } of plans[(first + person) % PLANS]) {
          const outcome = outcomes[choose(appeals, observer, random)];
          if (outcome !== null) add(stimulus, outcome);
        }
      });
    },
  };
}

/** Doubles the number of people until the target is met, then narrows the gap to within 5%. */
function fewest(reaches: (participants: number) => boolean): number | null {
  let [low, high] = [1, 2];
  while (!reaches(high)) {
    if (high >= MAX_PARTICIPANTS) return null;
    [low, high] = [high, 2 * high];
  }
  while (high - low > Math.max(1, high / 20)) {
    const middle = Math.round((low + high) / 2);
    if (reaches(middle)) high = middle;
    else low = middle;
  }
  return high;
}

/** How many people it takes to show the slope, and to tell the model from each rival, if the model is true. */
export async function power(data: StudyData, given: PowerOptions = {}): Promise<Power> {
  const { data: options, error } = powerOptionsSchema.safeParse(given);
  if (error)
    throw new Error(`The option ${error.issues[0].path.join('.')} is out of range. ${error.issues[0].message}.`);
  const experiment = experimentOf(data);
  const { model, rivals, typicalObserver } = experiment;
  const { slope = typicalObserver.slope, intercept = typicalObserver.intercept } = options;
  const { interceptSd = INTERCEPT_SD, slopeSd = SLOPE_SD_SHARE * Math.abs(slope) } = options;
  const { target, simulations, seed, participants } = options;
  const population = { intercept, slope, interceptSd, slopeSd };
  const { predictors, study } = await simulatorOf(data, experiment, seededRandom(seed));

  /** 1 for a significant result that agrees with the truth, −1 for one against it, and otherwise 0. */
  function testOf(tally: Tally, rival: Account | null): number {
    if (!rival) {
      const { headline } = briefFit(tally, predictors[model.predictors[0]]);
      return headline && headline.p < SIGNIFICANCE ? (headline.estimate.slope * slope >= 0 ? 1 : -1) : 0;
    }
    const comparison = attempt(() =>
      compareAccounts(tally, { model, rivals: [rival] }, (account) => designOf({ tally, predictors }, account)),
    );
    const advantage = comparison?.rivals[0].modelAdvantage;
    return advantage && advantage.p < SIGNIFICANCE ? Math.sign(advantage.estimate) : 0;
  }

  const goals = [null, ...rivals].map((rival, done, all): PowerGoal => {
    const tried: PowerAt[] = [];
    const reaches = (people: number): boolean => {
      let [successes, reversals, runs] = [0, 0, 0];
      const isSettled = (): boolean =>
        participants === undefined &&
        runs > 0 &&
        runs % BATCH === 0 &&
        Math.abs(successes / runs - target) > SETTLED * Math.sqrt((target * (1 - target)) / runs);
      for (; runs < simulations && !isSettled(); runs++) {
        const result = testOf(study(people, population), rival);
        if (result > 0) successes++;
        if (result < 0) reversals++;
        const steps = tried.length + runs / simulations;
        given.onProgress?.((done + (participants ? steps : steps / (steps + 4))) / all.length);
      }
      const share = successes / runs;
      tried.push({
        participants: people,
        power: share,
        se: Math.sqrt((share * (1 - share)) / runs),
        reversed: reversals / runs,
        simulations: runs,
      });
      return share >= target;
    };
    const enough = participants === undefined ? fewest(reaches) : reaches(participants) ? participants : null;
    return {
      rival: rival?.label ?? null,
      participants: enough,
      tried: tried.sort((a, b) => a.participants - b.participants),
    };
  });
  return { simulated: true, study: data.study.slug, population, target, seed, goals };
}
