import { randomBytes } from 'node:crypto';
import pg from 'pg';
import { afterAll } from 'vitest';
import { type Location, sqlitePath } from '../../server/store/open.ts';
import { scratchFolder } from './command.ts';
import { TestServer } from './server.ts';

/** With it set, the same tests run on PostgreSQL, each in a database of its own. */
export const POSTGRES_URL = process.env.TEST_POSTGRES_URL;

const cleanUps: (() => Promise<unknown>)[] = [];
afterAll(async () => {
  for (const cleanUp of cleanUps.reverse()) await cleanUp();
});

async function administer(statement: string) {
  const client = new pg.Client(POSTGRES_URL);
  await client.connect();
  await client.query(statement).finally(() => client.end());
}

/** An empty place for data, on the engine under test. */
export async function newLocation(): Promise<Location> {
  const folder = scratchFolder();
  if (!POSTGRES_URL) return { folder };
  const name = `test_${randomBytes(6).toString('hex')}`;
  await administer(`create database ${name}`);
  cleanUps.push(() => administer(`drop database ${name} with (force)`));
  return { folder, databaseUrl: String(new URL(name, POSTGRES_URL)) };
}

export function dataArguments({ folder, databaseUrl }: Location) {
  return ['--data', folder, ...(databaseUrl ? ['--database', databaseUrl] : [])];
}

/** A real server that is stopped when the test file ends. */
export async function startServer(location?: Location, args: string[] = []) {
  const { folder, databaseUrl } = location ?? (await newLocation());
  const server = await TestServer.start({
    data: folder,
    args,
    env: databaseUrl ? { PRAGNANZ_DATABASE: databaseUrl } : {},
  });
  cleanUps.push(() => server.stop());
  return server;
}

export function locationOf({ options }: TestServer): Location {
  return { folder: options.data, databaseUrl: options.env?.PRAGNANZ_DATABASE };
}

/** Runs SQL on a server's database from outside, to see what is stored or to let time pass. */
export async function query(server: TestServer, statement: string): Promise<Record<string, unknown>[]> {
  const { folder, databaseUrl } = locationOf(server);
  if (databaseUrl) {
    const client = new pg.Client(databaseUrl);
    await client.connect();
    return (await client.query(statement).finally(() => client.end())).rows;
  }
  const { default: Sqlite } = await import('better-sqlite3');
  const db = new Sqlite(sqlitePath(folder));
  try {
    const prepared = db.prepare<[], Record<string, unknown>>(statement);
    return prepared.reader ? prepared.all() : [{ ...prepared.run() }];
  } finally {
    db.close();
  }
}

/** As if nothing had been heard of the run for so long. */
export function leaveFor(server: TestServer, runId: string, minutes: number) {
  return query(
    server,
    `update runs set "lastSeenAt" = "lastSeenAt" - ${minutes * 60_000} where "publicId" = '${runId}'`,
  );
}

/** Options for a contour study of three main trials. */
export const SHORT = { turnsDeg: [0, 20, 45], variedTurns: 1, practiceTrials: 0, catchTrials: 0 };
