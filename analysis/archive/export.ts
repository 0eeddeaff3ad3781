// Writes a study as a Psych-DS dataset, one file after another, so that memory stays flat.
import { createHash } from 'node:crypto';
import packageJson from '../../package.json' with { type: 'json' };
import { escapeFormula } from '../csv.ts';
import { fitStudy } from '../fit/study.ts';
import type { Fit, FitOptions } from '../fit/types.ts';
import { FITS_COLUMNS, fitsCsv } from '../report/fits-csv.ts';
import { renderReport } from '../report/index.ts';
import type { StudyData } from '../study-data.ts';
import { runChecksum } from './checksum.ts';
import { csvOf, ROW_ID, type Table, type Variable } from './columns.ts';
import { type Contents, codebook, description, readme, type WrittenTable } from './documents.ts';
import { ExternalTrials } from './external-trials.ts';
import {
  consentPath,
  FORMAT,
  jsonText,
  type Manifest,
  PATHS,
  type StimuliFile,
  type StudyFile,
  type TableName,
  tablePath,
} from './layout.ts';
import { type Disclosure, disclosed } from './privacy.ts';
import { rScript } from './r-script.ts';
import { eventsTable, type RunSummary, runsTable } from './run-tables.ts';
import { TaskTables } from './task-trials.ts';
import { trialsTable, trialWriterOf } from './trials.ts';

export type Bytes = Iterable<Uint8Array> | AsyncIterable<Uint8Array>;

/** Stores one file. It must have read all of `content` before it resolves. */
export type Sink = (path: string, content: Bytes) => Promise<void>;

export interface ExportOptions extends Disclosure, FitOptions {}

export interface Exported {
  runs: number;
  trials: number;
}

/** Of the time, roughly. */
const FIT_SHARE = 0.2;

/** Writes files, and remembers what the manifest and the codebook say of them. */
class Output {
  readonly hashes: Record<string, string> = {};
  readonly tables: WrittenTable[] = [];

  constructor(
    private readonly data: StudyData,
    private readonly sink: Sink,
  ) {}

  pathOf(table: TableName): string {
    return tablePath(this.data.study.slug, this.data.kind, table);
  }

  async file(path: string, content: string | Uint8Array | AsyncIterable<string>): Promise<void> {
    const hash = createHash('sha256');
    async function* bytes(): AsyncGenerator<Uint8Array> {
      for await (const chunk of typeof content === 'string' || content instanceof Uint8Array ? [content] : content) {
        const encoded = typeof chunk === 'string' ? Buffer.from(chunk) : chunk;
        hash.update(encoded);
        yield encoded;
      }
    }
    await this.sink(path, bytes());
    this.hashes[path] = hash.digest('hex');
  }

  json(path: string, value: unknown): Promise<void> {
    return this.file(path, jsonText(path, value));
  }

  async table(name: TableName, table: Table): Promise<void> {
    const variables = [ROW_ID, ...table.variables].map(([column, text]): Variable => [escapeFormula(column), text]);
    const written = { name, path: this.pathOf(name), rows: 0, variables };
    await this.file(
      written.path,
      csvOf(table, (rows) => {
        written.rows = rows;
      }),
    );
    this.tables.push(written);
  }
}

async function writeResults(out: Output, { kind }: StudyData, fit: Fit, predictor: string): Promise<void> {
  const [path, text] = [out.pathOf('fits'), fitsCsv(fit)];
  await out.file(path, text);
  out.tables.push({ name: 'fits', path, rows: text.split('\n').length - 2, variables: Object.entries(FITS_COLUMNS) });
  await out.json(PATHS.fit, fit);
  await out.file(PATHS.report, await renderReport(fit));
  await out.file(PATHS.script, rScript({ kind, trialsPath: out.pathOf('trials'), fitsPath: path, predictor }));
}

async function writeMaterials(out: Output, data: StudyData, dataKeys: string[] | null): Promise<void> {
  const { study, kind, experiment, stimuli, stimulusSets, files } = data;
  const agreed = new Set(data.runs.map(({ consentVersion }) => consentVersion));
  const consents = Object.entries(data.consents).filter(([version]) => agreed.has(version));
  await out.json(PATHS.study, {
    kind,
    slug: study.slug,
    experiment: study.experiment,
    createdAt: new Date(study.createdAt).toISOString(),
    predictorVersion: experiment?.predictorVersion ?? null,
    settings: study.settings,
    consents: Object.fromEntries(consents),
    dataKeys,
  } satisfies StudyFile);
  for (const [version, text] of consents) await out.file(consentPath(version), text);
  if (experiment) await out.json(PATHS.stimuli, { kind, conditions: stimulusSets, stimuli } satisfies StimuliFile);
  if (!files) return;

  const { options, conditions } = study.settings;
  const named = experiment ? JSON.stringify([options, conditions, stimuli]).match(/(?<=")[0-9a-f]{32}(?=")/g) : [];
  for (const id of new Set(named)) {
    const png = await files.png(id);
    if (png) await out.file(`${PATHS.images}${id}.png`, png);
  }
  // Databases differ in how they sort text.
  for (const path of (await files.hostedPaths()).sort()) await out.file(PATHS.hosted + path, await files.hosted(path));
}

/** The same data always gives the same bytes, on any installation of one version. */
export async function exportStudy(study: StudyData, sink: Sink, options: ExportOptions = {}): Promise<Exported> {
  const { identifiers = false, onProgress } = options;
  const data = disclosed(study, options);
  const out = new Output(data, sink);
  const fit =
    data.experiment && (await fitStudy(data, { ...options, onProgress: (share) => onProgress?.(FIT_SHARE * share) }));

  const writer = await trialWriterOf(data);
  const runs: RunSummary[] = [];
  await out.table(
    'trials',
    trialsTable(data, writer, options, (run, contents, excludedBy) => {
      runs.push({ ...run, savedTrials: contents.trials.length, excludedBy, checksum: runChecksum(run, contents) });
      onProgress?.(FIT_SHARE + ((1 - FIT_SHARE) * runs.length) / data.runs.length);
    }),
  );
  await out.table('runs', runsTable(data, runs, options));
  await out.table('events', eventsTable(data));
  if (fit && writer instanceof TaskTables) {
    await out.table('unanswered', writer.unanswered());
    await out.table('stimuli', writer.stimuli());
    await out.table('predictors', writer.predictors());
    await writeResults(out, data, fit, writer.headline);
  }
  await writeMaterials(out, data, writer instanceof ExternalTrials ? writer.keys : null);

  const contents: Contents = { data, fit, tables: out.tables, paths: Object.keys(out.hashes), identifiers };
  await out.file(PATHS.readme, readme(contents));
  await out.file(PATHS.codebook, codebook(contents));
  await out.json(PATHS.description, description(contents));
  await out.json(PATHS.manifest, {
    format: FORMAT,
    version: packageJson.version,
    kind: data.kind,
    identifiers,
    tables: Object.fromEntries(out.tables.map(({ name, path, rows }) => [name, { path, rows }])),
    files: out.hashes,
  } satisfies Manifest);
  return { runs: runs.length, trials: out.tables[0].rows };
}
