import fc from 'fast-check';
import { beforeAll, expect, test } from 'vitest';
import { query, SHORT, startServer } from '../support/lab.ts';
import type { TestServer } from '../support/server.ts';
import { answer, Visitor } from '../support/visitor.ts';

let server: TestServer;
beforeAll(async () => {
  server = await startServer();
  await server.createStudy('short', 'contour', { options: SHORT });
  await server.createStudy('own', 'jspsych', { options: { url: 'https://lab.example/task/' } });
});

async function started(slug = 'short') {
  const visitor = new Visitor(server, slug);
  const { id } = (await visitor.start()).body;
  return { visitor, stored: () => server.console('GET', `/studies/${slug}/runs/${id}`) };
}

test('a trial is stored as it was sent', async () => {
  const { visitor, stored } = await started();
  const sent = answer({ choice: 1, rtMs: 0.1 + 0.2, intendedFrames: 18, focusLost: true, calibration: 'measured' });
  expect((await visitor.send(0, sent)).status).toBe(204);
  expect(await stored()).toMatchObject({
    run: { status: 'active', savedTrials: 1, plannedTrials: 3, calibration: 'measured' },
    trials: [{ ...sent, index: 0, role: 'main', answer: 'two' }],
  });
});

test('any time comes back to the last bit', async () => {
  const times = fc.array(fc.double({ min: 0, max: 1e10, noNaN: true }), { minLength: 3, maxLength: 3 });
  const property = fc.asyncProperty(times, async (sent) => {
    const { visitor, stored } = await started();
    await Promise.all(sent.map((rtMs, index) => visitor.send(index, answer({ rtMs }))));
    expect((await stored()).trials.map(({ rtMs }) => rtMs)).toEqual(sent);
  });
  await fc.assert(property, { numRuns: 15 });
});

test('in any order and however often they are sent, the first answer to each trial is stored once', async () => {
  const sends = fc.array(fc.record({ index: fc.nat(2), choice: fc.nat(1) }), { minLength: 1, maxLength: 12 });
  const property = fc.asyncProperty(sends, async (trials) => {
    const { visitor, stored } = await started();
    const replies = await Promise.all(trials.map(({ index, choice }) => visitor.send(index, answer({ choice }))));
    const { run, trials: rows } = await stored();
    expect(rows.map(({ index }) => index)).toEqual([...new Set(trials.map(({ index }) => index))].sort());
    expect(run.savedTrials).toBe(rows.length);
    const kept = (sent) => rows.some(({ index, choice }) => index === sent.index && choice === sent.choice);
    expect(replies.map(({ status }) => status)).toEqual(trials.map((sent) => (kept(sent) ? 204 : 409)));
  });
  await fc.assert(property, { numRuns: 25 });
});

test.each([
  ['an index past the end', 3, answer(), /0 to 2/],
  ['a choice that was not offered', 0, answer({ choice: 2 }), /choice/],
  ['a negative time', 0, answer({ rtMs: -1 }), /rtMs/],
  ['a simulated answer', 0, answer({ input: 'simulated' }), /simulated/],
  ['an unknown field', 0, { ...answer(), correct: true }, /correct/],
  ['a body that is not JSON', 0, new TextEncoder().encode('choice=1'), /JSON/],
])('%s is refused by name, and changes nothing', async (_, index, body, cause) => {
  const { visitor, stored } = await started();
  const reply = await visitor.send(index, body);
  expect([reply.status, reply.body.error.message]).toEqual([400, expect.stringMatching(cause)]);
  expect(await stored()).toMatchObject({ run: { savedTrials: 0 }, trials: [] });
});

test('a token that is missing, misshapen or unknown saves nothing', async () => {
  for (const token of ['', 'abc', 'f'.repeat(64), server.secret]) {
    expect((await server.request('PUT', '/api/run/trials/0', { token, body: answer() })).status).toBe(401);
  }
});

test('a body that is too large or too deep gets a clear error, and later trials still save', async () => {
  const { visitor, stored } = await started('own');
  const large = await visitor.send(0, { data: { text: 'x'.repeat(2 ** 20) } });
  expect([large.status, large.body.error.message]).toEqual([413, expect.stringMatching(/limit of 1048576 bytes/)]);
  await expect.poll(() => server.stderr).toMatch(/"code":"too-large"/);
  const deep = await visitor.send(0, { data: { nested: JSON.parse(`${'['.repeat(40)}${']'.repeat(40)}`) } });
  expect(deep.body.error.message).toMatch(/nested/);

  const data = { text: 'a,"b"\n\0é\ud83d', list: [1, null] };
  expect((await visitor.send(0, { data })).status).toBe(204);
  expect((await stored()).trials).toMatchObject([{ data }]);
});

