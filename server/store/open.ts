import { existsSync } from 'node:fs';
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

export function sqlitePath(folder: string): string {
  return join(folder, 'pragnanz.sqlite');
}

export async function connect({ folder, databaseUrl }: Location): Promise<Engine> {
  if (databaseUrl) {
    if (!/^postgres(ql)?:\/\//.test(databaseUrl)) throw new Error('The database URL must start with postgres://.');
    const { PostgresEngine } = await import('./postgres.ts');
    return new PostgresEngine(databaseUrl);
  }
  const path = sqlitePath(folder);
  if (!existsSync(path)) throw new Error(`There are no studies in ${folder}. Name the data folder with --data.`);
  return new SqliteEngine(path);
}

export async function openStore(location: Location, migrations: Migrations = MIGRATIONS): Promise<Store> {
  const engine = await connect(location);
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
