import { type Command, Option } from 'commander';
import type { StudyData } from '../analysis/study-data.ts';
import type { RunKind } from '../experiments/protocol.ts';
import type { Location, Opening } from '../server/store/open.ts';
import type { Workspace } from '../server/workspace.ts';
import { showProgress } from './progress.ts';

export interface DataOptions {
  data: string;
  database?: string;
}

/** Adds the options that say where the studies are. */
export function withDataOptions(command: Command): Command {
  return command
    .addOption(new Option('--data <dir>', 'the data folder').default('pragnanz-data').env('PRAGNANZ_DATA'))
    .addOption(new Option('--database <url>', 'keep the data in PostgreSQL instead').env('PRAGNANZ_DATABASE'));
}

export function locationOf({ data, database }: DataOptions): Location {
  return { folder: data, databaseUrl: database };
}

export async function withWorkspace<T>(
  options: DataOptions,
  work: (workspace: Workspace) => Promise<T>,
  opening?: Opening,
): Promise<T> {
  const { openWorkspace } = await import('../server/workspace.ts');
  const workspace = await openWorkspace(locationOf(options), opening);
  try {
    return await work(workspace);
  } finally {
    await workspace.store.close();
  }
}

export async function withStudyData<T>(
  options: DataOptions,
  slug: string,
  kind: RunKind,
  work: (data: StudyData) => Promise<T>,
): Promise<T> {
  const { readStudy } = await import('../server/studies/study-data.ts');
  const progress = showProgress('Computing predictors');
  const selection = { slug, kind, onProgress: progress.update };
  return withWorkspace(options, (workspace) => readStudy(workspace, selection, work)).finally(progress.end);
}
