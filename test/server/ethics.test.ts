import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import pg from 'pg';
import { beforeAll, expect, test } from 'vitest';
import { pragnanz } from '../support/command.ts';
import { dataArguments, locationOf, POSTGRES_URL, query, SHORT, startServer } from '../support/lab.ts';
import type { TestServer } from '../support/server.ts';
import { Visitor } from '../support/visitor.ts';

let server: TestServer;
beforeAll(async () => {
  server = await startServer();
});

test('each run keeps the version of the consent text that was agreed to', async () => {
  const { settings } = await server.createStudy('consent', 'contour', { options: SHORT, consent: 'First **text**' });
  const [before, during, after] = [0, 1, 2].map(() => new Visitor(server, 'consent'));
  await before.start();
  const stale = (await during.page()).consent;
  expect(stale.html).toContain('<strong>text</strong>');
  await server.console('PUT', '/studies/consent/settings', { ...settings, consent: 'Second text' });
  expect((await during.start(stale.version)).body.error.code).toBe('consent-changed');
  await after.start();

  const agreed = 'select text from runs join consents on version = "consentVersion" order by id';
  expect((await query(server, agreed)).map(({ text }) => JSON.parse(text as string))).toEqual([
    'First **text**',
    'Second text',
  ]);
});

test('a researcher’s text stays text in the page', async () => {
  const text = '</script></title><img src=x onerror=alert(1)> [a](javascript:alert(1))';
  await server.createStudy('markup', 'contour', {
    title: text,
    consent: text,
    wording: { noscript: text },
    language: 'he',
  });
  const { body } = await server.request('GET', '/s/markup');
  expect(body).not.toContain('<img');
  expect(body).toContain('<html lang="he" dir="rtl">');
  const page = await new Visitor(server, 'markup').page();
  expect(page.title).toBe(text);
  expect(page.consent.html).not.toMatch(/<img|<\/script|href/);
});

test('a withdrawn run frees its place, takes no more trials and is not fitted', async () => {
  await server.createStudy('withdraw', 'contour', { options: SHORT, target: 1 });
  const leaver = new Visitor(server, 'withdraw');
  await leaver.complete();
  expect((await leaver.end('withdrawn')).body).toMatchObject({ status: 'withdrawn', exit: { outcome: 'withdrawn' } });
  expect((await leaver.send(0)).body.error.code).toBe('ended');
  await new Visitor(server, 'withdraw').complete();
  expect(await server.console('GET', '/studies/withdraw/fit')).toMatchObject({ trials: 3, participants: 1 });
});

test('erasing a person leaves no byte of them in the database or its log, and names the backups that have them', async () => {
  const data = dataArguments(locationOf(server));
  const settings = { recruiter: { kind: 'prolific' }, demographics: [{ name: 'job', text: 'Job?' }] };
  for (const slug of ['first', 'second'])
    await server.createStudy(slug, 'jspsych', { ...settings, options: { url: 'https://lab.example/' } });
  const backUp = async () => JSON.parse((await pragnanz('backup', '--json', ...data)).stdout).path;
  await backUp();

  const people = ['kept-one', 'ERASED-id', 'kept-two'].flatMap((id) =>
    ['first', 'second'].map((slug) => ({ id, visitor: new Visitor(server, slug, { PROLIFIC_PID: id }) })),
  );
  for (const { id, visitor } of people) {
    await visitor.start();
    await visitor.call('PUT', '/demographics', { job: `${id} job` });
    await visitor.call('PUT', '/events/a', { type: 'focus', at: 1, trial: 0, detail: { id } });
  }
  for (let index = 0; index < 40; index++) {
    await Promise.all(
      people.map(({ id, visitor }) => visitor.send(index, { data: { text: `${id} `.repeat(index * 9) } })),
    );
  }
  const holding = await backUp();

  expect(await server.console('DELETE', '/people/ERASED-id')).toEqual({ runs: 2, backups: [holding] });
  expect((await people[2].visitor.send(40, { data: {} })).status).toBe(401);
  expect((await server.storedRuns('first')).map(({ run, trials }) => [run.recruiterId, trials.length])).toEqual([
    ['kept-one', 40],
    ['kept-two', 40],
  ]);
  expect(JSON.stringify(await query(server, 'select * from trials'))).not.toContain('ERASED');
  if (POSTGRES_URL) return;
  const folder = server.options.data;
  const files = readdirSync(folder).filter((name) => name.startsWith('pragnanz.sqlite'));
  const bytes = Buffer.concat(files.map((name) => readFileSync(join(folder, name))));
  expect([bytes.includes('kept-one'), bytes.includes('ERASED'), bytes.includes('127.0.0.1')]).toEqual([
    true,
    false,
    false,
  ]);
  expect(readFileSync(holding).includes('ERASED')).toBe(true);
});

test.runIf(POSTGRES_URL)(
  'on PostgreSQL, an erasure outwaits older transactions, and leaves no byte in the table',
  async () => {
    await server.createStudy('scrubbed', 'contour', { options: SHORT, recruiter: { kind: 'prolific' } });
    const [leaver, stayer] = ['SCRUBBED', 'stays'].map((id) => new Visitor(server, 'scrubbed', { PROLIFIC_PID: id }));
    await Promise.all([leaver.complete(), stayer.start()]);
    const reader = new pg.Client(locationOf(server).databaseUrl);
    await reader.connect();
    await reader.query('begin isolation level repeatable read; select * from runs');

    const erasing = server.console('DELETE', '/people/SCRUBBED');
    const remaining = () => query(server, `select id from runs where "recruiterId" = 'SCRUBBED'`);
    await expect.poll(remaining, { timeout: 60_000 }).toEqual([]);
    expect((await stayer.send(0)).status).toBe(204);
    await reader.end();
    await erasing;
    await query(server, 'checkpoint');
    const [{ file }] = await query(server, `select pg_read_binary_file(pg_relation_filepath('runs')) as file`);
    expect(['stays', 'SCRUBBED'].map((id) => (file as Buffer).includes(id))).toEqual([true, false]);
  },
);
