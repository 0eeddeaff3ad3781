import { join } from 'node:path';
import { strToU8, zipSync } from 'fflate';
import { beforeAll, expect, test } from 'vitest';
import { pragnanz, scratchFolder } from '../support/command.ts';
import { dataArguments, locationOf, query, SHORT, startServer } from '../support/lab.ts';
import type { TestServer } from '../support/server.ts';
import { Visitor } from '../support/visitor.ts';

let server: TestServer;
beforeAll(async () => {
  server = await startServer();
});

const asResearcher = (method: string, path: string, body?: unknown) =>
  server.request(method, `/api/console${path}`, { token: server.secret, body });

test('each fault in the settings is named by its path', async () => {
  const faults = async (settings: object) =>
    (await asResearcher('POST', '/drafts', { experiment: 'contour', settings })).body.error.fields.map(
      ({ path }) => path,
    );
  expect(await faults({ target: 0, calibration: { mode: 'lab' } })).toEqual(['target', 'calibration.mode']);
  expect(await faults({ options: { spacing: -1 }, wording: { nope: 'x' } })).toEqual(
    expect.arrayContaining(['options.spacing', 'wording.nope']),
  );
  expect(await faults({ conditions: [{ name: 'a', options: { variedTurns: 9 } }] })).toContain(
    'conditions.0.options.variedTurns',
  );
});

test('a slug is taken once', async () => {
  const body = { slug: 'taken', experiment: 'contour' };
  const replies = await Promise.all([asResearcher('POST', '/studies', body), asResearcher('POST', '/studies', body)]);
  expect(replies.map(({ status }) => status).sort()).toEqual([201, 409]);
});

test('the design can change until a person starts, and the rest at any time', async () => {
  const { settings } = await server.createStudy('frozen', 'contour', { options: SHORT });
  await server.console('POST', '/studies/frozen/simulations', { participants: 2 });
  const longer = { ...settings, options: { ...settings.options, variedTurns: 2 } };
  expect(await server.console('PUT', '/studies/frozen/settings', longer)).toMatchObject({
    design: { trials: 9 },
    counts: { simulated: { started: 0 } },
  });

  await new Visitor(server, 'frozen').start();
  const refused = await asResearcher('PUT', '/studies/frozen/settings', { ...settings, exclusions: { minRtMs: 0 } });
  expect(refused.body.error).toMatchObject({ code: 'frozen', message: expect.stringMatching(/options, exclusions/) });
  expect((await asResearcher('DELETE', '/studies/frozen')).body.error.code).toBe('frozen');
  expect(await server.console('PUT', '/studies/frozen/settings', { ...longer, target: 50 })).toMatchObject({
    target: 50,
    frozen: true,
  });
});

test('another lab gets the same stimuli from a study file, without the first lab’s codes', async () => {
  const settings = { seed: 7, contact: 'first@lab.example', recruiter: { kind: 'prolific', finishedCode: 'MINE' } };
  await server.createStudy('original', 'parts', settings);
  const { bytes } = await asResearcher('GET', '/studies/original/files/study.json');
  expect(String(bytes)).not.toMatch(/MINE|first@/);

  const other = await startServer();
  const loaded = await other.console('POST', '/study-files', Buffer.concat([Buffer.from('\ufeff'), bytes]));
  await other.createStudy('original', loaded.experiment, loaded.settings);
  const stimuli = `select stimulus from stimuli join studies on id = "studyId" where slug = 'original' order by position`;
  expect((await query(other, stimuli)).length).toBeGreaterThanOrEqual(600);
  expect(await query(other, stimuli)).toEqual(await query(server, stimuli));
});

test('the command sets a recruiter on a new study and on a replication', async () => {
  const folder = scratchFolder();
  const file = join(folder, 'study.json');
  async function recruiterOf(...args: string[]) {
    const { stdout, stderr } = await pragnanz('study', 'create', 'contour', '--data', folder, '--json', ...args);
    return stdout ? JSON.parse(stdout).settings.recruiter : stderr;
  }
  expect(await recruiterOf('--slug', 'first', '--set', 'recruiter.completionCode=007')).toEqual({
    kind: 'link',
    completionCode: '007',
  });
  await pragnanz('study', 'save', 'first', '--out', file, '--data', folder);
  expect(
    await recruiterOf(
      '--slug',
      'second',
      '--from',
      file,
      '--set',
      'recruiter.finishedCode=OK',
      'recruiter.kind=prolific',
    ),
  ).toMatchObject({ kind: 'prolific', finishedCode: 'OK' });
});

test.each(['/s/nothing', '/s/Taken', '/s/taken.', '/s/a%00'])('the mistyped link %s gets a page', async (path) => {
  expect(await server.request('GET', path)).toMatchObject({
    status: 404,
    body: expect.stringContaining('<h1>This link does not work'),
  });
});

