// The tables of a built-in task: its trials, the trials that were never answered, its stimuli and their predictors.
import { sort } from 'd3-array';
import type { Experiment, PlannedTrial, Stimulus } from '../../experiments/definition.ts';
import type { Answer } from '../../experiments/messages.ts';
import { isFitted, runExclusions, trialRules } from '../exclusions.ts';
import type { RunContents, RunRecord, SavedTrial, StudyData } from '../study-data.ts';
import { type Column, cell, cells, namesBeside, type Table, tableOf, type Variable, variablesOf } from './columns.ts';
import {
  ANSWER_COLUMNS,
  CHOICES,
  EXCLUDED_BY,
  KIND,
  PLAN_COLUMNS,
  RECEIVED,
  RECRUITER_ID,
  RUN_COLUMNS,
  STIMULUS,
  TRIAL,
} from './trial-columns.ts';
import type { TrialWriter } from './trials.ts';

const KEY: Variable = ['stimulus_key', 'The stimulus’s readable name.'];
const LEVEL: Variable = ['level', 'Stimuli of one level are pooled into one cell of the log-odds figure.'];
const CONDITIONS: Variable = ['conditions', 'The conditions that use the stimulus, with spaces between them.'];

const resultVariables = ({ answers, outcome }: Experiment): Variable[] => [
  ['answer', `The answer given: ${answers.join(', ')}.`],
  ['outcome', `What is fitted: 1 for ${outcome.label}, otherwise 0. Empty if the binary fit leaves the answer out.`],
  ['fitted', '1 if the trial is in the headline fit.'],
  EXCLUDED_BY,
];

export class TaskTables implements TrialWriter {
  readonly variables: Variable[];
  /** The column of the headline's predictor. */
  readonly headline: string;
  readonly #identity: Column<number>[];
  readonly #features: Column<number>[];
  readonly #predictors: Column<number>[];
  /** By stimulus, for those that the trials so far have shown. */
  readonly #shown = new Map<number, Record<string, number>>();
  readonly #stimulusCells: string[] = [];

