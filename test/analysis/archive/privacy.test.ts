import { strToU8, zipSync } from 'fflate';
import { beforeAll, expect, test } from 'vitest';
import { startServer } from '../../support/lab.ts';
import type { TestServer } from '../../support/server.ts';
import { DEVICE, Visitor } from '../../support/visitor.ts';
import { CODE, download, externalStudy, peopleStudy, pid, rowsOf } from './support.ts';

let server: TestServer;
beforeAll(async () => {
  server = await startServer();
  await peopleStudy(server, 'people');
});

test('by default nothing names a person, and no code leaves', async () => {
  const { files } = await download(server, 'people');
  const all = Object.values(files).join();
  const { settings } = await server.console('GET', '/studies/people');
  for (const secret of [pid(0), pid(1), 'session0', '@example.org', CODE, settings.recruiter.fullCode]) {
    expect(all).not.toContain(secret);
  }
  const [, second] = rowsOf(files, 'runs');
  expect(second.demographic_remark).toBe(`I am ${second.run}, or [removed]`);
  expect(second.started_at).toMatch(/T00:00:00.000Z$/);
});

test('identifiers are kept when asked for, but codes still stay', async () => {
  const { files } = await download(server, 'people', '?identifiers=true');
  const [stored] = await server.storedRuns('people');
  expect(rowsOf(files, 'runs')[0]).toMatchObject({
    recruiter_id: pid(0),
    recruiter_details: '{"SESSION_ID":"session0"}',
    started_at: new Date(stored.run.startedAt).toISOString(),
  });
  expect(rowsOf(files, 'trials')[0].recruiter_id).toBe(pid(0));
  expect(files['README.md']).toContain('This export identifies people');
  expect(Object.values(files).join()).not.toContain(CODE);
});

test('IDs that an external experiment copied into its rows are replaced, wherever they are', async () => {
  const link = `https://lab.example/?PROLIFIC_PID=${pid(1)}&SESSION_ID=abc123def#token=${'0f'.repeat(32)}`;
  const row = {
    who: pid(1),
    link,
    encoded: encodeURIComponent(`?p=${pid(1)}`),
    survey: { [pid(1)]: [pid(1).toUpperCase()] },
    file: `sub_${pid(1)}.csv`,
    stimulus: `<p>Your code is ${CODE}.</p><img src="dots@2x.png">`,
  };
  const recruiter = { kind: 'prolific', finishedCode: CODE };
  const id = await externalStudy(
    server,
    'own',
    [row],
    { recruiter },
    { PROLIFIC_PID: pid(1), SESSION_ID: 'abc123def' },
  );
  expect(rowsOf((await download(server, 'own')).files, 'trials')[0]).toMatchObject({
    who: id,
    link: `https://lab.example/?PROLIFIC_PID=${id}&SESSION_ID=[removed]#token=[removed]`,
    encoded: `%3Fp%3D${id}`,
    survey: `{"${id}":["${id}"]}`,
    file: `sub_${id}.csv`,
    stimulus: '<p>Your code is [removed].</p><img src="dots@2x.png">',
  });
  expect(await server.console('GET', '/studies/own/files/trials.csv')).not.toContain(pid(1));
});

test('a short SONA code is replaced, a response time that equals it is not, and the token never leaves', async () => {
  const recruiter = { kind: 'sona', site: 'http://127.0.0.1:1', experimentId: '9', creditToken: 'a1b2c3d4e5f6' };
  await server.console('POST', '/studies', {
    slug: 'sona',
    experiment: 'jspsych',
    settings: { recruiter },
    status: 'draft',
  });
  const page = '<a href="webstudy_credit.aspx?credit_token=a1b2c3d4e5f6">Grüße</a>';
  await server.console('PUT', '/studies/sona/hosted-files', zipSync({ 'index.html': strToU8(page) }));
  await server.console('PUT', '/studies/sona/status', { status: 'open' });
  const visitor = new Visitor(server, 'sona', { survey_code: '512' });
  const { id } = (await visitor.start()).body;
  await visitor.send(0, {
    data: { n: 512, rt: 512, trial_id: 512, subject: '512', url: '/?survey_code=512', width: '512 px' },
  });
  await visitor.send(1, { data: { n: 512, rt: 640 } });

  const { files } = await download(server, 'sona');
  expect(rowsOf(files, 'trials')[0]).toMatchObject({
    n: id,
    rt: '512',
    trial_id: '512',
    subject: id,
    url: `/?survey_code=${id}`,
    width: '512 px',
  });
  expect(Buffer.from(files['materials/experiment/index.html'], 'latin1').toString()).toBe(
    page.replace(recruiter.creditToken, '[removed]'),
  );
  expect(Object.values((await download(server, 'sona', '?identifiers=true')).files).join()).not.toContain('a1b2c3');
});

test('a browser is cut down to its system and main version', async () => {
  await server.createStudy('browsers', 'jspsych', { options: { url: 'http://127.0.0.1:1/' } });
  for (const userAgent of [
    'Mozilla/5.0 (Linux; Android 13; SM-S901B) AppleWebKit/537.36 (KHTML, like Gecko) Chrome/112.0.5615.135 Mobile Safari/537.36',
    'Mozilla/5.0 (Windows NT 10.0; Win64; x64) AppleWebKit/537.36 Chrome/120.0.0.0 Safari/537.36 Edg/120.0.2210.91',
  ]) {
    const visitor = new Visitor(server, 'browsers');
    const body = {
      query: {},
      device: { ...DEVICE, userAgent },
      consentVersion: (await visitor.page()).consent.version,
    };
    await server.request('POST', '/api/studies/browsers/runs', { token: visitor.token, body });
  }
  const runs = rowsOf((await download(server, 'browsers')).files, 'runs');
  expect(runs.map(({ browser }) => browser)).toEqual(['Android Chrome/112', 'Windows Edg/120']);
});
