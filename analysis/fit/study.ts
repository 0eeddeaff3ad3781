import { sum } from 'd3-array';
import type { Account, Experiment, ImageLibrary } from '../../experiments/definition.ts';
import { conditionsOf } from '../../experiments/study-settings.ts';
import { personRules, trialRules } from '../exclusions.ts';
import { compareAccounts } from '../statistics/comparison.ts';
import { choiceDesign, type Design } from '../statistics/design.ts';
import { attempt } from '../statistics/estimable.ts';
import { fitLogit } from '../statistics/logit.ts';
import { regressionOf, requireBothAnswers } from '../statistics/regression.ts';
import { type Tally, tallyAnswers } from '../statistics/tally.ts';
import type { StudyData } from '../study-data.ts';
import { studyMethods } from '../text/study-methods.ts';
import { type Dataset, headlinePredictor } from './dataset.ts';
import { fitHyperparameters } from './hyperparameters.ts';
import { experimentOf, predictorColumns } from './predictors.ts';
import { provenanceOf } from './provenance.ts';
import { briefFit, estimateInto, resultsOf } from './results.ts';
import { NO_OUTCOME, type PersonAnswers, readAnswers, type StudyAnswers } from './study-answers.ts';
import type { BriefFit, ConditionalLogit, Exclusions, Fit, FitOptions, Miss } from './types.ts';

const THUMBNAIL_PIXELS = 240;

/** Tallies the binary outcome or, given how many answers there are, the answers themselves. */
function tallyOf({ people, stimuli }: StudyAnswers, excluding: boolean, answerCount?: number): Tally {
  const size = { stimuli: stimuli.length, width: answerCount ?? 2, maxEntries: sum(people, (p) => p.stimuli.length) };
  return tallyAnswers(people, size, ({ broken, trialBroken, stimuli, answers, outcomes }, add) => {
    if (excluding && broken) return;
    for (let i = 0; i < stimuli.length; i++) {
      if (excluding && trialBroken[i]) continue;
      if (answerCount) add(stimuli[i], answers[i]);
      else if (outcomes[i] !== NO_OUTCOME) add(stimuli[i], outcomes[i]);
    }
  });
}

function countExclusions(
  { study, runs }: StudyData,
  { people, mainTrials }: StudyAnswers,
): Omit<Exclusions, 'applied' | 'without'> {
  const having = (...statuses: string[]): number => runs.filter(({ status }) => statuses.includes(status)).length;
  const trialsOf = (some: PersonAnswers[]): number => sum(some, ({ stimuli }) => stimuli.length);
  const excluded = people.filter(({ broken }) => broken);
  // Trials are counted among the people who stay, by which rules they broke.
  const byMask = new Array<number>(256).fill(0);
  for (const { broken, trialBroken } of people) if (!broken) for (const mask of trialBroken) byMask[mask]++;
  return {
    runs: {
      started: runs.length,
      finished: having('finished'),
      unfinished: having('active', 'abandoned'),
      withdrawn: having('withdrawn'),
      screenedOut: having('screened-out'),
    },
    mainTrials,
    excludedPeople: excluded.length,
    excludedTrials: mainTrials - byMask[0],
    rules: [
      ...personRules(study.settings.exclusions).map(({ rule, label }, bit) => {
        const breakers = excluded.filter(({ broken }) => broken & (1 << bit));
        return { rule, label, people: breakers.length, trials: trialsOf(breakers) };
      }),
      ...trialRules(study.settings.exclusions).map(({ rule, label }, bit) => ({
        rule,
        label,
        people: null,
        trials: sum(byMask, (count, mask) => (mask & (1 << bit) ? count : 0)),
      })),
    ],
  };
}

function fitConditionalLogit(tally: Tally, experiment: Experiment, { predictors }: Dataset): ConditionalLogit {
  requireBothAnswers(tally);
  const { answers, model } = experiment;
  const choicesOf = ({ alternatives = {} }: Account): Design =>
    choiceDesign([answers.slice(1).map((answer) => predictors[alternatives[answer]])], tally.totals);
  const design = choicesOf(model);
  const rivals = experiment.rivals.filter(({ alternatives }) => alternatives);
  return {
    answers,
    trials: tally.trials,
    ...regressionOf(tally, design, fitLogit(design, tally.totals)),
    comparison: attempt(() => compareAccounts(tally, { model, rivals }, choicesOf)),
  };
}

