import { existsSync, mkdirSync, readdirSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { creatingDatabase } from '../../server/store/create.ts';
import { openStore, sqlitePath } from '../../server/store/open.ts';
import { pragnanz, scratchFolder } from '../support/command.ts';
import { startServer } from '../support/lab.ts';
import { Visitor } from '../support/visitor.ts';

function inNewFolder() {
  const folder = join(scratchFolder(), 'data');
  const run = (line: string) => pragnanz(...line.split(' '), '--data', folder);
  return { folder, run, json: async (line: string) => JSON.parse((await run(`${line} --json`)).stdout) };
}

test('npm start serves three studies on loopback, prints their links, and keeps its data private', async () => {
  const [, ...args] = JSON.parse(readFileSync('package.json', 'utf8')).scripts.start.split(' ').slice(2);
  const { folder } = inNewFolder();
  const server = await startServer({ folder }, args);
  for (const slug of ['lattice', 'contour', 'parts']) {
    const [, preview] = new RegExp(`${server.url}/s/${slug}\\?preview=(\\w+)`).exec(server.stdout) ?? [];
    expect(await new Visitor(server, slug, { preview }).page()).toMatchObject({ preview: true, task: { minutes: 2 } });
    expect((await new Visitor(server, slug).page()).task.minutes).toBeLessThanOrEqual(15);
  }
  expect(server.stderr).toContain('"host":"127.0.0.1"');
  expect([folder, sqlitePath(folder)].map((path) => statSync(path).mode & 0o077)).toEqual([0, 0]);

  const { secret } = server;
  await server.stop();
  await server.launch();
  expect([server.secret, (await server.console('GET', '/studies')).length]).toEqual([secret, 3]);
  const renewed = await startServer({ folder }, ['--new-secret']);
  expect((await renewed.request('GET', '/api/console/studies', { token: secret })).status).toBe(401);
});

test('commands act at once on a running server’s studies', async () => {
  const { folder, run, json } = inNewFolder();
  const server = await startServer({ folder });
  await run('study create contour --slug dots --set options.variedTurns=1 target=5 recruiter.completionCode=0042');
  expect((await new Visitor(server, 'dots').complete()).exit.code).toBe('0042');
  await run('study pause dots');
  expect((await new Visitor(server, 'dots').page()).availability).toBe('paused');
  expect(await json('study list')).toMatchObject([{ slug: 'dots', target: 5, counts: { person: { finished: 1 } } }]);
});

test('the same seed simulates the same answers, and they stay apart from people’s', async () => {
  const { run, json } = inNewFolder();
  await run('study create lattice --slug grid');
  const likelihoodAfter = async (seed: number) => {
    await run(`simulate grid --participants 3 --seed ${seed} --replace`);
    const fit = await json('fit grid --simulated');
    expect(fit).toMatchObject({ simulated: true, participants: 3 });
    return fit.logistic.logLikelihood;
  };
  const [first, again, other] = [await likelihoodAfter(1), await likelihoodAfter(1), await likelihoodAfter(2)];
  expect(again).toBeCloseTo(first, 8);
  expect(other).not.toBeCloseTo(first, 2);
  expect((await json('fit grid')).trials).toBe(0);
  expect((await run('fit grid')).stderr).toMatch(/--simulated/);
});

test('a refused command keeps a new database that somebody else has opened, and a folder that was there', async () => {
  const location = { folder: scratchFolder() };
  const refuse = () => Promise.reject(new Error('refused'));
  await expect(creatingDatabase(location, refuse)).rejects.toThrow('refused');
  expect(readdirSync(location.folder)).toEqual([]);

  const opening = creatingDatabase(location, () => startServer(location).then(refuse));
  await expect(opening).rejects.toThrow('refused');
  await (await openStore(location)).close();
});

test('a broken task of the lab’s own does not stand in the way of a backup', async () => {
  const { folder, run } = inNewFolder();
  await run('study create lattice --slug grid');
  mkdirSync(join(folder, 'tasks'));
  writeFileSync(join(folder, 'tasks', 'broken.mjs'), 'export default {');
  expect((await run('simulate grid --participants 1')).stderr).toMatch(/does not load/);
  expect(await run('backup')).toMatchObject({ status: 0, stderr: '' });
});

test.each([
  ['study list', /no studies in .*--data/],
  ['study create nope --slug a', /no experiment named "nope".*lattice/],
  ['study create contour --slug A/b', /slug: Use up to 64/],
  ['study create contour --slug a --set options.spacng=1', /spacng/],
  ['study create contour --slug a --from absent.json', /absent.json: no such file/],
  ['simulate a --participants many', /must be a number/],
  ['serve --hosted-url https://a.example', /needs a --public-url/],
  ['serve --prot 1', /unknown option.*--port/],
])('%s gets one line that names the cause, and leaves no folder', async (line, cause) => {
  const { folder, run } = inNewFolder();
  const { status, stdout, stderr } = await run(line);
  expect(existsSync(folder)).toBe(false);
  expect([status, stdout, stderr.split('\n')]).toEqual([1, '', [expect.stringMatching(cause), '']]);
});
