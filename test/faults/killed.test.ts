import { setTimeout as sleep } from 'node:timers/promises';
import { expect, test } from 'vitest';
import { seededRandom } from '../../stimuli/random.ts';
import { Crowd, storedTrials } from '../support/crowd.ts';
import { POSTGRES_URL, query, startServer } from '../support/lab.ts';

/** KILLS=100 is the full test. */
const KILLS = Number(process.env.KILLS ?? 4);

test(`killed ${KILLS} times while 50 clients send, it has every acknowledged trial once`, {
  timeout: KILLS * 60_000,
}, async () => {
  const server = await startServer();
  await server.createStudy('dots', 'contour');
  const crowd = new Crowd([server], 'dots', 50);
  const random = seededRandom(KILLS);
  for (let kill = 0; kill < KILLS; kill++) {
    await crowd.gains(1);
    await sleep(random.uniform(0, 400));
    await server.stop('SIGKILL');
    const acknowledged = [...crowd.receipts];
    await server.launch();
    // A client resends only what it has no receipt for, so nothing could have filled a gap since.
    const stored = new Set(await storedTrials(server));
    expect(acknowledged.filter((trial) => !stored.has(trial))).toEqual([]);
  }
  await crowd.stopAndAudit();
  expect(crowd.failures).toBeGreaterThanOrEqual(KILLS);
  if (!POSTGRES_URL) expect(await query(server, 'pragma integrity_check')).toEqual([{ integrity_check: 'ok' }]);
});