test('an uploaded experiment is served from another origin, which alone may call a run’s routes', async () => {
  await expect(server.createStudy('hosted', 'jspsych')).rejects.toThrow(/upload its folder/);
  await server.console('POST', '/studies', { slug: 'hosted', experiment: 'jspsych' });
  const files = {
    'task/index.html': '<p>task',
    'task/js/a b.js': '0123456789',
    'task/.env': 'KEY=1',
    '__MACOSX/x': '',
  };
  const zip = zipSync(Object.fromEntries(Object.entries(files).map(([path, text]) => [path, strToU8(text)])));
  expect((await server.console('PUT', '/studies/hosted/hosted-files', zip)).hostedFiles).toEqual([
    'index.html',
    'js/a b.js',
  ]);
  expect((await asResearcher('PUT', '/studies/hosted/hosted-files', strToU8('no zip'))).status).toBe(400);
  const longName = zipSync({ 'index.html': strToU8(''), ['n'.repeat(3000)]: strToU8('') });
  expect((await asResearcher('PUT', '/studies/hosted/hosted-files', longName)).status).toBe(413);

  const { paths } = await server.console('PUT', '/studies/hosted/status', { status: 'open' });
  const previewer = new Visitor(server, 'hosted', { preview: paths.preview.split('=')[1] });
  const url = new URL((await previewer.start()).body.externalUrl);
  expect(url.origin).not.toBe(server.url);
  expect(await (await fetch(url)).text()).toBe('<p>task');
  expect(await (await fetch(new URL('js/a b.js', url), { headers: { Range: 'bytes=2-4' } })).text()).toBe('234');
  expect((await fetch(new URL('/api/console/studies', url))).status).toBe(404);
  expect((await server.request('GET', url.pathname)).status).toBe(404);
  await server.console('PUT', '/studies/hosted/hosted-files', zipSync({ 'index.html': strToU8('<p>newer') }));
  expect(await (await fetch(url)).text()).toBe('<p>newer');

  await server.createStudy('elsewhere', 'jspsych', { options: { url: 'https://lab.example/task/' } });
  const allowed = async (path: string, origin: string) => {
    const headers = { Origin: origin, 'Access-Control-Request-Method': 'PUT' };
    return (
      (await fetch(server.url + path, { method: 'OPTIONS', headers })).headers.get('access-control-allow-origin') ===
      origin
    );
  };
  expect(await allowed('/api/run/trials/0', url.origin)).toBe(true);
  expect(await allowed('/api/run/trials/0', 'https://lab.example')).toBe(true);
  expect(await allowed('/api/run/trials/0', 'https://other.example')).toBe(false);
  expect(await allowed('/api/console/studies', url.origin)).toBe(false);
});

test('runs are listed newest first, by status and by any part of an ID', async () => {
  await server.createStudy('listed', 'contour', { options: SHORT, recruiter: { kind: 'prolific' } });
  const visitors = ['a_B-1', 'aXb-2', 'other-3'].map((id) => new Visitor(server, 'listed', { PROLIFIC_PID: id }));
  for (const visitor of visitors) await visitor.start();
  await visitors[1].complete();
  const found = async (filter: string) => {
    const { total, runs } = await server.console('GET', `/studies/listed/runs?${filter}`);
    return [total, ...runs.map(({ recruiterId }) => recruiterId)];
  };
  expect(await found('offset=1&limit=1')).toEqual([3, 'aXb-2']);
  expect(await found('status=active')).toEqual([2, 'other-3', 'a_B-1']);
  expect(await found('search=A_b')).toEqual([1, 'a_B-1']);
  expect(await found('search=%25')).toEqual([0]);
  expect((await asResearcher('GET', '/studies/listed/runs?search=%00')).status).toBe(400);
});

test('an image is segmented once, for the study and its predictors', async () => {
  const settings = { options: { generatedScenes: 1, pairsPerImage: 4, practiceTrials: 0, catchTrials: 0 } };
  await server.createStudy('scenes', 'scenes', settings);
  expect(await query(server, 'select "cacheKey" from segmentations')).toHaveLength(1);
  // Without the pixels, only the stored segmentation can give another process the predictors.
  await query(server, 'delete from images');
  const simulated = await pragnanz('simulate', 'scenes', '--participants', '1', ...dataArguments(locationOf(server)));
  expect(simulated.status).toBe(0);
  const chosen = await query(
    server,
    `select stimulus from stimuli join studies on id = "studyId" where slug = 'scenes'`,
  );
  const predictors = await query(server, 'select "values" from predictors');
  expect(predictors.map(({ values }) => JSON.parse(values as string).log_posterior_ratio)).toEqual(
    expect.arrayContaining(chosen.map(({ stimulus }) => JSON.parse(stimulus as string).geometry.chosenAt)),
  );
});

test('a ticket opens one download, and nothing else', async () => {
  const { url } = await server.console('POST', '/tickets', { path: '/api/console/studies/taken/files/study.json' });
  expect((await server.request('GET', url)).headers.get('content-disposition')).toMatch(/attachment/);
  const ticket = url.slice(url.indexOf('?'));
  expect((await server.request('GET', `/api/console/studies${ticket}`)).status).toBe(401);
  expect((await server.request('GET', url.replace(/ticket=\d/, 'ticket=9'))).status).toBe(401);
});
