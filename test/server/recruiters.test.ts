import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { beforeAll, expect, onTestFinished, test } from 'vitest';
import { query as ask, SHORT, startServer } from '../support/lab.ts';
import type { TestServer } from '../support/server.ts';
import { Visitor } from '../support/visitor.ts';

let server: TestServer;
beforeAll(async () => {
  server = await startServer();
});

const recruiting = (slug: string, recruiter: object, target: number | null = null) =>
  server.createStudy(slug, 'contour', { options: SHORT, recruiter, target });

const turnAway = async (slug: string, outcome: string, query: object) =>
  (await server.request('POST', `/api/studies/${slug}/exits`, { body: { outcome, query } })).body;

test('Prolific: IDs are stored, and each outcome has its own code', async () => {
  const { paths, settings } = await recruiting('prolific', { kind: 'prolific', finishedCode: 'A&B' }, 1);
  expect(paths.participant).toBe(
    '/s/prolific?PROLIFIC_PID={{%PROLIFIC_PID%}}&STUDY_ID={{%STUDY_ID%}}&SESSION_ID={{%SESSION_ID%}}',
  );
  const { noConsentCode, screenedOutCode, fullCode } = settings.recruiter;
  expect(new Set(['A&B', noConsentCode, screenedOutCode, fullCode]).size).toBe(4);

  const query = { PROLIFIC_PID: '5f1a', STUDY_ID: 's1', SESSION_ID: 'x9', other: 'not kept' };
  const visitor = new Visitor(server, 'prolific', query);
  expect(JSON.stringify(await visitor.page())).not.toMatch(new RegExp(`A&B|${screenedOutCode}`));
  expect((await turnAway('prolific', 'no-consent', query)).code).toBe(noConsentCode);
  expect((await turnAway('prolific', 'screened-out', query)).code).toBe(screenedOutCode);
  expect((await turnAway('prolific', 'screened-out', {})).code).toBe(null);
  expect((await turnAway('prolific', 'full', query)).code).toBe(null);
  expect((await visitor.complete()).exit.url).toBe('https://app.prolific.com/submissions/complete?cc=A%26B');
  expect((await turnAway('prolific', 'full', { PROLIFIC_PID: 'late' })).code).toBe(fullCode);

  const [{ run }] = await server.storedRuns('prolific');
  expect([run.recruiterId, run.recruiterDetails]).toEqual(['5f1a', { STUDY_ID: 's1', SESSION_ID: 'x9' }]);
  expect((await server.console('GET', '/studies/prolific')).turnedAway).toEqual({
    'no-consent': 1,
    'screened-out': 1,
    full: 1,
  });
  expect(server.stderr).not.toMatch(/5f1a/);
});

const CODES = { kind: 'prolific', noConsentCode: 'no-consent', screenedOutCode: 'screened-out', fullCode: 'full' };
const LATE = { PROLIFIC_PID: 'late' };

test.each(['paused', 'closed'])('whoever had the page before a study was %s still gets their exit', async (status) => {
  await recruiting(status, CODES);
  await server.console('PUT', `/studies/${status}/status`, { status });
  for (const outcome of ['no-consent', 'screened-out']) {
    expect((await turnAway(status, outcome, LATE)).code).toBe(outcome);
  }
  await ask(server, `update studies set "stoppedAt" = "stoppedAt" - ${25 * 3_600_000} where slug = '${status}'`);
  expect((await turnAway(status, 'screened-out', LATE)).code).toBe(null);
});

test('a study that was never open gives no code', async () => {
  await server.console('POST', '/studies', { slug: 'never', experiment: 'contour', settings: { recruiter: CODES } });
  await server.console('PUT', '/studies/never/status', { status: 'closed' });
  expect((await turnAway('never', 'screened-out', LATE)).code).toBe(null);
});

test.each(['page', 'start'])(
  'whoever hears at the %s that a study is full gets that exit, come what may',
  async (slug) => {
    const { settings } = await recruiting(slug, CODES, 1);
    const [holder, late] = [{ PROLIFIC_PID: 'holder' }, LATE].map((query) => new Visitor(server, slug, query));
    const { version } = (await late.page()).consent;
    await holder.start();
    expect(slug === 'page' ? (await late.page()).availability : (await late.start(version)).body.error.code).toBe(
      'full',
    );
    for (const change of [
      () => holder.end('withdrawn'),
      () => server.console('PUT', `/studies/${slug}/settings`, { ...settings, target: null }),
      () => server.console('PUT', `/studies/${slug}/status`, { status: 'paused' }),
    ]) {
      await change();
      expect((await turnAway(slug, 'full', LATE)).code).toBe('full');
    }
  },
);

test('withdrawing after the last trial keeps the completion code, and withdrawing before it does not earn one', async () => {
  await recruiting('leaving', { kind: 'prolific', finishedCode: 'PAID', noConsentCode: 'RETURNED' });
  const [early, late] = ['early', 'late'].map((id) => new Visitor(server, 'leaving', { PROLIFIC_PID: id }));
  await early.start();
  await early.send(0);
  await late.complete();
  expect((await early.end('withdrawn')).body.exit.code).toBe('RETURNED');
  expect((await late.end('withdrawn')).body.exit).toMatchObject({ outcome: 'withdrawn', code: 'PAID' });
});

