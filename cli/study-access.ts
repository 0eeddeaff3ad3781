import { type Command, Option } from 'commander';
import type { StudyData } from '../analysis/study-data.ts';
import type { RunKind } from '../experiments/protocol.ts';
import type { Location } from '../server/store/open.ts';
import type { Store } from '../server/store/store.ts';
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

/** Loads no task, so it starts quickly, and works even while a lab's own task is broken. */
export async function withStore<T>(options: DataOptions, work: (store: Store) => Promise<T>): Promise<T> {
  const { openStore } = await import('../server/store/open.ts');
  const store = await openStore(locationOf(options));
  try {
    return await work(store);
  } finally {
    await store.close();
  }
}

export async function withWorkspace<T>(options: DataOptions, work: (workspace: Workspace) => Promise<T>): Promise<T> {
  const { loadCatalogue } = await import('../server/studies/catalogue.ts');
  return withStore(options, async (store) => work({ store, catalogue: await loadCatalogue(options.data) }));
}

/** Makes the data folder and its database if need be. */
export async function withAnyWorkspace<T>(
  options: DataOptions,
  work: (workspace: Workspace) => Promise<T>,
): Promise<T> {
  const { creatingDatabase } = await import('../server/store/create.ts');
  return creatingDatabase(locationOf(options), () => withWorkspace(options, work));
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
