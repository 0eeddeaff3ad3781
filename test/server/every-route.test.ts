import { readFileSync } from 'node:fs';
import fc from 'fast-check';
import { beforeAll, expect, test } from 'vitest';
import { query, SHORT, startServer } from '../support/lab.ts';
import { ROUTES } from '../support/routes.ts';
import type { TestServer } from '../support/server.ts';
import { answer, DEVICE, Visitor } from '../support/visitor.ts';

let server: TestServer;
let victim: Visitor;
let parameters: Record<string, string>;
let secrets: string[];

beforeAll(async () => {
  server = await startServer();
  const recruiter = { kind: 'prolific', finishedCode: 'FINISHED-CODE' };
  const { paths } = await server.createStudy('private', 'contour', { options: SHORT, recruiter, seed: 987654321 });
  victim = new Visitor(server, 'private', { PROLIFIC_PID: 'victim-id' });
  const { id } = (await victim.start()).body;
  await victim.send(0, answer({ rtMs: 4321.75 }));
  parameters = { slug: 'private', id, index: '0', event: 'e', name: 'trials.csv', image: '0'.repeat(32) };
  secrets = [id, 'victim-id', '4321.75', 'FINISHED-CODE', '987654321', paths.preview.split('=')[1], server.secret];
});

const filled = (path: string, values = parameters) =>
  path.replace(/\{.*\}/, '').replace(/:(\w+)/g, (_, name) => values[name]);
const withBodies = ROUTES.filter(({ method }) => method === 'POST' || method === 'PUT');
const forResearchers = ROUTES.filter(({ path }) => path.startsWith('/api/console'));

test('the manual lists every route', () => {
  const manual = readFileSync('docs/http-api.md', 'utf8');
  expect(ROUTES.length).toBeGreaterThan(30);
  expect(ROUTES.filter(({ method, path }) => !manual.includes(`\`${method} ${path.replace(/\{.*\}/, '')}\``))).toEqual(
    [],
  );
});

test('without the secret, no route gives a study’s data or settings, or reaches another’s run', async () => {
  const other = new Visitor(server, 'private', { PROLIFIC_PID: 'other-id' });
  await other.start();
  const before = await server.console('GET', `/studies/private/runs/${parameters.id}`);
  const bodies = [answer({ choice: 1 }), { outcome: 'withdrawn' }, { status: 'closed' }];
  for (const token of [undefined, 'wrong', parameters.id, other.token]) {
    for (const route of ROUTES) {
      for (const body of route.method === 'GET' ? [undefined] : bodies) {
        const reply = await server.request(route.method, filled(route.path), { token, body });
        const where = `${route.method} ${route.path}`;
        expect(
          secrets.filter((secret) => reply.bytes.includes(secret)),
          where,
        ).toEqual([]);
        const guarded = forResearchers.includes(route) || (route.path.startsWith('/api/run') && token !== other.token);
        if (guarded) expect(reply.status, where).toBe(401);
      }
    }
  }
  expect(await server.console('GET', `/studies/private/runs/${parameters.id}`)).toEqual(before);
  expect((await server.console('GET', '/studies/private')).status).toBe('open');
});

test('another site can neither send the secret nor have it sent for it', async () => {
  for (const { method, path } of forResearchers) {
    const headers = { Origin: 'https://elsewhere.example', 'Access-Control-Request-Method': method };
    const preflight = await fetch(server.url + filled(path), { method: 'OPTIONS', headers });
    expect(preflight.headers.get('access-control-allow-origin')).toBe(null);
    const cookie = await fetch(`${server.url}${filled(path)}?secret=${server.secret}`, {
      method,
      headers: { Cookie: `secret=${server.secret}` },
    });
    expect(cookie.status).toBe(401);
  }
  const { headers } = await server.request('GET', '/console', { token: server.secret });
  expect([headers.get('set-cookie'), headers.get('content-security-policy')]).toEqual([
    null,
    expect.stringMatching(/frame-ancestors 'self'/),
  ]);
});

