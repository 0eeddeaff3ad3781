import type { Draft, DraftPreview } from '../console-api.ts';
import { imageLibrary } from '../image-library.ts';
import { deal } from '../runs/deal.ts';
import { makeMaterial } from '../studies/material.ts';
import { optionsOf } from '../studies/settings.ts';
import type { Workspace } from '../workspace.ts';
import { outline } from './study-summary.ts';

const SAMPLES = 6;

export async function previewDraft({ store, catalogue }: Workspace, draft: Draft): Promise<DraftPreview> {
  const experiment = catalogue.get(draft.experiment);
  const { settings } = draft;
  const { design, stimuli } = await makeMaterial(experiment, settings, imageLibrary(store));
  if (!experiment) return { design: null, stimulusCount: 0, samples: [] };

  const { run, plan } = deal({ settings, design }, experiment, stimuli, { kind: 'preview', place: 0, seed: 0 });
  const ofEachStimulus = new Map(plan.filter(({ role }) => role === 'main').map((trial) => [trial.stimulus, trial]));
  const trials = [...ofEachStimulus.values()].sort((a, b) => a.stimulus - b.stimulus);
  const count = Math.min(SAMPLES, trials.length);
  const samples = Array.from({ length: count }, (_, i) => {
    const trial = trials[Math.floor(((i + 0.5) * trials.length) / count)];
    const { key, geometry } = stimuli[trial.stimulus];
    return { key, view: experiment.view(geometry, trial, optionsOf(settings, run.condition)) };
  });
  return { design: outline(design), stimulusCount: stimuli.length, samples };
}
