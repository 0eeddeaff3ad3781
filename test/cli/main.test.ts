import { spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { type AddressInfo, createServer } from 'node:net';
import { expect, test } from 'vitest';
import { COMMAND, scratchFolder } from '../support/command.ts';

const TWO_ADDRESSES = `import dns from 'node:dns';
  const addresses = [{ address: '127.0.0.1', family: 4 }, { address: '::1', family: 6 }];
  dns.lookup = (_name, _options, done) => process.nextTick(done, null, addresses);`;

test('a database that is down at both of localhost’s addresses is named', async () => {
  const database = createServer().listen(0, '127.0.0.1');
  await once(database, 'listening');
  const { port } = database.address() as AddressInfo;
  await once(database.close(), 'close');
  const preload = ['--import', `data:text/javascript,${encodeURIComponent(TWO_ADDRESSES)}`];
  const data = ['--data', scratchFolder(), '--database', `postgres://localhost:${port}/lab`];
  const { stderr } = spawnSync(process.execPath, [...preload, COMMAND, 'study', 'list', ...data]);
  expect(String(stderr)).toBe(`error: connect ECONNREFUSED 127.0.0.1:${port}\n`);
});
