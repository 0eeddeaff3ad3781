import { existsSync } from 'node:fs';
import { mkdir, readdir, rm, symlink } from 'node:fs/promises';
import { createRequire } from 'node:module';
import { join, resolve } from 'node:path';
import { pathToFileURL } from 'node:url';
import { z } from 'zod';
import type { Experiment } from '../../experiments/definition.ts';
import { experiments } from '../../experiments/list.ts';
import { builtFile } from '../built-files.ts';
import { Refused } from '../refusal.ts';

/** A researcher's own jsPsych experiment. It has saving, recruitment and export, but no stimuli or model of ours. */
export const EXTERNAL = {
  name: 'jspsych',
  title: 'Your own jsPsych experiment',
  summary: 'Any jsPsych 8 experiment, with the same saving, recruitment and export.',
  wording: {},
  // Loose, because a condition may carry any option for the experiment's own code.
  options: z.looseObject({
    url: z
      .union(
        [z.literal(''), z.url({ protocol: /^https?$/ }).max(2000)],
        'Give a full address, such as https://example.org/task/.',
      )
      .default('')
      .meta({
        title: 'Address',
        description:
          'Where you serve the experiment; its origin may then save trials. Leave it empty to upload a folder.',
        format: 'uri',
      }),
  }),
};

export class Catalogue {
  constructor(readonly experiments: Experiment[]) {}

  /** Null for an external experiment. */
  get(name: string): Experiment | null {
    if (name === EXTERNAL.name) return null;
    const experiment = this.experiments.find((known) => known.name === name);
    if (experiment) return experiment;
    const names = [...this.experiments, EXTERNAL].map((known) => known.name).join(', ');
    throw new Refused('invalid', `There is no experiment named "${name}". There are: ${names}.`);
  }
}

const method = z.custom((value) => typeof value === 'function', 'It must be a function.');
const account = z.object({ label: z.string(), predictors: z.array(z.string()).min(1) });

/** Plain JavaScript has no compiler to say what a task lacks. */
const taskShape = z.object({
  name: z.string().regex(/^[a-z][a-z0-9-]*$/),
  title: z.string(),
  options: z.object({ safeParse: method }),
  wording: z.object({ question: z.string() }),
  answers: z.array(z.string()).min(2),
  ...Object.fromEntries(
    ['stimuli', 'design', 'instructions', 'view', 'size', 'method', 'picture', 'explain'].map((name) => [name, method]),
  ),
  outcome: z.object({ label: z.string(), of: method }),
  predictors: z.record(z.string(), z.object({ compute: method })),
  predictorVersion: z.number(),
  model: account,
  rivals: z.array(account),
  typicalObserver: z.object({ intercept: z.number(), slope: z.number() }),
});

/** Lets tasks import 'pragnanz/…' wherever the data folder is. */
async function makePackageVisible(folder: string): Promise<void> {
  try {
    createRequire(join(folder, 'task.js')).resolve('pragnanz/package.json');
  } catch {
    const link = join(folder, 'node_modules', 'pragnanz');
    await mkdir(join(folder, 'node_modules'), { recursive: true });
    await rm(link, { force: true });
    await symlink(builtFile('..'), link, 'junction');
  }
}

async function loadTask(path: string): Promise<Experiment> {
  const { default: task } = await import(pathToFileURL(path).href).catch((error: Error) => {
    throw new Error(`The task ${path} does not load: ${error.message}`);
  });
  const { error } = taskShape.safeParse(task);
  if (error) throw new Error(`The default export of ${path} is not a whole task: ${z.prettifyError(error)}`);
  return task;
}

/** The built-in tasks, and the lab's own from `tasks/` in the data folder. */
export async function loadCatalogue(dataFolder: string): Promise<Catalogue> {
  const folder = resolve(dataFolder, 'tasks');
  const files = existsSync(folder) ? (await readdir(folder)).filter((file) => /\.m?js$/.test(file)).sort() : [];
  if (files.length > 0) await makePackageVisible(folder);
  const all = [...experiments];
  for (const file of files) {
    const task = await loadTask(join(folder, file));
    if ([...all, EXTERNAL].some(({ name }) => name === task.name)) {
      throw new Error(`The task in ${join(folder, file)} needs another name: "${task.name}" is taken.`);
    }
    all.push(task);
  }
  return new Catalogue(all);
}
