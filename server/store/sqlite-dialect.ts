// Kysely over one connection of better-sqlite3, with its statements prepared once.
import type Sqlite from 'better-sqlite3';
import {
  CompiledQuery,
  type DatabaseConnection,
  Kysely,
  SqliteAdapter,
  SqliteDriver,
  SqliteIntrospector,
  SqliteQueryCompiler,
  type SqliteStatement,
} from 'kysely';
import { LRUCache } from 'lru-cache';
import type { Database, Tables } from './tables.ts';

/** In characters of SQL, as a statement with many parameters takes much memory. */
const STATEMENTS_KEPT = 200_000;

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

export function kyselyOver(connection: Sqlite.Database): Database {
  const statements = new LRUCache<string, SqliteStatement>({
    maxSize: STATEMENTS_KEPT,
    sizeCalculation: (_statement, text) => text.length,
    memoMethod: (text) => connection.prepare(text),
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
