// A study's settings as one file, from which another lab replicates it.
import { z } from 'zod';
import type { StudySettings } from '../../experiments/study-settings.ts';
import { imageLibrary } from '../image-library.ts';
import { checked, Refused } from '../refusal.ts';
import type { Store } from '../store/store.ts';
import type { Workspace } from '../workspace.ts';
import { checkedSettings } from './settings.ts';

const FORMAT = 'pragnanz-study-1';

const studyFileSchema = z.object({
  format: z.literal(FORMAT, `This is not a study file that this version can read: its format must be "${FORMAT}".`),
  experiment: z.string(),
  settings: z.unknown(),
  /** The PNGs that the options name, in base 64. */
  images: z.record(z.string(), z.base64()).default({}),
});

/** The recruiter's codes and the contact are the first lab's own, and stay out. */
export async function writeStudyFile(store: Store, slug: string): Promise<string> {
  const { experiment, settings, design } = await store.read.study(slug);
  const { recruiter: _recruiter, contact: _contact, ...shared } = settings;
  const named = design ? JSON.stringify([shared.options, shared.conditions]).match(/(?<=")[0-9a-f]{32}(?=")/g) : [];
  const images: Record<string, string> = {};
  for (const id of new Set(named)) images[id] = (await store.images.png(id)).toString('base64');
  return `${JSON.stringify({ format: FORMAT, experiment, settings: shared, images }, null, 2)}\n`;
}

/** Checks the file and stores its images. No study is made yet. */
export async function readStudyFile(
  { store, catalogue }: Workspace,
  bytes: Uint8Array,
): Promise<{ experiment: string; settings: StudySettings }> {
  let json: unknown;
  try {
    json = JSON.parse(new TextDecoder().decode(bytes));
  } catch (error) {
    throw new Refused('invalid', `The study file is not JSON: ${(error as Error).message}`);
  }
  const file = checked(studyFileSchema, json);
  const settings = checkedSettings(catalogue.get(file.experiment), file.settings ?? {});
  const images = imageLibrary(store);
  for (const [id, png] of Object.entries(file.images)) await images.restore(id, Buffer.from(png, 'base64'));
  return { experiment: file.experiment, settings };
}
