import { execFileSync, spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import Sqlite from 'better-sqlite3';
import { expect, onTestFinished, test } from 'vitest';
import { sqlitePath } from '../../server/store/open.ts';
import { COMMAND, pragnanz, scratchFolder } from '../support/command.ts';
import { Crowd, storedTrials } from '../support/crowd.ts';
import { query, SHORT, startServer } from '../support/lab.ts';
import type { TestServer } from '../support/server.ts';
import { Visitor } from '../support/visitor.ts';

async function failsAndRecovers(server: TestServer, fill: () => void, free: () => void) {
  await server.createStudy('dots', 'contour');
  const crowd = new Crowd([server], 'dots', 10);
  await crowd.gains(50);
  fill();
  await expect.poll(() => crowd.failures, { timeout: 120_000 }).toBeGreaterThan(30);
  const acknowledged = [...crowd.receipts];
  expect(await storedTrials(server)).toEqual(expect.arrayContaining(acknowledged));
  expect(server.stderr).toMatch(/"reason":"[^"]*disk/);

  free();
  await crowd.gains(200);
  await crowd.stopAndAudit();
  expect(await query(server, 'pragma integrity_check')).toEqual([{ integrity_check: 'ok' }]);
}

test('a full disk gives no false receipt, and saving goes on when there is room', async ({ skip }) => {
  const folder = scratchFolder();
  const mounted = spawnSync('mount', ['-t', 'tmpfs', '-o', 'size=24m', 'tmpfs', folder]).status === 0;
  skip(!mounted, 'a small disk needs root on Linux');
  const server = await startServer({ folder });
  onTestFinished(async () => {
    await server.stop();
    execFileSync('umount', [folder]);
  });
  const ballast = join(folder, 'ballast');
  const fill = () => expect(() => writeFileSync(ballast, Buffer.alloc(24 * 2 ** 20))).toThrow(/ENOSPC/);
  await failsAndRecovers(server, fill, () => rmSync(ballast));
});

test.runIf(process.platform === 'linux')('so do writes that fail in the middle of a commit', async () => {
  const server = await startServer({ folder: scratchFolder() });
  const limitFiles = (bytes: string) => () =>
    execFileSync('prlimit', [`--pid=${server.process.pid}`, `--fsize=${bytes}:`]);
  await failsAndRecovers(server, limitFiles('1000000'), limitFiles('unlimited'));
});

async function lockedWhileSending() {
  const server = await startServer({ folder: scratchFolder() });
  await server.createStudy('dots', 'contour', { options: SHORT });
  const visitor = new Visitor(server, 'dots');
  await visitor.start();
  const intruder = new Sqlite(sqlitePath(server.options.data)).exec('begin immediate');
  return { server, visitor, unlock: () => intruder.close() };
}

test('a locked database gives no receipt, while pages still load, and saving goes on once it is free', async () => {
  const { server, visitor, unlock } = await lockedWhileSending();
  const refused = visitor.send(0);
  expect(await Promise.race([refused, visitor.page()])).toMatchObject({ availability: 'open' });
  expect(await refused).toMatchObject({ status: 503, body: { error: { message: expect.stringMatching(/locked/) } } });
  expect(await storedTrials(server)).toEqual([]);

  const patient = visitor.send(0);
  await sleep(300);
  unlock();
  expect((await patient).status).toBe(204);
  expect(await storedTrials(server)).toHaveLength(1);
});

test('SIGTERM finishes what is in flight', async () => {
  const { server, visitor, unlock } = await lockedWhileSending();
  const inFlight = Promise.all([0, 1, 2].map((index) => visitor.send(index)));
  await sleep(1000);
  const stopped = server.stop('SIGTERM');
  await expect.poll(() => fetch(`${server.url}/health`).catch(() => 'refused'), { timeout: 5000 }).toBe('refused');
  unlock();
  expect((await inFlight).map(({ status }) => status)).toEqual([204, 204, 204]);
  expect(await stopped).toBe(0);
  expect(await storedTrials(server)).toHaveLength(3);
});

test('an erasure that waits for a reader lets trials in, and if it is cut short, the next one finishes it', async () => {
  const folder = scratchFolder();
  const server = await startServer({ folder });
  await server.createStudy('dots', 'contour', { options: SHORT, recruiter: { kind: 'prolific' } });
  const [leaver, stayer] = ['ERASED', 'kept'].map((id) => new Visitor(server, 'dots', { PROLIFIC_PID: id }));
  await leaver.complete();
  await stayer.start();
  const onDisk = () => ['', '-wal'].some((end) => readFileSync(sqlitePath(folder) + end).includes('ERASED'));

  const reader = new Sqlite(sqlitePath(folder)).exec('begin; select * from runs');
  const erasing = spawn(process.execPath, [COMMAND, 'erase', 'ERASED', '--data', folder]);
  await expect.poll(() => query(server, 'select id from runs'), { timeout: 60_000 }).toHaveLength(1);
  expect((await stayer.send(0)).status).toBe(204);
  erasing.kill('SIGKILL');
  await once(erasing, 'exit');
  reader.close();

  const again = await pragnanz('erase', 'ERASED', '--data', folder);
  expect([again.stdout, onDisk()]).toEqual([expect.stringMatching(/^Erased 1 run/), false]);
  expect((await pragnanz('erase', 'ERASED', '--data', folder)).stderr).toMatch(/No run has the ID/);
});