  constructor(
    private readonly data: StudyData,
    private readonly experiment: Experiment,
  ) {
    const at = (index: number): Stimulus => data.stimuli[index];
    this.#identity = [
      [...STIMULUS, (index) => index],
      [...KEY, (index) => at(index).key],
    ];
    const rest = variablesOf(PLAN_COLUMNS, [CHOICES], resultVariables(experiment), ANSWER_COLUMNS, [RECEIVED]);
    const nameFor = namesBeside(
      variablesOf(RUN_COLUMNS, [RECRUITER_ID, TRIAL, STIMULUS, KEY, LEVEL, CONDITIONS], rest),
    );
    this.#predictors = Object.entries(experiment.predictors).map(([name, { description }]) => [
      nameFor(name, 'predictor_'),
      `Predictor: ${description}`,
      (index) => this.#shown.get(index)?.[name],
    ]);
    this.headline = this.#predictors[Object.keys(experiment.predictors).indexOf(experiment.model.predictors[0])][0];
    const features = new Set(data.stimuli.flatMap(({ features }) => Object.keys(features)));
    this.#features = [
      [...LEVEL, (index) => at(index).level],
      ...Array.from(
        features,
        (name): Column<number> => [
          nameFor(name, 'feature_'),
          'A feature of the stimulus that the design varies.',
          (index) => at(index).features[name],
        ],
      ),
    ];
    this.variables = variablesOf([TRIAL], this.#identity, this.#features, this.#predictors, rest);
  }

  async rowsOf(run: RunRecord, { plan, trials }: RunContents): Promise<{ lines: string[]; excludedBy: string[] }> {
    const answered = trials as (SavedTrial & Answer)[];
    await this.#describe(answered.map(({ index }) => plan[index].stimulus));
    const { exclusions } = this.data.study.settings;
    const catches = answered
      .filter(({ index }) => plan[index].role === 'catch')
      .map(({ index, choice }) => ({ ...plan[index], answer: plan[index].choices[choice] }));
    const excludedBy = runExclusions(run, catches, exclusions).map(({ rule }) => rule);
    const [runRules, rules, choicesCell] = [excludedBy.join(' '), trialRules(exclusions), choicesWriter()];

    const lines = answered.map((trial) => {
      const planned = plan[trial.index];
      const answer = planned.choices[trial.choice];
      const outcome = this.experiment.outcome.of(answer, planned.correct);
      let broken = runRules;
      for (const { rule, isBroken } of rules) if (isBroken(trial)) broken += broken ? ` ${rule}` : rule;
      // As in the fit, a preview keeps the answers that break a rule.
      const kept = !broken || run.kind === 'preview';
      const fitted = kept && isFitted(run) && planned.role === 'main' && outcome !== null;
      const shown = `${this.#stimulusCells[planned.stimulus]},${cells(PLAN_COLUMNS, planned)},${choicesCell(planned)}`;
      const result = `${cell(answer)},${cell(outcome)},${cell(fitted)},${broken}`;
      return `${trial.index},${shown},${result},${cells(ANSWER_COLUMNS, trial)},${trial.receivedAt - run.startedAt}`;
    });
    return { lines, excludedBy };
  }

  /** Computes the predictors of the stimuli that are new. */
  async #describe(stimuli: number[]): Promise<void> {
    const unseen = [...new Set(stimuli.filter((index) => !this.#shown.has(index)))];
    if (unseen.length === 0) return;
    const columns = [...this.#identity, ...this.#features, ...this.#predictors];
    for (const [i, values] of (await this.data.predictorsOf(unseen)).entries()) {
      this.#shown.set(unseen[i], values);
      this.#stimulusCells[unseen[i]] = cells(columns, unseen[i]);
    }
  }

  unanswered(): Table {
    const { runs, contentsOf } = this.data;
    async function* batches(): AsyncGenerator<string[]> {
      for (const run of runs.filter(({ savedTrials, plannedTrials }) => savedTrials !== plannedTrials)) {
        const { plan, trials } = await contentsOf(run);
        const [answered, choicesCell] = [new Set(trials.map(({ index }) => index)), choicesWriter()];
        const line = (planned: PlannedTrial, index: number): string =>
          `${cells(RUN_COLUMNS, run)},${index},${planned.stimulus},${cells(PLAN_COLUMNS, planned)},${choicesCell(planned)}`;
        yield plan.flatMap((planned, index) => (answered.has(index) ? [] : line(planned, index)));
      }
    }
    return { variables: variablesOf(RUN_COLUMNS, [TRIAL, STIMULUS], PLAN_COLUMNS, [CHOICES]), batches: batches() };
  }

  stimuli(): Table {
    const { kind, stimuli, stimulusSets } = this.data;
    const sets = Object.entries(stimulusSets).map(([name, set]) => ({ name, set: new Set(set) }));
    const conditions = (index: number): string =>
      sets.flatMap(({ name, set }) => (set.has(index) ? name : [])).join(' ');
    return tableOf(
      [[...KIND, () => kind], ...this.#identity, ...this.#features, [...CONDITIONS, conditions]],
      [...stimuli.keys()],
    );
  }

  /** Of the stimuli in the trials written so far. The others' could take long to compute, for nothing. */
  predictors(): Table {
    return tableOf([[...KIND, () => this.data.kind], ...this.#identity, ...this.#predictors], sort(this.#shown.keys()));
  }
}

/** A run's trials share a few lists of choices, and quoting each anew would take as long as the rest of the row. */
function choicesWriter(): (trial: PlannedTrial) => string {
  const written = new Map<string[], string>();
  return ({ choices }) => {
    if (!written.has(choices)) written.set(choices, cell(JSON.stringify(choices)));
    return written.get(choices) as string;
  };
}
