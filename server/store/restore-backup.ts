import { existsSync, statSync } from 'node:fs';
import { chmod, copyFile, rename, rm } from 'node:fs/promises';
import { resolve } from 'node:path';
import { sql } from 'kysely';
import { withFolder } from './create.ts';
import { hasErrorCode } from './engine.ts';
import { appliedMigrations, MIGRATIONS } from './migrate.ts';
import { connect, type Location, openStore, sqlitePath } from './open.ts';
import { SqliteEngine } from './sqlite.ts';

async function isWholeBackup(path: string): Promise<boolean> {
  let engine: SqliteEngine | undefined;
  try {
    engine = new SqliteEngine(path);
    const { rows } = await sql<{ integrity_check: string }>`pragma integrity_check`.execute(engine.db);
    return rows[0].integrity_check === 'ok' && (await appliedMigrations(engine, MIGRATIONS)).length > 0;
  } catch (error) {
    if (hasErrorCode(error, /^SQLITE_(NOTADB|CORRUPT)/)) return false;
    throw error;
  } finally {
    await engine?.db.destroy();
  }
}

async function restoreSqlite(backup: string, folder: string): Promise<void> {
  const path = sqlitePath(folder);
  // A log left by another database would be replayed into this one.
  if (existsSync(path) || existsSync(`${path}-wal`)) {
    throw new Error(`${folder} has a database already. Restore into a new folder.`);
  }
  const unchecked = `${path}.unchecked`;
  try {
    await copyFile(backup, unchecked);
    await chmod(unchecked, 0o600);
    if (!(await isWholeBackup(unchecked))) throw new Error(`${backup} is damaged, or is not a backup of SQLite data.`);
    await rename(unchecked, path);
  } finally {
    await rm(unchecked, { force: true });
  }
}

async function restorePostgres(backup: string, location: Location, url: string): Promise<void> {
  const engine = await connect(location);
  const applied = await appliedMigrations(engine, MIGRATIONS).finally(() => engine.db.destroy());
  if (applied.length > 0) throw new Error('That database is in use already. Restore into a new one.');
  const { runTool } = await import('./postgres.ts');
  await runTool('pg_restore', url, ['--single-transaction', '--no-owner', '--no-privileges', backup]);
}

/** Makes a new installation from a backup. It never overwrites one. */
export async function restoreBackup(file: string, location: Location): Promise<void> {
  const backup = resolve(file);
  if (!existsSync(backup)) throw new Error(`There is no file ${file}.`);
  if (statSync(backup).isDirectory() || /\.zip$/i.test(backup)) {
    throw new Error(`${file} is not a file made by "backup". For an export, use "pragnanz import".`);
  }
  if (location.databaseUrl) await restorePostgres(backup, location, location.databaseUrl);
  else await withFolder(location.folder, () => restoreSqlite(backup, location.folder));
  const store = await openStore(location);
  await store.backups.remember(backup).finally(() => store.close());
}
