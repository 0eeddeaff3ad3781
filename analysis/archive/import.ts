// Reads an export back, and checks all that it reads. Predictors and fits are not read: they follow from the rest.
import { z } from 'zod';
import type { Stimulus } from '../../experiments/definition.ts';
import { conditionsOf } from '../../experiments/study-settings.ts';
import type { RunContents, RunRecord } from '../study-data.ts';
import {
  BadExport,
  FORMAT,
  jsonText,
  type Manifest,
  manifestSchema,
  PATHS,
  type StudyFile,
  sha256,
  stimuliSchema,
  studySchema,
  type TableName,
} from './layout.ts';
import { type RunLimits, readRuns } from './read-runs.ts';
import { TableReader } from './read-table.ts';
import type { Source } from './source.ts';

export interface ImportLimits extends RunLimits {
  /** Of any file but a table, and of the experiment's own files together. */
  hostedBytes: number;
}

const stamp = z.object({ format: z.string(), version: z.string() });

async function* chunksOf(source: Source, path: string): AsyncGenerator<Uint8Array> {
  if (!source.has(path)) throw new BadExport(`The export lacks ${path}.`);
  yield* source.read(path);
}

async function bytesOf(source: Source, path: string, limit: number): Promise<Buffer> {
  const chunks: Uint8Array[] = [];
  let size = 0;
  for await (const chunk of chunksOf(source, path)) {
    size += chunk.length;
    if (size > limit) throw new BadExport(`${path} is larger than an import allows.`);
    chunks.push(chunk);
  }
  return Buffer.concat(chunks);
}

async function jsonOf(source: Source, path: string, limit: number): Promise<unknown> {
  const text = new TextDecoder().decode(await bytesOf(source, path, limit));
  try {
    return JSON.parse(text);
  } catch (error) {
    const { message } = error as Error;
    const position = /position (\d+)/.exec(message)?.[1] ?? (/end of JSON/.test(message) ? text.length : null);
    const line = position === null ? '' : `, line ${text.slice(0, Number(position)).split('\n').length}`;
    throw new BadExport(`${path}${line}: it is not JSON. ${message.replace(/\s+/g, ' ')}.`);
  }
}

function checked<T>(path: string, schema: z.ZodType<T>, value: unknown): T {
  const { data, error } = schema.safeParse(value);
  if (!error) return data;
  const [issue] = error.issues;
  throw new BadExport([path, issue.path.join('.'), issue.message].filter(Boolean).join(': '));
}

function requireUnchanged({ files }: Manifest, path: string, content: string | Uint8Array): void {
  if (sha256(content) === files[path]) return;
  throw new BadExport(`${path} has been changed since it was exported. Import an unedited copy.`);
}

/** An export whose small files have been read and checked. Its runs and its large files are read on demand. */
export class OpenExport {
  /** The tables that are no longer byte for byte as exported. Known once `runs` has ended. */
  readonly resaved: string[] = [];

  private constructor(
    private readonly source: Source,
    private readonly limits: ImportLimits,
    readonly manifest: Manifest,
    readonly study: StudyFile,
    readonly stimuli: Stimulus[],
    readonly stimulusSets: Record<string, number[]>,
  ) {}

  static async from(source: Source, limits: ImportLimits): Promise<OpenExport> {
    const json = await jsonOf(source, PATHS.manifest, limits.hostedBytes);
    const { format, version } = checked(PATHS.manifest, stamp, json);
    if (format !== FORMAT) {
      throw new BadExport(
        `${PATHS.manifest}: pragnanz ${version} wrote this export in the format "${format}", and this version reads only "${FORMAT}". Update pragnanz.`,
      );
    }
    const manifest = checked(PATHS.manifest, manifestSchema, json);
    /** As it was parsed, since a schema's copy may order keys anew. An editor's indentation and line ends do not count. */
    const material = async <T extends { kind: string }>(path: string, schema: z.ZodType<T>): Promise<T> => {
      const value = await jsonOf(source, path, limits.hostedBytes);
      const { kind } = checked(`${path}, from pragnanz ${version}`, schema, value);
      requireUnchanged(manifest, path, jsonText(path, value));
      if (kind !== manifest.kind)
        throw new BadExport(`${path} is of ${kind} runs, but ${PATHS.manifest} says ${manifest.kind}.`);
      return value as T;
    };

    const study = await material(PATHS.study, studySchema);
    if (study.dataKeys) return new OpenExport(source, limits, manifest, study, [], {});
    const { stimuli, conditions } = await material(PATHS.stimuli, stimuliSchema);
    for (const { name } of conditionsOf(checked(PATHS.study, studySchema, study).settings)) {
      if (!conditions[name]?.length || conditions[name].some((index) => index >= stimuli.length)) {
        throw new BadExport(`${PATHS.stimuli} lacks stimuli of the condition ${name}.`);
      }
    }
    return new OpenExport(source, limits, manifest, study, stimuli, conditions);
  }

  /** The files under one of the export's folders, with their paths inside it. */
  async *files(folder: string): AsyncGenerator<{ path: string; bytes: Uint8Array }> {
    for (const path of Object.keys(this.manifest.files).filter((path) => path.startsWith(folder))) {
      const bytes = await bytesOf(this.source, path, this.limits.hostedBytes);
      requireUnchanged(this.manifest, path, bytes);
      yield { path: path.slice(folder.length), bytes };
    }
  }

  /** One run at a time, oldest first. */
  async *runs(): AsyncGenerator<RunContents & { run: RunRecord }> {
    const opened: TableReader[] = [];
    const open = (name: TableName): TableReader => {
      const table = this.manifest.tables[name];
      if (!table) throw new BadExport(`${PATHS.manifest} does not list the ${name} table.`);
      opened.push(new TableReader(table.path, table.rows, chunksOf(this.source, table.path)));
      return opened[opened.length - 1];
    };
    try {
      const tables = { runs: open('runs'), trials: open('trials'), events: open('events') };
      const unanswered = this.study.dataKeys ? undefined : open('unanswered');
      yield* readRuns({ ...tables, unanswered }, this.study, this.stimuli.length, this.limits);
      for (const { path, hash } of opened)
        if (hash.digest('hex') !== this.manifest.files[path]) this.resaved.push(path);
    } finally {
      for (const table of opened) await table.close();
    }
  }
}