async function thumbnails(misses: Miss[], library: ImageLibrary): Promise<Record<string, string>> {
  const images: Record<string, string> = {};
  for (const shape of misses.flatMap(({ picture }) => picture?.shapes ?? [])) {
    if (shape.kind !== 'image') continue;
    const { default: sharp } = await import('sharp');
    const { data, width, height } = await library.load(shape.id);
    const jpeg = await sharp(data, { raw: { width, height, channels: 3 } })
      .resize(THUMBNAIL_PIXELS, THUMBNAIL_PIXELS, { fit: 'inside' })
      .jpeg()
      .toBuffer();
    images[shape.id] = `data:image/jpeg;base64,${jpeg.toString('base64')}`;
  }
  return images;
}

/** Fits a study's model and rivals to its answers. The same answers give the same fit on any installation. */
export async function fitStudy(data: StudyData, options: FitOptions = {}): Promise<Fit> {
  const { study, kind } = data;
  const experiment = experimentOf(data);
  const { model, rivals, outcome } = experiment;
  const readingShare = options.hyperparameters ? 0.02 : 0.9;
  const answers = await readAnswers(data, experiment, (share) => options.onProgress?.(readingShare * share));
  const stimuli = answers.stimuli.map((index) => data.stimuli[index]);
  const levels = new Map([...new Set(stimuli.map(({ level }) => level))].map((level, cell) => [level, cell]));
  // Someone trying a task out should see all their answers, even the hasty ones.
  const applied = kind !== 'preview';
  const dataset: Dataset = {
    tally: tallyOf(answers, applied),
    predictors: await predictorColumns(data, answers.stimuli),
    pooling: { cellOf: Uint32Array.from(stimuli, ({ level }) => levels.get(level) as number), cells: levels.size },
    model,
    rivals,
    guessRate: outcome.guessRate,
    describe: (index) => ({ label: stimuli[index].key, picture: experiment.picture(stimuli[index].geometry) }),
  };

  const results = resultsOf(dataset, options);
  if (results.plots) results.plots.images = await thumbnails(results.plots.misses, data.images);
  if (model.alternatives) {
    const tally = tallyOf(answers, applied, experiment.answers.length);
    results.conditionalLogit = estimateInto(results.notEstimated, 'conditionalLogit', () =>
      fitConditionalLogit(tally, experiment, dataset),
    );
  }
  if (options.hyperparameters) {
    const onProgress = (share: number): void => options.onProgress?.(readingShare + (1 - readingShare) * share);
    const task = { experiment, stimuli, images: data.images };
    results.hyperparameters = await fitHyperparameters(dataset, task, results.notEstimated, onProgress);
  }

  const brief = (tally: Tally): BriefFit => briefFit(tally, headlinePredictor(dataset));
  const counts = countExclusions(data, answers);
  const conditions = conditionsOf(study.settings);
  const fit: Omit<Fit, 'methods'> = {
    simulated: kind === 'simulated',
    source: {
      name: study.slug,
      title: study.settings.title || experiment.title,
      kind,
      outcome: outcome.label,
      predictor: model.predictors[0],
      predictorDescription: experiment.predictors[model.predictors[0]].description,
    },
    ...results,
    published: experiment.published ?? null,
    exclusions: {
      applied,
      ...counts,
      without: brief(counts.excludedTrials > 0 ? tallyOf(answers, false) : dataset.tally),
    },
    conditions: (conditions.length > 1 ? conditions : []).map(({ name }) => {
      const people = answers.people.filter(({ condition }) => condition === name);
      return { name, ...brief(tallyOf({ ...answers, people }, applied)) };
    }),
    notes: [],
    provenance: provenanceOf(answers.hash, study.settings.seed, {
      options: {
        experiment: experiment.name,
        conditions: conditions.map(({ name, options }) => ({ name, options: experiment.options.parse(options) })),
        calibration: study.settings.calibration,
        exclusions: study.settings.exclusions,
      },
      model: {
        name: model.label,
        predictorVersion: experiment.predictorVersion,
        ...Object.fromEntries(
          Object.entries(experiment.hyperparameters ?? {}).map(([name, { paper }]) => [name, paper]),
        ),
      },
    }),
  };
  options.onProgress?.(1);
  return { ...fit, methods: studyMethods(fit, experiment, study.settings) };
}
