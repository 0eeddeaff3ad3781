// Restores an exported study. It has another name until it is whole, so that a failure or a kill leaves no part of one.
import { OpenExport } from '../../analysis/archive/import.ts';
import { BadExport, PATHS } from '../../analysis/archive/layout.ts';
import type { Source } from '../../analysis/archive/source.ts';
import { zipSource } from '../../analysis/archive/zip.ts';
import type { Experiment } from '../../experiments/definition.ts';
import type { RunKind } from '../../experiments/protocol.ts';
import manifest from '../../package.json' with { type: 'json' };
import { imageLibrary } from '../image-library.ts';
import { LIMITS } from '../limits.ts';
import { completeRecruiter } from '../recruiters/settings.ts';
import { Refused } from '../refusal.ts';
import type { HostedFile } from '../store/hosted-files.ts';
import type { WholeRun } from '../store/lifecycle.ts';
import { IMPORTING, type Study } from '../store/rows.ts';
import type { Store } from '../store/store.ts';
import type { NewStudy } from '../store/studies.ts';
import type { Workspace } from '../workspace.ts';
import { designOf } from './material.ts';
import { checkedSlug } from './save.ts';
import { checkedSettings } from './settings.ts';

export interface Restored {
  slug: string;
  kind: RunKind;
  runs: number;
  trials: number;
  /** What the researcher should know before using the study. */
  notes: string[];
}

export interface Restoring {
  /** By default, the exported study's own. */
  slug?: string;
  onProgress?(share: number): void;
  signal?: AbortSignal;
}

/** Short transactions, so that people's trials never wait long behind them. */
const ROWS_IN_COMMIT = 2000;

async function hostedFilesOf(archive: OpenExport): Promise<HostedFile[]> {
  const files: HostedFile[] = [];
  let size = 0;
  for await (const file of archive.files(PATHS.hosted)) {
    size += file.bytes.length;
    if (files.push(file) > LIMITS.hostedFiles || size > LIMITS.hostedBytes) {
      throw new BadExport(`${PATHS.hosted} holds more than an experiment may.`);
    }
  }
  return files;
}

async function studyOf(archive: OpenExport, experiment: Experiment | null): Promise<Omit<NewStudy, 'slug'>> {
  const { study, stimuli, stimulusSets } = archive;
  if ((experiment === null) !== (study.dataKeys !== null))
    throw new BadExport(`${PATHS.study} names the wrong experiment.`);
  // The recruiter is checked apart, since an export lacks the codes without which no study may be made.
  const settings = {
    ...checkedSettings(experiment, { ...study.settings, recruiter: undefined }),
    recruiter: completeRecruiter(study.settings.recruiter),
  };
  return {
    experiment: study.experiment,
    status: 'closed',
    createdAt: Date.parse(study.createdAt),
    settings,
    stimuli,
    design: experiment && designOf(experiment, settings, stimuli, stimulusSets),
    consents: study.consents,
    hostedFiles: await hostedFilesOf(archive),
  };
}

async function addRuns(
  store: Store,
  study: Study,
  archive: OpenExport,
  { onProgress, signal }: Restoring,
): Promise<void> {
  let batch: WholeRun[] = [];
  let [rows, done] = [0, 0];
  for await (const run of archive.runs()) {
    signal?.throwIfAborted();
    batch.push(run);
    rows += 1 + Math.max(run.plan.length, run.trials.length) + run.events.length;
    onProgress?.(++done / archive.manifest.tables.runs.rows);
    if (rows < ROWS_IN_COMMIT) continue;
    await store.runs.add(study, batch);
    [batch, rows] = [[], 0];
  }
  await store.runs.add(study, batch);
}

/** Images belong to no study and cannot be taken back, so all are checked before the first is stored. */
async function addImages(store: Store, archive: OpenExport): Promise<void> {
  for await (const _checked of archive.files(PATHS.images));
  for await (const { path, bytes } of archive.files(PATHS.images)) {
    await imageLibrary(store).restore(path.replace(/\.png$/, ''), bytes);
  }
}

function notesOn({ manifest: { version }, study, resaved }: OpenExport, experiment: Experiment | null): string[] {
  const otherModel =
    experiment && (version !== manifest.version || study.predictorVersion !== experiment.predictorVersion);
  return [
    ...resaved.map(
      (path) => `${path} has been saved again. Its trials are intact, but last digits and typed text may differ.`,
    ),
    ...(otherModel
      ? [`Another version of the model (pragnanz ${version}) made the export, so the fit may differ.`]
      : []),
    ...(study.settings.recruiter.kind === 'link'
      ? []
      : ['An export has no completion codes or tokens. Enter the recruiter’s before you open the study.']),
  ];
}

async function discard(store: Store, study: Study): Promise<void> {
  for (const kind of ['person', 'simulated'] as const) await store.runs.discard(study, kind);
  await store.studies.discardImport(study);
}

export async function restoreStudy(
  { store, catalogue }: Workspace,
  archive: OpenExport,
  options: Restoring = {},
): Promise<Restored> {
  const slug = checkedSlug(options.slug ?? archive.study.slug);
  await store.studies.requireFree(slug, 'Import this one under another slug.');
  const experiment = catalogue.get(archive.study.experiment);
  const draft = { ...(await studyOf(archive, experiment)), slug: slug + IMPORTING };
  const leftOver = await store.read.studyIfAny(draft.slug);
  if (leftOver) await discard(store, leftOver);

  const study = await store.studies.create(draft);
  try {
    await addRuns(store, study, archive, options);
    await addImages(store, archive);
    await store.studies.finishImport(study, slug);
  } catch (error) {
    await discard(store, study);
    throw error;
  }
  const { kind, tables } = archive.manifest;
  return { slug, kind, runs: tables.runs.rows, trials: tables.trials.rows, notes: notesOn(archive, experiment) };
}

export const openExport = (source: Source): Promise<OpenExport> => OpenExport.from(source, LIMITS);

/** Restores the zip file that is open as `fd`. */
export async function restoreUpload(workspace: Workspace, fd: number, slug?: string): Promise<Restored> {
  try {
    return await restoreStudy(workspace, await openExport(await zipSource(fd)), { slug });
  } catch (error) {
    throw error instanceof BadExport ? new Refused('invalid', error.message) : error;
  }
}
