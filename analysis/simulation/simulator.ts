// Whole studies of simulated observers, dealt by the study's own design and kept only as counts.
import { range, rollups, sort } from 'd3-array';
import type { PlannedTrial } from '../../experiments/definition.ts';
import { conditionsOf } from '../../experiments/study-settings.ts';
import type { Random } from '../../stimuli/random.ts';
import { experimentOf, predictorColumns } from '../fit/predictors.ts';
import { type Tally, tallyAnswers } from '../statistics/tally.ts';
import type { StudyData } from '../study-data.ts';
import { type Appeal, appealsOf, chancesOf, drawIndex, drawObserver, type Population } from './observers.ts';

/** Simulated people share this many dealt designs. */
const PLANS = 120;

/** One person's trials of one stimulus. The order of their choices does not change the chance of an outcome. */
interface Repeats {
  stimulus: number;
  count: number;
  appeals: Appeal[];
  outcomes: (0 | 1 | null)[];
}

export interface Simulator {
  /** By name, a value for each of the tallies' stimuli. */
  predictors: Record<string, Float64Array>;
  study(participants: number, population: Population): Tally;
}

function mainTrials(data: StudyData, place: number, random: Random): PlannedTrial[] {
  const experiment = experimentOf(data);
  const conditions = conditionsOf(data.study.settings);
  const { name, options } = conditions[place % conditions.length];
  const set = data.stimulusSets[name];
  const stimuli = set.map((index) => data.stimuli[index]);
  const dealing = { random, slot: Math.floor(place / conditions.length), preview: false };
  return experiment
    .design(stimuli, experiment.options.parse(options), dealing)
    .filter(({ role }) => role === 'main')
    .map((trial) => ({ ...trial, stimulus: set[trial.stimulus] }));
}

export async function simulatorOf(data: StudyData, random: Random): Promise<Simulator> {
  const experiment = experimentOf(data);
  const dealt = range(PLANS).map((place) => mainTrials(data, place, random));
  const inUse = sort(new Set(dealt.flat().map(({ stimulus }) => stimulus)));
  const places = new Map(inUse.map((stimulus, place) => [stimulus, place]));
  const predictors = await predictorColumns(data, inUse);
  const rows = inUse.map((_, i) =>
    Object.fromEntries(Object.entries(predictors).map(([name, values]) => [name, values[i]])),
  );
  const repeatsOf = ([trial, ...others]: PlannedTrial[]): Repeats => {
    const stimulus = places.get(trial.stimulus) as number;
    const outcomes = trial.choices.map((choice) => experiment.outcome.of(choice, trial.correct));
    return { stimulus, count: 1 + others.length, appeals: appealsOf(experiment, trial, rows[stimulus]), outcomes };
  };
  const byStimulus = ({ stimulus }: PlannedTrial): number => stimulus;
  const plans = dealt.map((plan) =>
    rollups(sort(plan, byStimulus), repeatsOf, byStimulus).map(([, repeats]) => repeats),
  );
  const mostEntries = 2 * Math.max(...plans.map(({ length }) => length));
  const conditions = conditionsOf(data.study.settings).length;
  const chances = new Float64Array(experiment.answers.length);

  return {
    predictors,
    study(participants, population) {
      const first = conditions * random.index(PLANS);
      const size = { stimuli: inUse.length, width: 2, maxEntries: participants * mostEntries };
      return tallyAnswers(range(participants), size, (person, add) => {
        const observer = drawObserver(population, random);
        for (const { stimulus, count, appeals, outcomes } of plans[(first + person) % PLANS]) {
          chancesOf(appeals, observer, chances);
          for (let i = 0; i < count; i++) {
            const outcome = outcomes[drawIndex(chances, appeals.length, random)];
            if (outcome !== null) add(stimulus, outcome);
          }
        }
      });
    },
  };
}