const awkward = fc.oneof(
  fc.jsonValue({ maxDepth: 2, stringUnit: 'binary' }),
  fc.constantFrom<unknown>(
    '\0',
    'a\0b',
    '\ud800',
    '__proto__',
    'constructor',
    -0,
    -1,
    0.5,
    5e-324,
    1e308,
    2 ** 31,
    2 ** 53,
    [],
    {},
  ),
);

/** A good body with one value, at any depth, replaced or added. */
function spoiled(good: object): fc.Arbitrary<unknown> {
  const inner = Object.entries(good).map(([key, value]) =>
    (value && typeof value === 'object' ? fc.oneof(awkward, spoiled(value)) : awkward).map((bad) => ({
      ...good,
      [key]: bad,
    })),
  );
  return fc.oneof(
    ...inner,
    fc.tuple(awkward, awkward).map(([key, value]) => ({ ...good, [JSON.stringify(key)]: value })),
  );
}

test('generated bad bodies and addresses never cause a 5xx', async () => {
  const { settings } = await server.createStudy('fuzzed', 'contour', {
    options: SHORT,
    recruiter: { kind: 'connect', completionCode: 'C' },
  });
  const consentVersion = (await new Visitor(server, 'fuzzed').page()).consent.version;
  const draft = { experiment: 'contour', settings };
  const good: Record<string, object> = {
    ':index': answer(),
    ':event': { type: 'focus', at: 1, trial: 0, detail: { a: 1 } },
    end: { outcome: 'finished', trials: 1 },
    runs: { query: { participantId: 'x' }, consentVersion, device: DEVICE },
    exits: { query: { participantId: 'x' }, outcome: 'no-consent' },
    drafts: draft,
    studies: { ...draft, slug: 'made', status: 'open' },
    'study-files': { ...draft, format: 'pragnanz-study-1', images: {} },
    settings,
    simulations: { participants: 1, slope: 1, intercept: 0, slopeSd: 0, seed: 1 },
    power: { participants: 2, simulations: 25, slope: 1, intercept: 0, target: 0.8, seed: 1 },
    tickets: { path: '/api/console/studies' },
  };
  let people = 0;
  for (const route of withBodies) {
    const visitor = new Visitor(server, 'fuzzed', { participantId: `p${people++}` });
    const { id } = (await visitor.start()).body;
    const token = forResearchers.includes(route)
      ? server.secret
      : route.path.startsWith('/api/run')
        ? visitor.token
        : undefined;
    const template = spoiled(good[route.path.split('/').at(-1) as string] ?? {});
    const bodies = fc.oneof(
      { arbitrary: template, weight: 5 },
      { arbitrary: fc.oneof(awkward, fc.uint8Array()), weight: 1 },
    );
    for (const body of fc.sample(bodies, 60)) {
      const path = filled(route.path, { ...parameters, slug: 'fuzzed', id });
      const reply = await server.request(route.method, path, { token: token ?? new Visitor(server, '').token, body });
      expect(reply.status, `${route.path} ${JSON.stringify(body)} ${server.stderr.slice(-600)}`).toBeLessThan(500);
    }
  }
  for (const { method, path } of ROUTES) {
    for (const odd of ['%00', '%E0%A4', '..%2F', '9'.repeat(30), '__proto__']) {
      const address = `${path.replace(/\{.*\}/, '').replace(/:\w+/g, odd)}?kind=${odd}&preview=a&preview=b`;
      const token = path.startsWith('/api/console') ? server.secret : victim.token;
      expect((await server.request(method, address, { token })).status, address).toBeLessThan(500);
    }
  }
  expect(
    await query(server, `select id from runs where "publicId" = '${parameters.id}' and "savedTrials" = 1`),
  ).toHaveLength(1);
});

test('a flood with one token is refused, and other runs still save', async () => {
  const flooder = new Visitor(server, 'private');
  const statuses = new Set();
  for (let burst = 0; burst < 150 && !statuses.has(429); burst++) {
    for (const { status } of await Promise.all(Array.from({ length: 100 }, () => flooder.send(0, {}))))
      statuses.add(status);
  }
  expect([...statuses]).toEqual([401, 429]);
  expect((await victim.send(1)).status).toBe(204);
});
