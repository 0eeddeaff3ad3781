import { copyFileSync, readdirSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import Sqlite from 'better-sqlite3';
import { sql } from 'kysely';
import { expect, test } from 'vitest';
import { creatingDatabase } from '../../server/store/create.ts';
import { MIGRATIONS } from '../../server/store/migrate.ts';
import { openStore, sqlitePath } from '../../server/store/open.ts';
import { pragnanz, scratchFolder } from '../support/command.ts';
import { Crowd, storedTrials } from '../support/crowd.ts';
import { dataArguments, locationOf, newLocation, POSTGRES_URL, startServer } from '../support/lab.ts';
import { Visitor } from '../support/visitor.ts';

test('a backup made during collection restores to a server on which runs go on', async () => {
  const server = await startServer();
  await server.createStudy('dots', 'contour');
  const unfinished = new Visitor(server, 'dots');
  await unfinished.start();
  const crowd = new Crowd([server], 'dots', 10);
  await crowd.gains(300);
  const before = [...crowd.receipts];
  const out = join(scratchFolder(), 'copy');
  expect(await pragnanz('backup', '--out', out, ...dataArguments(locationOf(server)))).toMatchObject({ status: 0 });
  await crowd.stopAndAudit();
  expect(crowd.failures).toBe(0);
  expect(statSync(out).mode & 0o077).toBe(0);

  const location = await newLocation();
  expect(await pragnanz('restore', out, ...dataArguments(location))).toMatchObject({ status: 0, stderr: '' });
  unfinished.server = await startServer(location);
  const restored = new Set(await storedTrials(unfinished.server));
  expect(before.filter((trial) => !restored.has(trial))).toEqual([]);
  expect((await unfinished.send(0)).status).toBe(204);

  expect((await pragnanz('restore', out, ...dataArguments(location))).stderr).toMatch(/already/);
  expect((await pragnanz('backup', '--out', out, ...dataArguments(location))).stderr).toMatch(/exists already/);
});

const FIRST_FORMAT = 'test/fixtures/databases/0001-first-format';

function firstFormatFolder() {
  const folder = scratchFolder();
  copyFileSync(`${FIRST_FORMAT}.sqlite`, sqlitePath(folder));
  return folder;
}

test.each([
  ['cut short', (bytes: Buffer) => bytes.subarray(0, bytes.length / 2)],
  ['empty', () => ''],
  ['another kind of file', () => 'participant,answer\n'.repeat(100)],
])('a backup that is %s is not restored', async (_, damage) => {
  const [file, folder] = [join(scratchFolder(), 'backup'), scratchFolder()];
  writeFileSync(file, damage(readFileSync(`${FIRST_FORMAT}.sqlite`)));
  expect(await pragnanz('restore', file, '--data', join(folder, 'new', 'data'))).toMatchObject({
    status: 1,
    stderr: expect.stringMatching(/damaged/),
  });
  expect(readdirSync(folder)).toEqual([]);
});

test('an export that is given as a backup is sent to the right command', async () => {
  expect((await pragnanz('restore', scratchFolder(), '--data', scratchFolder())).stderr).toMatch(/pragnanz import/);
});

test('a database of the first format opens whole', async () => {
  const server = await startServer({ folder: firstFormatFolder() });
  const expected = JSON.parse(readFileSync(`${FIRST_FORMAT}.json`, 'utf8'));
  for (const { slug, kind, settings, runs } of expected) {
    expect((await server.console('GET', `/studies/${slug}`)).settings).toMatchObject(settings);
    expect(await server.storedRuns(slug, kind)).toMatchObject(runs);
  }
  expect(await server.console('GET', '/studies/dots/fit?kind=simulated')).toMatchObject({
    trials: 36,
    participants: 4,
  });
});

const addColumn = (db) => db.schema.alterTable('studies').addColumn('note', 'text').execute();
const NEXT = { ...MIGRATIONS, '9998-next': addColumn };

test('a migration is preceded by a backup, and one that fails changes nothing', async () => {
  const location = await newLocation();
  await creatingDatabase(location, async () => (await openStore(location)).close());
  const failing = { ...NEXT, '9999-failing': (db) => sql`select 1 from nowhere`.execute(db) };
  await expect(openStore(location, failing)).rejects.toThrow(/nowhere/);
  await (await openStore(location)).close();
  await (await openStore(location, NEXT)).close();

  const backups = readdirSync(join(location.folder, 'backups'));
  expect(backups).toHaveLength(2);
  const restored = dataArguments(await newLocation());
  expect((await pragnanz('restore', join(location.folder, 'backups', backups[1]), ...restored)).status).toBe(0);
  expect((await pragnanz('study', 'list', ...dataArguments(location))).stderr).toMatch(
    /newer pragnanz \(format 9998-next\)/,
  );
});

test.skipIf(POSTGRES_URL)('a database from a newer version is refused, untouched', async () => {
  const folder = firstFormatFolder();
  new Sqlite(sqlitePath(folder)).exec(`insert into kysely_migration values ('9999-future', '2030')`).close();
  const before = readFileSync(sqlitePath(folder));
  const { status, stderr } = await pragnanz('serve', '--data', folder, '--port', '0');
  expect([status, stderr]).toEqual([1, expect.stringMatching(/^error: .*newer pragnanz.*\n$/)]);
  expect(readFileSync(sqlitePath(folder)).equals(before)).toBe(true);
  expect(readdirSync(folder)).toEqual(['pragnanz.sqlite']);
});
