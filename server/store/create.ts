// Makes a lab's folder and database for a command, and takes them away again if the command is refused.
import { existsSync, unlinkSync } from 'node:fs';
import { mkdir, rmdir, writeFile } from 'node:fs/promises';
import { dirname, resolve } from 'node:path';
import Sqlite from 'better-sqlite3';
import { type Location, sqlitePath } from './open.ts';

/** Only its owner may read the folder: it holds people's answers and the console's secret. */
export async function withFolder<T>(folder: string, work: () => Promise<T>): Promise<T> {
  const outermost = await mkdir(resolve(folder), { recursive: true, mode: 0o700 });
  try {
    return await work();
  } catch (error) {
    // This removes only what is empty.
    for (let path = resolve(folder); outermost && path.startsWith(outermost); path = dirname(path)) {
      await rmdir(path).catch(() => {});
    }
    throw error;
  }
}

/** Another process may have begun to use the database. Then the lock is not to be had, or there is a study. */
function removeIfUnused(path: string): void {
  const connection = new Sqlite(path, { timeout: 0, fileMustExist: true });
  try {
    connection.exec('pragma locking_mode = exclusive; pragma journal_mode = memory; begin exclusive');
    const isBlank = (table: string): boolean => connection.prepare(`select 1 from ${table}`).get() === undefined;
    if (isBlank('sqlite_schema') || isBlank('studies')) unlinkSync(path);
  } finally {
    connection.close();
  }
}

/** Only the commands that can begin a lab use this. To the others, a folder with no database is a wrong path. */
export function creatingDatabase<T>({ folder, databaseUrl }: Location, work: () => Promise<T>): Promise<T> {
  const path = sqlitePath(folder);
  if (databaseUrl || existsSync(path)) return work();
  return withFolder(folder, async () => {
    await writeFile(path, '', { flag: 'a', mode: 0o600 });
    return work().catch((error) => {
      try {
        removeIfUnused(path);
      } catch {
        // It stays, and the command's own error is the one to report.
      }
      throw error;
    });
  });
}
