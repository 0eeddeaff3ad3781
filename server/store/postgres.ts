import { execFile } from 'node:child_process';
import { setTimeout as sleep } from 'node:timers/promises';
import { promisify } from 'node:util';
import { Kysely, PostgresDialect, sql } from 'kysely';
import pg from 'pg';
import { type Engine, hasErrorCode, PATIENCE_MS, SCRUB_PATIENCE_MS } from './engine.ts';
import type { Database, Tables } from './tables.ts';

const DEADLOCK = /^40P01$/;
const ATTEMPTS = 3;
const PERSONAL_TABLES: (keyof Tables)[] = ['runs', 'tokens', 'plans', 'trials', 'events', 'credits'];

/** Runs one of PostgreSQL's own programs on a database. */
export async function runTool(program: 'pg_dump' | 'pg_restore', url: string, args: string[]): Promise<void> {
  // The password goes by the environment, where other users of the machine cannot read it.
  const address = new URL(url);
  const env = { ...process.env, ...(address.password && { PGPASSWORD: decodeURIComponent(address.password) }) };
  address.password = '';
  await promisify(execFile)(program, [`--dbname=${address}`, ...args], { env }).catch((error) => {
    throw new Error(hasErrorCode(error, /^ENOENT$/) ? `PostgreSQL's ${program} is not on the PATH.` : error.stderr);
  });
}

export class PostgresEngine implements Engine {
  readonly name = 'postgres';
  readonly backupExtension = 'pgdump';
  readonly db: Database;
  readonly #url: string;

  constructor(url: string) {
    // Times and counts are 64-bit in the database, and far below 2^53.
    const types = new pg.TypeOverrides();
    types.setTypeParser(pg.types.builtins.INT8, Number);
    const pool = new pg.Pool({
      connectionString: url,
      types,
      connectionTimeoutMillis: PATIENCE_MS,
      allowExitOnIdle: true,
    });
    // A lost connection fails the query that uses it, and the pool replaces it. Unheard, it would end the process.
    pool.on('error', () => {});
    pool.on('connect', (client) => client.on('error', () => {}));
    this.db = new Kysely<Tables>({ dialect: new PostgresDialect({ pool }) });
    this.#url = url;
  }

  async write<T>(work: (tx: Database) => Promise<T>): Promise<T> {
    for (let attempt = 1; ; attempt++) {
      try {
        return await this.db.transaction().execute(async (tx) => {
          await sql.raw(`set local synchronous_commit = on; set local lock_timeout = ${PATIENCE_MS}`).execute(tx);
          return work(tx);
        });
      } catch (error) {
        if (attempt === ATTEMPTS || !hasErrorCode(error, DEADLOCK)) throw error;
      }
    }
  }

  snapshot<T>(work: (tx: Database) => Promise<T>): Promise<T> {
    return this.db.transaction().setIsolationLevel('repeatable read').setAccessMode('read only').execute(work);
  }

  async scrub(): Promise<void> {
    // The rewrite would keep each row that an older transaction can see, and shut out all trials while it waited for one.
    const { rows } = await sql<{ now: string }>`select clock_timestamp()::text as now`.execute(this.db);
    const older = sql`select 1 from pg_stat_activity
      where datname = current_database() and backend_type = 'client backend' and xact_start < ${rows[0].now}`;
    const deadline = Date.now() + SCRUB_PATIENCE_MS;
    while ((await older.execute(this.db)).rows.length > 0) {
      if (Date.now() > deadline) throw new Error('Another program is still reading the database.');
      await sleep(50);
    }
    await sql`vacuum (full, analyze) ${sql.join(PERSONAL_TABLES.map((table) => sql.table(table)))}`.execute(this.db);
  }

  copyTo(path: string): Promise<void> {
    return runTool('pg_dump', this.#url, ['--format=custom', `--file=${path}`]);
  }
}
