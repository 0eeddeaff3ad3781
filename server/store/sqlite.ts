import { setImmediate as nextTurn, setTimeout as sleep } from 'node:timers/promises';
import Sqlite from 'better-sqlite3';
import { sql } from 'kysely';
import { Refused } from '../refusal.ts';
import { type Engine, hasErrorCode, PATIENCE_MS, SCRUB_PATIENCE_MS } from './engine.ts';
import { kyselyOver } from './sqlite-dialect.ts';
import type { Database } from './tables.ts';

const LOCK_RETRY_MS = 3;
/** For reads, which meet a lock only while another process opens, recovers or closes the log. */
const READ_PATIENCE_MS = 2000;
/** A commit takes in no more writes after this long, so that the thread gets back to its requests. */
const TURN_MS = 10;

interface Write {
  work(tx: Database): Promise<unknown>;
  deadline: number;
  resolve(result: unknown): void;
  reject(error: unknown): void;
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
  readonly #waiting: Write[] = [];
  #writing = false;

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

  /** All the writes that are waiting share one commit: a disk flushes only so many times a second. */
  write<T>(work: (tx: Database) => Promise<T>): Promise<T> {
    return new Promise<T>((resolve, reject) => {
      this.#waiting.push({ work, resolve, reject, deadline: Date.now() + PATIENCE_MS });
      if (!this.#writing) void this.#writeAll();
    });
  }

  async #writeAll(): Promise<void> {
    this.#writing = true;
    while (this.#waiting.length > 0) {
      // By then the event loop has read every request that is ready.
      await nextTurn();
      const [first] = this.#waiting;
      await whenUnlocked(first.deadline, () => this.#withoutWaiting((tx) => this.#commitSome(tx))).catch((error) =>
        this.#waiting.shift()?.reject(error),
      );
    }
    this.#writing = false;
  }

  /** Throws only if it cannot begin. A write that fails is undone alone, and a commit that fails takes all with it. */
  async #commitSome(tx: Database): Promise<void> {
    const connection = this.#connection;
    connection.exec('begin immediate');
    const until = performance.now() + TURN_MS;
    const results = new Map<Write, () => void>();
    try {
      do {
        const write = this.#waiting.shift() as Write;
        results.set(write, () => {});
        connection.exec('savepoint write');
        try {
          const result = await write.work(tx);
          results.set(write, () => write.resolve(result));
        } catch (error) {
          // A full disk ends the whole transaction by itself.
          if (!connection.inTransaction) throw error;
          connection.exec('rollback to write');
          results.set(write, () => write.reject(error));
        }
        connection.exec('release write');
      } while (this.#waiting.length > 0 && performance.now() < until);
      connection.exec('commit');
      for (const settle of results.values()) settle();
    } catch (error) {
      for (const { reject } of results.keys()) reject(error);
      if (connection.inTransaction) connection.exec('rollback');
    }
  }

  /** Makes `work` fail at once where it meets a lock. */
  #withoutWaiting<T>(work: (db: Database) => Promise<T>): Promise<T> {
    return this.db.connection().execute((db) => {
      this.#connection.pragma('busy_timeout = 0');
      return work(db).finally(() => this.#connection.pragma(`busy_timeout = ${READ_PATIENCE_MS}`));
    });
  }

  snapshot<T>(work: (tx: Database) => Promise<T>): Promise<T> {
    return this.db.connection().execute((tx) => {
      this.#connection.exec('begin');
      return work(tx).finally(() => this.#connection.inTransaction && this.#connection.exec('rollback'));
    });
  }

  async scrub(): Promise<void> {
    const deadline = Date.now() + SCRUB_PATIENCE_MS;
    await whenUnlocked(deadline, () => sql`vacuum`.execute(this.db));
    await whenUnlocked(deadline, async () => {
      // A checkpoint that waited for a reader, such as a backup, would shut out every trial meanwhile.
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
