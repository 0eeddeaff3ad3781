// Fields for a task's options. Each has a default, bounds and a description, from which forms and tables are made.
import { z } from 'zod';

export interface About {
  title: string;
  description: string;
  /** Where the default comes from, if it is not our own choice. */
  source?: string;
}

type Bounds = readonly [min: number, max: number];

function described<Schema extends z.ZodType>(schema: Schema, { title, description, source }: About): Schema {
  return schema.meta({ title, description: `${description} The default is ${source ? `from ${source}` : 'ours'}.` });
}

const distinct = (items: Iterable<unknown> & { length: number }): boolean => new Set(items).size === items.length;

export function numberOption(value: number, [min, max]: Bounds, about: About): z.ZodDefault<z.ZodNumber> {
  return described(z.number().min(min).max(max).default(value), about);
}

export function countOption(value: number, [min, max]: Bounds, about: About): z.ZodDefault<z.ZodInt> {
  return described(z.int().min(min).max(max).default(value), about);
}

export function switchOption(value: boolean, about: About): z.ZodDefault<z.ZodBoolean> {
  return described(z.boolean().default(value), about);
}

/** The levels of a factor: from one to `most` different numbers. */
export function levelsOption(
  values: number[],
  [min, max]: Bounds,
  { most, ...about }: About & { most: number },
): z.ZodDefault<z.ZodArray<z.ZodNumber>> {
  const levels = z.array(z.number().min(min).max(max)).min(1).max(most);
  return described(levels.refine(distinct, 'Give each level once.').default(values), about);
}

/** The ids of uploaded images, which `ImageLibrary` loads. */
export function imagesOption(most: number, about: About): z.ZodDefault<z.ZodArray<z.ZodString>> {
  const ids = z.array(z.string().min(1).max(100)).max(most).refine(distinct, 'Give each image once.');
  const schema = described(ids.default([]), about);
  return schema.meta({ ...schema.meta(), format: 'images' });
}

/** One character for each choice. `order` says which choice each belongs to. */
export function keysOption(keys: string, order: string): z.ZodDefault<z.ZodString> {
  const message = `Give ${keys.length} different lower-case letters or digits, such as ${keys}.`;
  const schema = z.string().regex(new RegExp(`^[a-z0-9]{${keys.length}}$`), { error: message, abort: true });
  return described(schema.refine(distinct, message).default(keys), {
    title: 'Answer keys',
    description: `One letter or digit for each choice: ${order}.`,
  });
}

const TIMES = {
  fixationMs: { title: 'Fixation (ms)', description: 'A cross before the stimulus. 0 leaves it out.' },
  stimulusMs: { title: 'Stimulus (ms)', description: 'How long it is shown. With 0 it stays until the answer.' },
  maskMs: { title: 'Mask (ms)', description: 'Follows a timed stimulus. 0 leaves it out.' },
  restMs: { title: 'Rest (ms)', description: 'The blank after the answer.' },
};

export type Timing = Record<keyof typeof TIMES, number>;

/** A field for each of the times that is given a default. */
export function timingOptions<Name extends keyof Timing>(
  defaults: Record<Name, number>,
  source?: string,
): Record<Name, z.ZodDefault<z.ZodInt>> {
  const fields = (Object.keys(defaults) as Name[]).map((name) => [
    name,
    countOption(defaults[name], [0, 10_000], { ...TIMES[name], source }),
  ]);
  return Object.fromEntries(fields);
}

export const peoplePerSetOption = countOption(1, [1, 100], {
  title: 'People for each set of trials',
  description: 'So many people divide the trials among them, for a design too long for one.',
});

export interface TrialCounts {
  trialsPerLevel: number;
  practiceTrials: number;
  catchTrials: number;
}

/** The counts that `planTrials` takes. `level` says what one level of the design is. */
export function trialOptions(trialsPerLevel: number, level: string): Record<keyof TrialCounts, z.ZodDefault<z.ZodInt>> {
  return {
    trialsPerLevel: countOption(trialsPerLevel, [1, 50], {
      title: 'Trials for each level',
      description: `How many trials a person gets of each ${level}.`,
    }),
    practiceTrials: countOption(8, [0, 50], {
      title: 'Practice trials',
      description: 'They come first, and are not fitted.',
    }),
    catchTrials: countOption(12, [0, 100], {
      title: 'Catch trials',
      description: 'Trials with an obvious answer, mixed in with the others for the exclusion rule.',
    }),
  };
}
