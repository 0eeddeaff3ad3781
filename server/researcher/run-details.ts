import type { RunDetail, RunPage, TrialDetail, TrialPictures } from '../console-api.ts';
import { imageLibrary } from '../image-library.ts';
import type { RunFilter } from '../store/reader.ts';
import { runRecord } from '../store/rows.ts';
import { cachedPredictors } from '../studies/predictors.ts';
import { optionsOf } from '../studies/settings.ts';
import type { Workspace } from '../workspace.ts';

export async function listRuns({ store }: Workspace, slug: string, filter: RunFilter): Promise<RunPage> {
  const study = await store.read.study(slug);
  await store.runs.abandonLapsed(study);
  const { total, runs } = await store.read.runPage(study.id, filter);
  const summaries = runs.map(async (run) => {
    const { id, status, condition, recruiterId, calibration, plannedTrials, savedTrials, startedAt, lastSeenAt } = run;
    const progress = { plannedTrials, savedTrials, startedAt, lastSeenAt };
    return { id, status, condition, recruiterId, calibration, ...progress, credit: await store.credits.of(run) };
  });
  return { total, runs: await Promise.all(summaries) };
}

export async function describeRun({ store }: Workspace, slug: string, runId: string): Promise<RunDetail> {
  const study = await store.read.study(slug);
  await store.runs.abandonLapsed(study);
  const run = await store.read.run(study, runId);
  const { plan, trials, events } = await store.contents.all(run);
  const stimuli = await store.read.stimuli(study.id, plan);
  // A person who withdrew has taken their answers back, here as in fits and exports.
  const withdrawn = run.status === 'withdrawn';
  const details = (withdrawn ? [] : trials).map((trial): TrialDetail => {
    if ('data' in trial) return trial;
    const { role, stimulus, choices, correct } = plan[trial.index];
    return { ...trial, role, correct, stimulus: stimuli[stimulus].key, answer: choices[trial.choice] };
  });
  const credit = await store.credits.of(run);
  const record = runRecord(withdrawn ? { ...run, demographics: null, device: null } : run);
  return { run: record, credit, trials: details, events: withdrawn ? [] : events };
}

/** What some of a run's trials showed, with what the model makes of each. */
export async function pictureTrials(
  { store, catalogue }: Workspace,
  slug: string,
  runId: string,
  { offset, limit }: Pick<RunFilter, 'offset' | 'limit'>,
): Promise<TrialPictures[]> {
  const study = await store.read.study(slug);
  const experiment = catalogue.get(study.experiment);
  const run = await store.read.run(study, runId);
  const trials = (await store.contents.plan(run)).slice(offset, offset + limit);
  if (!experiment || trials.length === 0) return [];

  const stored = await store.read.stimuli(study.id, trials);
  const stimuli = trials.map(({ stimulus }) => stored[stimulus]);
  const images = imageLibrary(store);
  const values = await cachedPredictors(store, experiment, stimuli, images);
  const [predictor] = experiment.model.predictors;
  return Promise.all(
    stimuli.map(async ({ geometry }, i) => ({
      index: offset + i,
      view: experiment.view(geometry, trials[i], optionsOf(study.settings, run.condition)),
      grouping: await experiment.explain(geometry, { hyperparameters: {}, images }),
      placement: trials[i].placement,
      prediction: { description: experiment.predictors[predictor].description, value: values[i][predictor] },
    })),
  );
}
