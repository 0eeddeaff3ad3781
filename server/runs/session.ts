import type { Session } from '../../experiments/protocol.ts';
import { renderMarkdown } from '../markdown.ts';
import { Refused } from '../refusal.ts';
import type { Run } from '../store/rows.ts';
import { optionsOf, wordingOf } from '../studies/settings.ts';
import type { Workspace } from '../workspace.ts';

/** All that the browser needs to show a run, made from the stored geometry: the views, and nothing else of a trial. */
export async function sessionOf({ store, catalogue }: Workspace, run: Run): Promise<Session> {
  const study = await store.read.studyOf(run);
  const experiment = catalogue.get(study.experiment);
  if (!experiment) throw new Refused('not-found', 'An external experiment brings its own trials.');
  const plan = await store.contents.plan(run);
  const stimuli = await store.read.stimuli(study.id, plan);
  const options = optionsOf(study.settings, run.condition);
  const wording = wordingOf(experiment, study.settings);
  return {
    instructions: experiment
      .instructions(options)
      .map(({ text, figures }) => ({ html: renderMarkdown(wording[text]), figures })),
    practiceTrials: plan.filter(({ role }) => role === 'practice').length,
    breakEvery: study.settings.breakEvery,
    trials: plan.map((trial) => experiment.view(stimuli[trial.stimulus].geometry, trial, options)),
  };
}
