// How many people a study needs, found by simulating it and analysing each simulation as a real one would be.
import { z } from 'zod';
import { seededRandom } from '../../stimuli/random.ts';
import { designOf } from '../fit/dataset.ts';
import { experimentOf } from '../fit/predictors.ts';
import { briefFit } from '../fit/results.ts';
import { compareAccounts } from '../statistics/comparison.ts';
import { attempt } from '../statistics/estimable.ts';
import { SIGNIFICANCE, shareInterval } from '../statistics/inference.ts';
import type { StudyData } from '../study-data.ts';
import type { Population } from './observers.ts';
import { simulatorOf } from './simulator.ts';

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
  /** For each number of people. By default, as many as it takes to know the power within 5 points. */
  simulations: z.int().min(20).max(10_000).optional(),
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

const INTERCEPT_SD = 0.5;
const SLOPE_SD_SHARE = 0.3;
/** A number of people is settled early, once its power is this many standard errors from the target. */
const SETTLED = 4;
const BATCH = 25;
const PRECISION = 0.05;
/** Enough for that precision at any power. */
const MOST_SIMULATIONS = 400;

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

const isPrecise = (successes: number, runs: number): boolean =>
  shareInterval(successes, runs).every((end) => Math.abs(end - successes / runs) <= PRECISION);

const isFarFrom = (target: number, successes: number, runs: number): boolean =>
  Math.abs(successes / runs - target) > SETTLED * Math.sqrt((target * (1 - target)) / runs);

/** How many people it takes to show the slope, and to tell the model from each rival, if the model is true. */
export async function power(data: StudyData, given: PowerOptions = {}): Promise<Power> {
  const { data: options, error } = powerOptionsSchema.safeParse(given);
  if (error)
    throw new Error(`The option ${error.issues[0].path.join('.')} is out of range. ${error.issues[0].message}.`);
  const { model, rivals, typicalObserver } = experimentOf(data);
  const { slope = typicalObserver.slope, intercept = typicalObserver.intercept } = options;
  const { interceptSd = INTERCEPT_SD, slopeSd = SLOPE_SD_SHARE * Math.abs(slope) } = options;
  const { target, simulations, seed, participants } = options;
  const population = { intercept, slope, interceptSd, slopeSd };
  const { predictors, study } = await simulatorOf(data, seededRandom(seed));

  /** The goals that one simulated study meets: null for the slope, and the labels of the rivals that it beats. */
  function simulate(people: number): PowerGoal['rival'][] {
    const tally = study(people, population);
    const { headline } = briefFit(tally, predictors[model.predictors[0]]);
    const comparison = attempt(() =>
      compareAccounts(tally, { model, rivals }, (account) => designOf({ tally, predictors }, account)),
    );
    const beaten = comparison?.rivals.flatMap(({ label, winner }) => (winner === 'model' ? label : [])) ?? [];
    return headline && headline.p < SIGNIFICANCE && headline.estimate.slope * slope >= 0 ? [null, ...beaten] : beaten;
  }

  // Every goal is judged on the same simulations, by their number of people.
  const simulated: PowerGoal['rival'][][][] = [];
  const most = simulations ?? MOST_SIMULATIONS;
  const isEnough = (successes: number, runs: number): boolean =>
    (simulations === undefined && isPrecise(successes, runs)) ||
    (participants === undefined && isFarFrom(target, successes, runs));

  function powerAt(people: number, goal: PowerGoal['rival'], onProgress: (share: number) => void): PowerAt {
    simulated[people] ??= [];
    let [successes, runs] = [0, 0];
    do {
      simulated[people][runs] ??= simulate(people);
      if (simulated[people][runs++].includes(goal)) successes++;
      onProgress(runs / most);
    } while (runs < most && !(runs % BATCH === 0 && isEnough(successes, runs)));
    const share = successes / runs;
    return { participants: people, power: share, se: Math.sqrt((share * (1 - share)) / runs), simulations: runs };
  }

  const goals = [null, ...rivals.map(({ label }) => label)].map((rival, done, all): PowerGoal => {
    const tried: PowerAt[] = [];
    const reaches = (people: number): boolean => {
      const at = powerAt(people, rival, (share) => {
        const steps = tried.length + share;
        given.onProgress?.((done + (participants ? steps : steps / (steps + 4))) / all.length);
      });
      tried.push(at);
      return at.power >= target;
    };
    const enough = participants === undefined ? fewest(reaches) : reaches(participants) ? participants : null;
    return { rival, participants: enough, tried: tried.sort((a, b) => a.participants - b.participants) };
  });
  return { simulated: true, study: data.study.slug, population, target, seed, goals };
}