test('an external run takes 50 MB, and after that only the markers that let it finish', async () => {
  const { visitor } = await started('own');
  const statuses = [];
  for (let index = 0; index < 53; index++) {
    statuses.push((await visitor.send(index, { data: { text: 'x'.repeat(1e6) } })).status);
  }
  expect(statuses).toEqual([...Array(52).fill(204), 413]);
  expect((await visitor.send(51, { data: { text: 'x'.repeat(1e6) } })).status).toBe(204);
  expect((await visitor.send(52, { data: { pragnanz_refused: 'too-large' } })).status).toBe(204);
  expect((await visitor.end('finished', 53)).body.status).toBe('finished');
});

test('the completion code is given only once every trial is there', async () => {
  const { visitor } = await started();
  await visitor.send(0);
  await visitor.send(2);
  expect((await visitor.end()).body.error).toMatchObject({
    code: 'trials-missing',
    message: expect.stringMatching(/Trial 1/),
  });
  expect((await visitor.call('GET', '')).body).toMatchObject({ status: 'active', nextTrial: 1, exit: null });
  await visitor.send(1);
  const { body } = await visitor.end();
  expect(body).toMatchObject({ status: 'finished', exit: { outcome: 'finished', code: body.id } });
  expect((await visitor.end()).body).toEqual(body);
});

test('an external run finishes at the count that it states, and takes no more', async () => {
  const { visitor } = await started('own');
  await visitor.send(0, { data: {} });
  expect((await visitor.end()).status).toBe(400);
  expect((await visitor.end('finished', 2)).body.error.code).toBe('trials-missing');
  await visitor.send(1, { data: {} });
  expect((await visitor.end('finished', 2)).body.status).toBe('finished');
  expect((await visitor.send(1, { data: {} })).status).toBe(204);
  expect((await visitor.send(2, { data: {} })).status).toBe(400);
});

test('when many finish at once, each completed run has all its trials', async () => {
  await server.createStudy('crowd', 'contour', { options: SHORT });
  await Promise.all(Array.from({ length: 40 }, () => new Visitor(server, 'crowd').complete()));
  const runs = await server.storedRuns('crowd');
  expect(runs.map(({ run, trials }) => [run.status, trials.length])).toEqual(Array(40).fill(['finished', 3]));
});

test('events are stored once, and the first demographic answers stand', async () => {
  const demographics = [{ name: 'hand', text: 'Which hand?', choices: ['left', 'right'] }];
  await server.createStudy('asking', 'contour', { options: SHORT, demographics });
  const { visitor, stored } = await started('asking');
  const event = { type: 'fullscreen', at: 1_800_000_000_000, trial: 2, detail: { on: false } };
  await Promise.all([visitor.call('PUT', '/events/e1', event), visitor.call('PUT', '/events/e1', event)]);
  const statuses = [];
  for (const body of [{ age: '3' }, { hand: 'both' }, { hand: 'left' }, { hand: 'left' }, { hand: 'right' }]) {
    statuses.push((await visitor.call('PUT', '/demographics', body)).status);
  }
  expect(statuses).toEqual([400, 400, 204, 204, 409]);
  expect(await stored()).toMatchObject({ events: [event], run: { demographics: { hand: 'left' } } });
});

test('one token can neither fill the disk with events nor keep the workers busy', async () => {
  const { visitor } = await started();
  const detail = Object.fromEntries(Array.from({ length: 30 }, (_, key) => [key, 'x'.repeat(500)]));
  expect((await visitor.call('PUT', '/events/large', { type: 'focus', at: 1, trial: 0, detail })).status).toBe(413);
  const replies = await Promise.all(Array.from({ length: 130 }, () => visitor.call('GET', '/session')));
  expect(new Set(replies.map(({ status }) => status))).toEqual(new Set([200, 429]));
});

test('the database itself refuses to rewrite or delete a trial', async () => {
  await (await started()).visitor.send(0);
  await expect(query(server, 'update trials set choice = 1')).rejects.toThrow(/append-only/);
  await expect(query(server, 'delete from trials')).rejects.toThrow(/append-only/);
});

test('a session holds views, and no answer, role or prediction', async () => {
  await server.createStudy('parts', 'parts');
  const { visitor } = await started('parts');
  const { body, bytes } = await visitor.call('GET', '/session');
  expect(body.trials.length).toBeGreaterThan(144);
  expect(String(bytes)).not.toMatch(/correct|catch|posterior|"level"|"placement"/);
  expect((await visitor.call('GET', '/report')).status).toBe(403);
});
