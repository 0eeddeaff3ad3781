import { DEFAULT_MIGRATION_TABLE, type Kysely, Migrator, sql } from 'kysely';
import type { Engine } from './engine.ts';
import { firstFormat } from './migrations/0001-first-format.ts';

export type Migrations = Record<string, (db: Kysely<unknown>, engine: Engine['name']) => Promise<void>>;

/** In order of name. A released one never changes: a new format is a new entry. */
export const MIGRATIONS: Migrations = {
  '0001-first-format': firstFormat,
};

/** The migrations that this database has had. It only reads, and refuses a database from a newer version. */
export async function appliedMigrations({ db, name }: Engine, known: Migrations): Promise<string[]> {
  const tracked =
    name === 'sqlite'
      ? sql`select 1 from sqlite_schema where name = ${DEFAULT_MIGRATION_TABLE}`
      : sql`select 1 where to_regclass(${DEFAULT_MIGRATION_TABLE}) is not null`;
  if ((await tracked.execute(db)).rows.length === 0) return [];

  const { rows } = await sql<{ name: string }>`select name from ${sql.table(DEFAULT_MIGRATION_TABLE)}`.execute(db);
  const newer = rows.find((row) => !Object.hasOwn(known, row.name));
  if (newer) {
    throw new Error(`The database comes from a newer pragnanz (format ${newer.name}). Upgrade pragnanz to open it.`);
  }
  return rows.map((row) => row.name);
}

/** Applies what is missing in one transaction, so that a failure or a crash leaves the old format whole. */
export async function migrate(engine: Engine, known: Migrations): Promise<void> {
  const migrations = Object.fromEntries(
    Object.entries(known).map(([name, up]) => [name, { up: (db: Kysely<unknown>) => up(db, engine.name) }]),
  );
  const migrator = new Migrator({ db: engine.db, provider: { getMigrations: async () => migrations } });
  const { error } = await migrator.migrateToLatest();
  if (error) throw error;
}
