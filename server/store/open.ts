import { existsSync } from 'node:fs';
import { mkdir, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import type { Engine } from './engine.ts';
import { appliedMigrations, MIGRATIONS, type Migrations, migrate } from './migrate.ts';
import { SqliteEngine } from './sqlite.ts';
import { Store } from './store.ts';

export interface Location {
  /** Holds the SQLite database, backups and the lab's own tasks. */
  folder: string;
  /** With it, the data is in PostgreSQL. */
  databaseUrl?: string;
}

export interface Opening {
  /** Without it, a folder that has no database is a mistake, most likely a wrong path. */
  create?: boolean;
  migrations?: Migrations;
}

export function sqlitePath(folder: string): string {
  return join(folder, 'pragnanz.sqlite');
}

export async function connect({ folder, databaseUrl }: Location, create: boolean): Promise<Engine> {
  if (databaseUrl) {
    if (!/^postgres(ql)?:\/\//.test(databaseUrl)) throw new Error('The database URL must start with postgres://.');
    const { PostgresEngine } = await import('./postgres.ts');
    return new PostgresEngine(databaseUrl);
  }
  const path = sqlitePath(folder);
  if (!existsSync(path)) {
    if (!create) throw new Error(`There are no studies in ${folder}. Name the data folder with --data.`);
    // Only its owner may read it: it holds people's answers and the console's secret.
    await mkdir(folder, { recursive: true, mode: 0o700 });
    await writeFile(path, '', { flag: 'a', mode: 0o600 });
  }
  return new SqliteEngine(path);
}

export async function openStore(location: Location, opening: Opening = {}): Promise<Store> {
  const { create = false, migrations = MIGRATIONS } = opening;
  const engine = await connect(location, create);
  const store = new Store(engine, location.folder);
  try {
    const applied = await appliedMigrations(engine, migrations);
    if (engine instanceof SqliteEngine) engine.useWriteAheadLog();
    if (applied.length < Object.keys(migrations).length) {
      if (applied.length > 0) await store.backups.make();
      await migrate(engine, migrations);
    }
    return store;
  } catch (error) {
    await store.close();
    throw error;
  }
}
