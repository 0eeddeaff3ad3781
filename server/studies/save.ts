import { isDeepStrictEqual } from 'node:util';
import { z } from 'zod';
import { conditionsOf, DESIGN_SETTINGS, FROZEN_SETTINGS } from '../../experiments/study-settings.ts';
import { imageLibrary } from '../image-library.ts';
import { recruiterFaults } from '../recruiters/settings.ts';
import { checked, invalidFields, Refused } from '../refusal.ts';
import type { HostedFile } from '../store/hosted-files.ts';
import type { Study } from '../store/rows.ts';
import type { Store } from '../store/store.ts';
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

/** A draft need not be ready: SONA and Connect give their codes only once they have our link. */
function refuseUnready({ settings, design }: Pick<Study, 'settings' | 'design'>, hostedFiles: number): void {
  const faults = recruiterFaults(settings.recruiter);
  if (!design && hostedFiles === 0 && conditionsOf(settings).some(({ options }) => !options.url)) {
    faults.push({ path: 'options.url', message: 'Give the experiment’s address, or upload its folder.' });
  }
  if (faults.length > 0) throw invalidFields(faults);
}

export interface StudyRequest {
  slug: string;
  experiment: string;
  settings: unknown;
  status: StudyStatus;
  hostedFiles?: HostedFile[];
  onProgress?(share: number): void;
}

export async function createStudy({ store, catalogue }: Workspace, request: StudyRequest): Promise<Study> {
  await store.studies.requireFree(checkedSlug(request.slug));
  const experiment = catalogue.get(request.experiment);
  const settings = checkedSettings(experiment, request.settings);
  const material = await makeMaterial(experiment, settings, imageLibrary(store, request.onProgress));
  if (request.status === 'open') refuseUnready({ settings, design: material.design }, request.hostedFiles?.length ?? 0);
  return store.studies.create({ ...request, ...material, settings, createdAt: Date.now() });
}

export async function updateStudy({ store, catalogue }: Workspace, slug: string, input: unknown): Promise<Study> {
  const study = await store.read.study(slug);
  const experiment = catalogue.get(study.experiment);
  const settings = checkedSettings(experiment, input);
  if (study.status === 'open' || study.status === 'paused')
    refuseUnready({ ...study, settings }, (await store.hostedFiles.paths(study.id)).length);
  const changed = FROZEN_SETTINGS.filter((key) => !isDeepStrictEqual(settings[key], study.settings[key]));

  let material: Material | undefined;
  let { design } = study;
  if (!study.frozen && changed.some((key) => DESIGN_SETTINGS.includes(key))) {
    material = await makeMaterial(experiment, settings, imageLibrary(store));
    await store.runs.discard(study, 'simulated');
  } else if (!study.frozen && experiment && design) {
    design = designOf(experiment, settings, await store.read.stimuli(study.id), design.stimulusSets);
  }
  return store.studies.update({ ...study, design }, settings, changed, material);
}

export async function removeStudy({ store }: Workspace, slug: string): Promise<void> {
  const study = await store.read.study(slug);
  // Beforehand and in steps, as there may be millions of trials.
  if (!study.frozen) await store.runs.discard(study, 'simulated');
  await store.studies.remove(study);
}

/** A study opens only when it has something to show, and can pay those who finish. */
export async function changeStatus(store: Store, slug: string, status: StudyStatus): Promise<Study> {
  const study = await store.read.study(slug);
  if (status === 'open') refuseUnready(study, (await store.hostedFiles.paths(study.id)).length);
  return store.studies.setStatus(study, status);
}

export async function hostFiles({ store }: Workspace, slug: string, files: HostedFile[]): Promise<void> {
  const study = await store.read.study(slug);
  if (study.design) throw new Refused('invalid', 'Only an experiment of your own has files to upload.');
  await store.studies.replaceHostedFiles(study, files);
}
