import { setTimeout as sleep } from 'node:timers/promises';
import Sqlite from 'better-sqlite3';
import {
  CompiledQuery,
  type DatabaseConnection,
  Kysely,
  SqliteAdapter,
  SqliteDriver,
  SqliteIntrospector,
  SqliteQueryCompiler,
  type SqliteStatement,
  sql,
} from 'kysely';
import { LRUCache } from 'lru-cache';
import { Refused } from '../refusal.ts';
import { type Engine, hasErrorCode } from './engine.ts';
import type { Database, Tables } from './tables.ts';

const LOCK_PATIENCE_MS = 10_000;
const SCRUB_PATIENCE_MS = 120_000;
const LOCK_RETRY_MS = 3;
/** For reads, which meet a lock only while another process opens, recovers or closes the log. */
const READ_PATIENCE_MS = 2000;

/** For migrations: takes the write lock first, so that two processes that open an old database migrate it once. */
class ImmediateDriver extends SqliteDriver {
  override async beginTransaction(connection: DatabaseConnection): Promise<void> {
    await connection.executeQuery(CompiledQuery.raw('begin immediate'));
  }
}

class TransactionalAdapter extends SqliteAdapter {
  override get supportsTransactionalDdl(): boolean {
    return true;
  }
}

/** Builds row objects here, from arrays: the driver takes twice as long over it, which a million trials feel. */
function prepare(connection: Sqlite.Database, text: string): SqliteStatement {
  const statement = connection.prepare<[readonly unknown[]], unknown[]>(text);
  if (!statement.reader) return statement;
  const names = statement
    .raw()
    .columns()
    .map(({ name }) => name);
  const blank = Object.fromEntries(names.map((name): [string, unknown] => [name, null]));
  const toRow = (values: unknown[]): unknown => {
    const row = { ...blank };
    for (let i = 0; i < names.length; i++) row[names[i]] = values[i];
    return row;
  };
  const all = (parameters: readonly unknown[]): unknown[] => statement.all(parameters).map(toRow);
  return { reader: true, all, iterate: (parameters) => all(parameters).values(), run: statement.run.bind(statement) };
}

function kyselyOver(connection: Sqlite.Database): Database {
  const statements = new LRUCache<string, SqliteStatement>({
    max: 500,
    memoMethod: (text) => prepare(connection, text),
  });
  const database = { prepare: (text: string) => statements.memo(text), close: () => connection.close() };
  return new Kysely<Tables>({
    dialect: {
      createAdapter: () => new TransactionalAdapter(),
      createDriver: () => new ImmediateDriver({ database }),
      createIntrospector: (db) => new SqliteIntrospector(db),
      createQueryCompiler: () => new SqliteQueryCompiler(),
    },
  });
}

/** Waits for another writer on a timer, because SQLite's own waiting would stop this thread. */
async function whenUnlocked<T>(deadline: number, attempt: () => Promise<T>): Promise<T> {
  for (;;) {
    try {
      return await attempt();
    } catch (error) {
      if (!hasErrorCode(error, /^SQLITE_BUSY/)) throw error;
      if (Date.now() > deadline) throw new Refused('unavailable', 'Another program has locked the database.');
      await sleep(LOCK_RETRY_MS);
    }
  }
}

export class SqliteEngine implements Engine {
  readonly name = 'sqlite';
  readonly backupExtension = 'sqlite';
  readonly db: Database;
  readonly #connection: Sqlite.Database;
  #lastWrite: Promise<unknown> = Promise.resolve();

  constructor(path: string) {
    this.#connection = new Sqlite(path, { timeout: READ_PATIENCE_MS });
    this.#connection.pragma('synchronous = FULL');
    this.#connection.pragma('fullfsync = ON');
    this.#connection.pragma('foreign_keys = ON');
    this.#connection.pragma(`journal_size_limit = ${2 ** 26}`);
    this.db = kyselyOver(this.#connection);
  }

  /** Apart from the constructor, because it writes to a file that may be a newer version's. */
  useWriteAheadLog(): void {
    this.#connection.pragma('journal_mode = WAL');
  }

  write<T>(work: (tx: Database) => Promise<T>): Promise<T> {
    const deadline = Date.now() + LOCK_PATIENCE_MS;
    const written = this.#lastWrite.then(() => whenUnlocked(deadline, () => this.#transact(work)));
    this.#lastWrite = written.catch(() => {});
    return written;
  }

  /** Makes `work` fail at once where it meets a lock. */
  #withoutWaiting<T>(work: (db: Database) => Promise<T>): Promise<T> {
    return this.db.connection().execute((db) => {
      this.#connection.pragma('busy_timeout = 0');
      return work(db).finally(() => this.#connection.pragma(`busy_timeout = ${READ_PATIENCE_MS}`));
    });
  }

  #transact<T>(work: (tx: Database) => Promise<T>): Promise<T> {
    const connection = this.#connection;
    return this.#withoutWaiting(async (tx) => {
      try {
        connection.exec('begin immediate');
        const result = await work(tx);
        connection.exec('commit');
        return result;
      } finally {
        // A full disk ends the transaction by itself, and a second rollback would hide that error.
        if (connection.inTransaction) connection.exec('rollback');
      }
    });
  }

  async snapshot<T>(work: (tx: Database) => Promise<T>): Promise<T> {
    const reader = new Sqlite(this.#connection.name, { readonly: true, timeout: READ_PATIENCE_MS });
    try {
      reader.exec('begin');
      return await work(kyselyOver(reader));
    } finally {
      reader.close();
    }
  }

  async scrub(): Promise<void> {
    const deadline = Date.now() + SCRUB_PATIENCE_MS;
    await whenUnlocked(deadline, () => sql`vacuum`.execute(this.db));
    await whenUnlocked(deadline, async () => {
      // A checkpoint that waited for a reader, such as an export, would shut out every trial meanwhile.
      const { rows } = await this.#withoutWaiting((db) =>
        sql<{ busy: number }>`pragma wal_checkpoint(truncate)`.execute(db),
      );
      if (rows[0].busy) throw new Sqlite.SqliteError('A reader still uses the log.', 'SQLITE_BUSY');
    });
  }

  async copyTo(path: string): Promise<void> {
    await sql`vacuum into ${path}`.execute(this.db);
  }
}
