// Saving under load, on loopback, with one trial a request and durable receipts.
// usage: npx tsx bench/load.ts [rate] [crowd]
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { statSync } from 'node:fs';
import { Agent, get, request } from 'node:http';
import { setTimeout as sleep } from 'node:timers/promises';
import { fileURLToPath } from 'node:url';
import autocannon from 'autocannon';
import { median, quantile, range } from 'd3-array';
import { sqlitePath } from '../server/store/open.ts';
import { TestServer } from '../test/support/server.ts';
import { answer, Visitor } from '../test/support/visitor.ts';
import { milliseconds, pragnanz, residentMegabytes, scratchFolder } from './support/measure.ts';

const PEOPLE = 2000;
const CONNECTIONS = 200;
const ROUNDS = 3;
const TRIALS_IN_ROUND = 20;
const CROWD_SECONDS = 90;
const BODY = JSON.stringify(answer());

const headersOf = (token: string) => ({ authorization: `Bearer ${token}`, 'content-type': 'application/json' });

/** A server whose study already holds so many simulated observers, of 363 trials each. */
async function serverWith(observers: number): Promise<TestServer> {
  const data = scratchFolder();
  pragnanz('study', 'create', 'contour', '--slug', 'load', '--data', data);
  if (observers > 0) pragnanz('simulate', 'load', '--participants', String(observers), '--data', data);
  return TestServer.start({ data });
}

async function enrol(server: TestServer): Promise<string[]> {
  const { version } = (await new Visitor(server, 'load').page()).consent;
  const visitors = range(PEOPLE).map(() => new Visitor(server, 'load'));
  for (let i = 0; i < PEOPLE; i += 20)
    await Promise.all(visitors.slice(i, i + 20).map((visitor) => visitor.start(version)));
  return visitors.map(({ token }) => token);
}

async function savedTrials(server: TestServer): Promise<number> {
  return (await server.console('GET', '/studies/load')).counts.person.trials;
}

/** Trials a second, sent as fast as they are taken. Each is new, and comes from another run than the last. */
async function fullRate(url: string, tokens: string[], round: number): Promise<number> {
  const amount = PEOPLE * TRIALS_IN_ROUND;
  let sent = 0;
  let lastReply = 0;
  const setupRequest = (base: autocannon.Request): autocannon.Request => {
    const n = sent++ % amount;
    const path = `/api/run/trials/${round * TRIALS_IN_ROUND + Math.floor(n / PEOPLE)}`;
    return { ...base, path, headers: headersOf(tokens[n % PEOPLE]) };
  };
  const onResponse = () => {
    lastReply = performance.now();
  };
  const start = performance.now();
  const requests = [{ method: 'PUT' as const, body: BODY, setupRequest, onResponse }];
  const result = await autocannon({ url, amount, connections: CONNECTIONS, requests });
  if (result['2xx'] !== amount) throw new Error(`Only ${result['2xx']} of ${amount} trials were acknowledged.`);
  return amount / ((lastReply - start) / 1000);
}

async function compareRates(empty: TestServer, full: TestServer) {
  const baseline = spawn(process.execPath, [fileURLToPath(new URL('support/parse-only-server.mjs', import.meta.url))]);
  process.on('exit', () => baseline.kill());
  const [port] = await once(baseline.stdout, 'data');
  const [emptyTokens, fullTokens] = [await enrol(empty), await enrol(full)];
  const rounds = [];
  // The first round warms each server up.
  for (let round = 0; round <= ROUNDS; round++) {
    rounds.push({
      parseOnly: await fullRate(`http://127.0.0.1:${Number(port)}`, emptyTokens, round),
      empty: await fullRate(empty.url, emptyTokens, round),
      full: await fullRate(full.url, fullTokens, round),
    });
  }
  baseline.kill();
  const typical = (of: (round: (typeof rounds)[number]) => number) =>
    Number(median(rounds.slice(1), of)?.toPrecision(3));
  return {
    parseOnlyPerSecond: typical(({ parseOnly }) => parseOnly),
    savedPerSecond: typical(({ empty }) => empty),
    shareOfParseOnly: typical(({ empty, parseOnly }) => empty / parseOnly),
    millionStoredOverEmpty: typical(({ full, empty }) => full / empty),
    notStored: (ROUNDS + 1) * PEOPLE * TRIALS_IN_ROUND - (await savedTrials(empty)),
  };
}

