import { z } from 'zod';
import { recruiterSchema } from './recruiter.ts';

const markdown = (title: string, description: string) =>
  z.string().max(50_000).default('').meta({ title, description, format: 'markdown' });

const identifier = z.string().regex(/^[a-z][a-z0-9_]{0,39}$/, 'Use lower-case letters, digits and _, a letter first.');

const distinctNames = (items: { name: string }[]): boolean =>
  new Set(items.map(({ name }) => name)).size === items.length;

const condition = z.strictObject({
  name: identifier.meta({ title: 'Name' }),
  options: z.record(z.string(), z.json()).default({}).meta({ title: 'Options that differ from the study’s' }),
});

const question = z.strictObject({
  name: identifier.meta({ title: 'Column name' }),
  text: z.string().min(1).max(500).meta({ title: 'Question' }),
  choices: z
    .array(z.string().min(1).max(200))
    .max(300)
    .default([])
    .meta({ title: 'Choices', description: 'With none, the answer is typed.' }),
});

const calibration = z.strictObject({
  mode: z.enum(['off', 'offer', 'require', 'lab']).default('off').meta({
    title: 'Calibration',
    description: 'Off takes a degree as 40 pixels. Offer and require measure it with a card and the blind spot.',
  }),
  screenWidthCm: z
    .number()
    .min(5)
    .max(1000)
    .nullable()
    .default(null)
    .meta({ title: 'Lab screen width (cm)', description: 'Used only when calibration is Lab.' }),
  distanceCm: z
    .number()
    .min(10)
    .max(1000)
    .nullable()
    .default(null)
    .meta({ title: 'Lab viewing distance (cm)', description: 'Used only when calibration is Lab.' }),
});

const exclusions = z.strictObject({
  minCatchAccuracy: z.number().min(0).max(1).default(0.7).meta({
    title: 'Least share of catch trials right',
    description: 'People below it are left out. 0 turns the rule off.',
  }),
  minRtMs: z.number().min(0).default(150).meta({ title: 'Fastest answer kept (ms)' }),
  maxRtMs: z.number().positive().default(30_000).meta({ title: 'Slowest answer kept (ms)' }),
  droppedFrames: z.boolean().default(true).meta({ title: 'Leave out flashes of the wrong length' }),
  lostFocus: z.boolean().default(true).meta({ title: 'Leave out trials on which the page lost focus' }),
  seenBefore: z.boolean().default(true).meta({ title: 'Leave out flashes repeated after a reload' }),
  failedCalibration: z.boolean().default(false).meta({ title: 'Leave out people whose calibration failed' }),
});

/** All that a researcher decides about a study. The task's own schema checks `options`, and each condition's. */
export const studySettingsSchema = z.strictObject({
  title: z.string().trim().max(200).default('').meta({ title: 'Title', description: 'Participants see it.' }),
  contact: z.string().trim().max(200).default('').meta({
    title: 'Contact',
    description: 'An address for questions, and for claiming pay if the connection fails.',
  }),
  options: z.record(z.string(), z.json()).default({}),
  conditions: z
    .array(condition)
    .max(24)
    .refine(distinctNames, 'Each condition needs its own name.')
    .default([])
    .meta({ title: 'Conditions', description: 'People are shared evenly among them.' }),
  seed: z
    .int()
    .min(0)
    .max(2 ** 31 - 1)
    .default(1)
    .meta({
      title: 'Stimulus seed',
      description: 'The same seed and options give the same stimuli.',
    }),
  breakEvery: z.int().min(1).default(60).meta({ title: 'Trials between breaks' }),
  target: z.int().min(1).max(1_000_000).nullable().default(null).meta({
    title: 'Target number of people',
    description: 'Leave it empty for no limit.',
  }),
  resumeMinutes: z.int().min(1).max(43_200).default(60).meta({
    title: 'Resume window (minutes)',
    description: 'After this long away, a run counts as abandoned and its place is freed.',
  }),
  recruiter: recruiterSchema.prefault({ kind: 'link' }).meta({ title: 'Recruiter' }),
  consent: markdown('Consent text', 'Markdown. Left empty, a short general text is shown.'),
  debrief: markdown('Debrief', 'Markdown, shown at the end.'),
  demographics: z
    .array(question)
    .max(30)
    .refine(distinctNames, 'Each question needs its own column name.')
    .default([])
    .meta({ title: 'Demographic questions', description: 'A participant may skip any of them.' }),
  calibration: calibration
    .refine(({ mode, screenWidthCm, distanceCm }) => mode !== 'lab' || (screenWidthCm && distanceCm), {
      path: ['mode'],
      error: 'Lab calibration needs the screen width and the viewing distance.',
    })
    .prefault({})
    .meta({ title: 'Stimulus size' }),
  fullscreen: z.boolean().default(false).meta({ title: 'Ask for full screen' }),
  language: z
    .string()
    .regex(/^[a-z]{2,3}(-[A-Za-z0-9]{2,8})*$/, 'Use a language tag, such as de or pt-BR.')
    .default('en')
    .meta({ title: 'Language tag' }),
  wording: z.record(z.string(), z.string().max(10_000)).default({}).meta({
    title: 'Wording',
    description: 'Replaces any text that a participant sees.',
  }),
  exclusions: exclusions.prefault({}).meta({ title: 'Exclusion rules' }),
});

export type StudySettings = z.infer<typeof studySettingsSchema>;

/** What the stimuli and the runs' plans are made from. A change discards the study's previews and simulations. */
export const DESIGN_SETTINGS: readonly (keyof StudySettings)[] = ['options', 'conditions', 'seed'];

/** What decides the answers and their analysis, and so cannot change once a person has started. */
export const FROZEN_SETTINGS: readonly (keyof StudySettings)[] = [
  ...DESIGN_SETTINGS,
  'breakEvery',
  'demographics',
  'calibration',
  'fullscreen',
  'language',
  'wording',
  'exclusions',
];

/** A study with no conditions has one, with this name. */
const ONLY_CONDITION = 'all';

/** Each condition with its full options. */
export function conditionsOf({ conditions, options }: StudySettings): StudySettings['conditions'] {
  if (conditions.length === 0) return [{ name: ONLY_CONDITION, options }];
  return conditions.map(({ name, options: changes }) => ({ name, options: { ...options, ...changes } }));
}
