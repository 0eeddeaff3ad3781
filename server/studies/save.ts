import { isDeepStrictEqual } from 'node:util';
import { z } from 'zod';
import { FROZEN_SETTINGS, type StudySettings } from '../../experiments/study-settings.ts';
import { imageLibrary } from '../image-library.ts';
import { checked, Refused } from '../refusal.ts';
import type { HostedFile } from '../store/hosted-files.ts';
import type { Study } from '../store/rows.ts';
import type { Material } from '../store/studies.ts';
import type { StudyStatus } from '../store/tables.ts';
import type { Workspace } from '../workspace.ts';
import { designOf, makeMaterial } from './material.ts';
import { checkedSettings } from './settings.ts';

export const SLUG_PATTERN = /^[a-z0-9][a-z0-9_-]{0,63}$/;

const named = z.object({
  slug: z
    .string()
    .regex(SLUG_PATTERN, 'Use up to 64 lower-case letters, digits, - and _, starting with a letter or digit.'),
});

export function checkedSlug(slug: string): string {
  return checked(named, { slug }).slug;
}

export interface StudyRequest {
  slug: string;
  experiment: string;
  settings: unknown;
  status: StudyStatus;
  hostedFiles?: HostedFile[];
}

export async function createStudy({ store, catalogue }: Workspace, request: StudyRequest): Promise<Study> {
  checkedSlug(request.slug);
  const experiment = catalogue.get(request.experiment);
  const settings = checkedSettings(experiment, request.settings);
  const material = await makeMaterial(experiment, settings, imageLibrary(store));
  return store.studies.create({ ...request, ...material, settings, createdAt: Date.now() });
}

/** The settings from which the stimuli and the runs' plans are made. */
const DESIGN_SETTINGS: (keyof StudySettings)[] = ['options', 'conditions', 'seed'];

export async function updateStudy({ store, catalogue }: Workspace, slug: string, input: unknown): Promise<Study> {
  const study = await store.read.study(slug);
  const experiment = catalogue.get(study.experiment);
  const settings = checkedSettings(experiment, input);
  const changed = FROZEN_SETTINGS.filter((key) => !isDeepStrictEqual(settings[key], study.settings[key]));

  let material: Material | undefined;
  let { design } = study;
  if (!study.frozen && changed.some((key) => DESIGN_SETTINGS.includes(key))) {
    material = await makeMaterial(experiment, settings, imageLibrary(store));
  } else if (!study.frozen && experiment && design) {
    design = designOf(experiment, settings, await store.read.stimuli(study.id), design.stimulusSets);
  }
  return store.studies.update({ ...study, design }, settings, changed, material);
}

export async function hostFiles({ store }: Workspace, slug: string, files: HostedFile[]): Promise<void> {
  const study = await store.read.study(slug);
  if (study.design) throw new Refused('invalid', 'Only an experiment of your own has files to upload.');
  await store.studies.replaceHostedFiles(study, files);
}
