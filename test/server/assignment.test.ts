import { rollup } from 'd3-array';
import { beforeAll, expect, test } from 'vitest';
import { leaveFor, SHORT, startServer } from '../support/lab.ts';
import type { TestServer } from '../support/server.ts';
import { Visitor } from '../support/visitor.ts';

let server: TestServer;
beforeAll(async () => {
  server = await startServer();
});

const conditions = [
  { name: 'near', options: { spacing: 0.6 } },
  { name: 'usual', options: {} },
  { name: 'far', options: { spacing: 1 } },
];

const crowd = (slug: string, count: number) => Array.from({ length: count }, () => new Visitor(server, slug));

test('many start at once and some quit: no cell overfills, places are freed, completions balance', async () => {
  await server.createStudy('quota', 'contour', { options: SHORT, conditions, target: 12 });
  const first = crowd('quota', 30);
  const starts = await Promise.all(first.map((visitor) => visitor.start()));
  const admitted = first.filter((_, i) => starts[i].status === 200);
  expect(admitted).toHaveLength(12);
  expect(starts.filter(({ body }) => body.error?.code === 'full')).toHaveLength(18);
  expect((await first[0].page()).availability).toBe('full');

  const quitters = (await server.storedRuns('quota')).filter(({ run }) => run.condition === 'far' || run.place === 0);
  for (const { run } of quitters) await leaveFor(server, run.id, 61);
  const quit = new Set(quitters.map(({ run }) => run.id));
  await Promise.all(
    first.filter((_, i) => starts[i].status === 200 && !quit.has(starts[i].body.id)).map((v) => v.complete()),
  );

  const second = crowd('quota', 9);
  const restarts = await Promise.all(second.map((visitor) => visitor.start()));
  await Promise.all(second.filter((_, i) => restarts[i].status === 200).map((visitor) => visitor.complete()));
  expect((await server.console('GET', '/studies/quota')).conditions).toMatchObject({
    near: { finished: 4, abandoned: 1, active: 0 },
    usual: { finished: 4, abandoned: 0, active: 0 },
    far: { finished: 4, abandoned: 4, active: 0 },
  });
});

test('people cover the shapes of the parts task evenly', async () => {
  await server.createStudy('shapes', 'parts', { options: { practiceTrials: 0, catchTrials: 0 } });
  for (const visitor of crowd('shapes', 5)) await visitor.complete();
  const shown = (await server.storedRuns('shapes')).flatMap(({ trials }) => trials.map(({ stimulus }) => stimulus));
  const counts = [...rollup(shown, (same) => same.length, String).values()];
  expect([counts.length, Math.min(...counts), Math.max(...counts)]).toEqual([600, 1, 2]);
});

test('starting twice with one token, even at once, gives one run with one design', async () => {
  await server.createStudy('twice', 'contour', { options: SHORT });
  const visitor = new Visitor(server, 'twice');
  const [one, two] = await Promise.all([visitor.start(), visitor.start()]);
  expect(two.body).toEqual(one.body);
  expect((await visitor.call('GET', '/session')).body).toEqual((await visitor.call('GET', '/session')).body);
  expect(await server.storedRuns('twice')).toHaveLength(1);
});

test('previews work before launch, and count toward no quota or balance', async () => {
  const { paths } = await server.console('POST', '/studies', {
    slug: 'draft',
    experiment: 'contour',
    settings: { options: SHORT, conditions, target: 1, recruiter: { kind: 'link', completionCode: 'PAID' } },
  });
  const preview = new URL(paths.preview, server.url).searchParams.get('preview') as string;
  expect((await new Visitor(server, 'draft').start()).body.error.code).toBe('paused');
  expect(await new Visitor(server, 'draft', { preview }).complete()).toMatchObject({
    kind: 'preview',
    exit: { code: null },
  });
  expect((await new Visitor(server, 'draft', { preview: 'guess' }).start('any')).status).toBe(403);

  expect((await server.console('PUT', '/studies/draft/status', { status: 'open' })).frozen).toBe(false);
  expect((await new Visitor(server, 'draft').complete()).exit.code).toBe('PAID');
  expect((await server.storedRuns('draft'))[0].run).toMatchObject({ place: 0, condition: 'near' });
});

test.each(['paused', 'closed'])('a %s study takes nobody new, and lets runs under way finish', async (status) => {
  await server.createStudy(status, 'contour', { options: SHORT });
  const [early, late] = crowd(status, 2);
  await early.start();
  await server.console('PUT', `/studies/${status}/status`, { status });
  expect((await late.start()).body.error.code).toBe(status);
  expect((await early.complete()).status).toBe('finished');
});

test('a run lapses after the resume window, but late trials are kept and it can still be paid', async () => {
  await server.createStudy('late', 'contour', { options: SHORT, resumeMinutes: 10, target: 1 });
  const [slow, next] = crowd('late', 2);
  const { id } = (await slow.start()).body;
  await leaveFor(server, id, 9);
  expect((await slow.call('GET', '')).body.status).toBe('active');
  await leaveFor(server, id, 11);
  expect((await slow.send(0)).status).toBe(204);
  expect((await slow.call('GET', '')).body).toMatchObject({ status: 'abandoned', nextTrial: 1 });

  await next.start();
  await Promise.all([slow.send(1), slow.send(2)]);
  expect((await slow.end()).body.exit.code).toBe(id);
  expect((await server.storedRuns('late')).map(({ run }) => run.place)).toEqual([null, 0]);
});

test('a researcher’s link reopens a lapsed run in another browser', async () => {
  await server.createStudy('resumed', 'contour', { options: SHORT });
  const [first, second] = crowd('resumed', 2);
  const { id } = (await first.start()).body;
  await first.send(0);
  await leaveFor(server, id, 600);
  expect((await first.call('GET', '')).body.status).toBe('abandoned');
  second.token = (await server.console('POST', `/studies/resumed/runs/${id}/resume-links`)).path.split('#resume=')[1];
  expect((await second.call('GET', '')).body).toMatchObject({ id, status: 'active', nextTrial: 1 });
  expect((await first.send(1)).status).toBe(204);
  expect((await server.storedRuns('resumed'))[0].run.place).toBe(0);
});