function put(url: string, agent: Agent, token: string): Promise<number | undefined> {
  return new Promise((resolve) => {
    const sending = request(url, { method: 'PUT', agent, headers: headersOf(token) }, (reply) =>
      resolve(reply.resume().statusCode),
    );
    sending.on('error', () => resolve(undefined)).end(BODY);
  });
}

/** Downloads a file of the stored million again and again, and says how many times. */
async function keepDownloading(server: TestServer, name: string, until: number): Promise<number> {
  let count = 0;
  for (; performance.now() < until; count++) {
    const url = `${server.url}/api/console/studies/load/files/${name}?kind=simulated`;
    const [reply] = await once(get(url, { headers: headersOf(server.secret) }), 'response');
    if (reply.statusCode !== 200) throw new Error(`${name} failed with status ${reply.statusCode}.`);
    await once(reply.resume(), 'end');
  }
  return count;
}

/** Everybody has a connection of their own, and latency counts from when a trial was due, not from when it was sent. */
async function steadyCrowd(server: TestServer) {
  const before = await savedTrials(server);
  const tokens = await enrol(server);
  const latencies: number[] = [];
  let acknowledged = 0;
  // People have loaded the page, so their connections are open.
  const agents = tokens.map(() => new Agent({ keepAlive: true, maxSockets: 1 }));
  for (const agent of agents) {
    const [reply] = await once(get(`${server.url}/health`, { agent }), 'response');
    await once(reply.resume(), 'end');
  }
  const start = performance.now();
  const end = start + CROWD_SECONDS * 1000;
  const people = tokens.map(async (token, person) => {
    const agent = agents[person];
    for (let index = 0; index < CROWD_SECONDS; index++) {
      const due = start + 1000 * (index + person / PEOPLE);
      await sleep(due - performance.now());
      if ((await put(`${server.url}/api/run/trials/${index}`, agent, token)) === 204) acknowledged++;
      latencies.push(performance.now() - due);
    }
    agent.destroy();
  });
  const sampled = (measure: () => number) =>
    Promise.all(range(1, 7).map((sixth) => sleep((sixth * CROWD_SECONDS * 1000) / 6).then(measure)));
  const memory = sampled(() => residentMegabytes(server.process.pid));
  const log = sampled(() => Math.round(statSync(`${sqlitePath(server.options.data)}-wal`).size / 2 ** 20));
  const [fits, exports] = await Promise.all(
    ['fits.csv', 'export.zip'].map((name) => keepDownloading(server, name, end)),
  );
  await Promise.all(people);
  const at = (share: number) => Number(quantile(latencies, share)?.toFixed(1));
  return {
    ...{ people: PEOPLE, seconds: CROWD_SECONDS, fits, exports, p50Ms: at(0.5), p99Ms: at(0.99), maxMs: at(1) },
    unacknowledged: PEOPLE * CROWD_SECONDS - acknowledged,
    lost: acknowledged - ((await savedTrials(server)) - before),
    residentMegabytes: await memory,
    logMegabytes: await log,
    studyListMs: Math.round(await milliseconds(() => server.console('GET', '/studies'))),
  };
}

const wanted = (part: string) => process.argv.length === 2 || process.argv.includes(part);
const servers = [await serverWith(0), await serverWith(2800)];
try {
  if (wanted('rate')) console.log(await compareRates(servers[0], servers[1]));
  if (wanted('crowd')) console.log(await steadyCrowd(servers[1]));
} finally {
  await Promise.all(servers.map((server) => server.stop()));
}
