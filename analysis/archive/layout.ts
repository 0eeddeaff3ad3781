// Where an export keeps what, and the two files that tell an import how to read the rest.
import { createHash } from 'node:crypto';
import { z } from 'zod';
import type { RunKind } from '../../experiments/protocol.ts';
import { studySettingsSchema } from '../../experiments/study-settings.ts';

export const FORMAT = 'pragnanz-export-1';

export const PATHS = {
  manifest: 'pragnanz.json',
  description: 'dataset_description.json',
  readme: 'README.md',
  codebook: 'codebook.md',
  report: 'results/report.html',
  fit: 'results/fit.json',
  script: 'analysis/headline.R',
  study: 'materials/study.json',
  stimuli: 'materials/stimuli.json',
  images: 'materials/images/',
  consents: 'materials/consent/',
  hosted: 'materials/experiment/',
} as const;

export const TABLES = {
  trials: 'One row for each trial that was answered.',
  runs: 'One row for each run, oldest first, also for those with no trials.',
  events: 'What the browser reported beside the answers, such as calibrations, reloads and lost focus.',
  unanswered: 'The trials that a run was dealt and never answered.',
  stimuli: 'One row for each stimulus of the study.',
  predictors: 'The model’s and its rivals’ values for each stimulus that was shown.',
  fits: 'Every estimate of the report, one to a row.',
} as const;

export type TableName = keyof typeof TABLES;

const SUBJECT: Record<RunKind, string> = { person: '', preview: '_subject-preview', simulated: '_subject-SIMULATED' };

/** Psych-DS allows only letters and digits in a value, and these three are among its official keywords. */
export function tablePath(slug: string, kind: RunKind, table: TableName): string {
  const study = slug.replace(/[-_]+(.?)/g, (_, next: string) => next.toUpperCase());
  return `data/study-${study}${SUBJECT[kind]}_description-${table}_data.csv`;
}

export const consentPath = (version: string): string => `${PATHS.consents}${version}.md`;

export const sha256 = (content: string | Uint8Array): string => createHash('sha256').update(content).digest('hex');

/** Stimuli are written densely: indented, each coordinate would take a line. */
export const jsonText = (path: string, value: unknown): string =>
  `${JSON.stringify(value, null, path === PATHS.stimuli ? 0 : 2)}\n`;

const kind = z.enum(['person', 'preview', 'simulated']);
const path = z.string().regex(/^(?!.*(^|\/)\.)[^/\\][^\\]*$/s, 'A path must stay inside the export.');

export const manifestSchema = z.object({
  format: z.literal(FORMAT),
  version: z.string(),
  kind,
  identifiers: z.boolean(),
  tables: z.record(z.string(), z.object({ path, rows: z.int().min(0) })),
  /** Every other file's SHA-256. */
  files: z.record(path, z.string()),
});

export const studySchema = z.object({
  kind,
  slug: z.string(),
  experiment: z.string(),
  createdAt: z.iso.datetime(),
  predictorVersion: z.number().nullable(),
  settings: studySettingsSchema,
  consents: z.record(z.string().regex(/^\w+$/), z.string()),
  /** The keys of an external experiment's rows, in the order of their columns. */
  dataKeys: z.array(z.string()).nullable(),
});

export const stimuliSchema = z.object({
  kind,
  conditions: z.record(z.string(), z.array(z.int().min(0))),
  stimuli: z.array(
    z.object({
      key: z.string(),
      level: z.string(),
      features: z.record(z.string(), z.union([z.number(), z.string()])),
      geometry: z.unknown(),
    }),
  ),
});

export type Manifest = z.infer<typeof manifestSchema>;
export type StudyFile = z.infer<typeof studySchema>;
export type StimuliFile = z.infer<typeof stimuliSchema>;

/** A fault in an export that is being read. The message names the file and the cause. */
export class BadExport extends Error {}
