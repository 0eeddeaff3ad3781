import type { InsertObject } from 'kysely';
import type { Database, Tables } from './tables.ts';

/** The little that differs between SQLite and PostgreSQL. Every query is written once, above this. */
export interface Engine {
  readonly name: 'sqlite' | 'postgres';
  readonly db: Database;
  /** All of `work` or none, on disk when the promise resolves. It may be run again, so it only queries. */
  write<T>(work: (tx: Database) => Promise<T>): Promise<T>;
  /** Reads that all see one moment, while writes go on. */
  snapshot<T>(work: (tx: Database) => Promise<T>): Promise<T>;
  /** Rewrites the storage so that deleted rows leave no bytes behind. */
  scrub(): Promise<void>;
  /** Writes a consistent copy to a new file, while writes go on. */
  copyTo(path: string): Promise<void>;
  readonly backupExtension: string;
}

/** How long a write waits for a lock, and an erasure for readers. */
export const PATIENCE_MS = 10_000;
export const SCRUB_PATIENCE_MS = 120_000;

/** Rows in one statement: few enough for both engines' limits on parameters. */
const ROWS_AT_ONCE = 500;

export function inChunks<T>(rows: readonly T[]): T[][] {
  const count = Math.ceil(rows.length / ROWS_AT_ONCE);
  return Array.from({ length: count }, (_, i) => rows.slice(i * ROWS_AT_ONCE, (i + 1) * ROWS_AT_ONCE));
}

/** Leaves alone each row whose key is taken. Gives whether any went in. */
export async function insertOnce<Table extends keyof Tables>(
  tx: Database,
  table: Table,
  rows: InsertObject<Tables, Table> | InsertObject<Tables, Table>[],
): Promise<boolean> {
  const insert = tx.insertInto(table).values(rows);
  const [{ numInsertedOrUpdatedRows }] = await insert.onConflict((on) => on.doNothing()).execute();
  return Boolean(numInsertedOrUpdatedRows);
}

export function hasErrorCode(error: unknown, pattern: RegExp): boolean {
  return error instanceof Error && 'code' in error && pattern.test(String(error.code));
}