test('one recruiter ID gets one run, even at once, and the ID alone opens nothing', async () => {
  await recruiting('same', { kind: 'prolific', idParameter: 'pid' });
  const visitors = Array.from({ length: 8 }, () => new Visitor(server, 'same', { pid: 'abc' }));
  const replies = await Promise.all(visitors.map((visitor) => visitor.start()));
  expect(replies.map(({ body }) => body.error?.code ?? 'started').sort()).toEqual([
    ...Array(7).fill('already-started'),
    'started',
  ]);
  const shutOut = visitors[replies.findIndex(({ status }) => status === 409)];
  expect((await shutOut.call('GET', '')).status).toBe(401);
});

test.each([{}, { PROLIFIC_PID: '' }, { PROLIFIC_PID: '{{%PROLIFIC_PID%}}' }])(
  'a link with %j starts no run',
  async (query) => {
    const visitor = new Visitor(server, 'prolific', query as Record<string, string>);
    expect((await visitor.page()).availability).toBe('missing-id');
    expect((await visitor.start()).body.error.code).toBe('missing-id');
  },
);

test.each(['abc', '{{%PROLIFIC_PID%}}'])(
  'a link that has the ID after a first one of %s lets the person in',
  async (first) => {
    const { body } = await server.request('GET', `/s/same?pid=${encodeURIComponent(first)}&pid=abc`);
    expect(body).toContain('"availability":"open","recruiterId":"abc"');
  },
);

test('Connect: finishers and screen-outs get their own redirects, whole', async () => {
  const [finishedUrl, screenedOutUrl] = ['https://connect.example/done?a=1&b=%2F', 'https://connect.example/partial'];
  await recruiting('connect', { kind: 'connect', finishedUrl, screenedOutUrl });
  expect((await new Visitor(server, 'connect', { participantId: 'AB12' }).complete()).exit.url).toBe(finishedUrl);
  const screened = new Visitor(server, 'connect', { participantId: 'CD34', projectId: 'p' });
  await screened.start();
  expect((await screened.end('screened-out')).body.exit.url).toBe(screenedOutUrl);
  expect((await screened.end('finished')).body.exit.url).toBe(screenedOutUrl);
  expect((await new Visitor(server, 'connect', { participantid: 'EF56' }).page()).availability).toBe('missing-id');
});

test.each([
  [{ kind: 'connect' }, /completionCode/],
  [{ kind: 'connect', finishedUrl: 'javascript:alert(1)' }, /finishedUrl/],
  [{ kind: 'sona', site: 'https://school.example', experimentId: '1' }, /creditToken/],
  [{ kind: 'sona', site: 'http://school.example', experimentId: '1', creditToken: 't' }, /https/],
])('settings that would leave people unpaid are refused: %j', async (recruiter, cause) => {
  await expect(recruiting('unpaid', recruiter)).rejects.toThrow(cause);
});

const sonaReply = (inner: string) =>
  `<WebstudyCreditResponse xmlns:a="a" xmlns:i="i"><WebstudyCreditResult>${inner}</WebstudyCreditResult></WebstudyCreditResponse>`;
const GRANTED = sonaReply('<a:Errors i:nil="true"/><a:Result><a:credit_status>G</a:credit_status></a:Result>');
const REFUSED = sonaReply(
  '<a:Errors xmlns:b="b"><b:string>Invalid survey_code.</b:string></a:Errors><a:Result i:nil="true"/>',
);

test('SONA: the server grants one credit, through refusals and a restart, and never shows the token', async () => {
  const requests: string[] = [];
  const sona = createServer((request, response) =>
    response.end(requests.push(`${request.method} ${request.url}`) > 1 ? GRANTED : REFUSED),
  );
  await once(sona.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => void sona.close());
  const site = `http://127.0.0.1:${(sona.address() as AddressInfo).port}`;
  await recruiting('sona', { kind: 'sona', site, experimentId: '123', creditToken: 'sekrit' });

  const visitor = new Visitor(server, 'sona', { survey_code: '40321' });
  const ending = await visitor.complete();
  await visitor.end();
  expect(ending.exit).toMatchObject({ credited: true, url: null });
  const credit = async () => (await server.storedRuns('sona'))[0].credit;
  await expect.poll(credit, { timeout: 30_000 }).toMatchObject({ lastError: 'SONA refused: Invalid survey_code.' });
  await server.stop();
  await server.launch();
  await expect.poll(credit, { timeout: 60_000 }).toEqual({ state: 'granted', attempts: 2, lastError: null });

  const request = 'GET /services/SonaAPI.svc/WebstudyCredit?experiment_id=123&credit_token=sekrit&survey_code=40321';
  expect(requests).toEqual([request, request]);
  expect(JSON.stringify([await visitor.page(), ending, server.stderr])).not.toMatch(/sekrit/);
});

test('SONA: a site that does not answer is named, with the reason', async () => {
  const sona = createServer((request) => request.socket.resetAndDestroy());
  await once(sona.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => void sona.close());
  const host = `127.0.0.1:${(sona.address() as AddressInfo).port}`;
  await recruiting('silent', { kind: 'sona', site: `http://${host}`, experimentId: '123', creditToken: 'sekrit' });
  // Somebody who withdraws after the last trial has earned the credit too.
  const visitor = new Visitor(server, 'silent', { survey_code: '77' });
  await visitor.start();
  await Promise.all([0, 1, 2].map((index) => visitor.send(index)));
  expect((await visitor.end('withdrawn')).body.exit.credited).toBe(true);
  expect((await server.console('GET', '/studies/silent')).credits).toEqual({ due: 1, granted: 0, failed: 0 });
  await expect
    .poll(async () => (await server.storedRuns('silent'))[0].credit.lastError, { timeout: 30_000 })
    .toBe(`SONA could not be reached at ${host} (ECONNRESET).`);
});
