import { once } from 'node:events';
import { writeFileSync } from 'node:fs';
import { request } from 'node:http';
import { join } from 'node:path';
import fc from 'fast-check';
import { strToU8, zipSync } from 'fflate';
import { beforeAll, expect, test } from 'vitest';
import { experiments } from '../../../experiments/list.ts';
import { LIMITS } from '../../../server/limits.ts';
import { deal } from '../../../server/runs/deal.ts';
import { simulate } from '../../../server/runs/simulate.ts';
import { createStudy } from '../../../server/studies/save.ts';
import { pragnanz, scratchFolder } from '../../support/command.ts';
import { dataArguments, locationOf, SHORT, startServer } from '../../support/lab.ts';
import type { TestServer } from '../../support/server.ts';
import { Visitor } from '../../support/visitor.ts';
import { AWKWARD, download, exported, newWorkspace, peopleStudy, pid, restore, writeFolder } from './support.ts';

let here: TestServer;
let there: TestServer;
beforeAll(async () => {
  [here, there] = await Promise.all([startServer(), startServer()]);
  await peopleStudy(here, 'people');
});

const FEWER: Record<string, object> = {
  contour: { variedTurns: 2 },
  parts: { shapesPerLevel: 1 },
  clusters: { patternsPerLevel: 2 },
  scenes: { generatedScenes: 1 },
};

test.each(experiments.map(({ name }) => name))(
  'a simulated %s study exports the same bytes, fit included, after an import elsewhere',
  async (experiment) => {
    const [first, second] = [await newWorkspace(), await newWorkspace()];
    await createStudy(first, { slug: 'a', experiment, settings: { options: FEWER[experiment] }, status: 'open' });
    await simulate(first, 'a', { participants: 3, seed: 1 });
    const files = await exported(first, 'a', 'simulated');
    expect(await restore(second, writeFolder(files))).toMatchObject({ kind: 'simulated', runs: 3, notes: [] });
    expect(await exported(second, 'a', 'simulated')).toEqual(files);
    const study = await second.store.read.study('a');
    expect(study).toMatchObject({ status: 'closed', design: (await first.store.read.study('a')).design });
    expect(await second.store.read.runs(study.id, 'person')).toEqual([]);
  },
);

test('people’s runs come back through the command, closed, with the same fit and the same export', async () => {
  const zip = join(scratchFolder(), 'people.zip');
  const original = await download(here, 'people');
  writeFileSync(zip, original.zip);
  const { stdout } = await pragnanz('import', zip, ...dataArguments(locationOf(there)));
  expect(stdout).toContain('Imported "people", closed to participants: 5 runs with 14 trials.');

  const fitOf = (server: TestServer) => pragnanz('fit', 'people', '--json', ...dataArguments(locationOf(server)));
  expect((await fitOf(there)).stdout).toBe((await fitOf(here)).stdout);
  expect((await download(there, 'people')).files).toEqual(original.files);
  expect((await there.storedRuns('people'))[0].run.demographics).toEqual({ remark: AWKWARD, sum: '=1+1' });
  expect((await new Visitor(there, 'people', { PROLIFIC_PID: pid(9) }).start()).body.error.code).toBe('closed');
});

test('with identifiers, an upload restores every run as it was stored', async () => {
  const { zip } = await download(here, 'people', '?identifiers=true');
  expect(await there.console('POST', '/imports?slug=moved', zip)).toMatchObject({ slug: 'moved', runs: 5, trials: 14 });
  const [moved, original] = [await there.storedRuns('moved'), await here.storedRuns('people')];
  expect(moved[0]).toEqual(original[0]);
  expect(moved[2].trials).toEqual(original[2].trials);

  const again = await there.request('POST', '/api/console/imports?slug=moved', { token: there.secret, body: zip });
  expect([again.status, again.body.error.fields[0].path]).toEqual([409, 'slug']);
  expect((await there.request('POST', '/api/console/imports?slug=other', { body: zip })).status).toBe(401);
});

test.each([
  ['nothing', new Uint8Array(), /Send the export’s zip/],
  ['text', strToU8('run,trial\n'), /not a zip file/],
  ['another zip', zipSync({ 'a.txt': strToU8('a') }), /has no pragnanz.json/],
])('an upload of %s is refused', async (_, body, message) => {
  const reply = await there.request('POST', '/api/console/imports', { token: there.secret, body });
  expect([reply.status, reply.body.error.message]).toEqual([400, expect.stringMatching(message)]);
});

test('an upload over the limit is refused before it is read', async () => {
  const headers = { Authorization: `Bearer ${there.secret}`, 'Content-Length': LIMITS.importBytes + 1 };
  const upload = request(`${there.url}/api/console/imports`, { method: 'POST', headers });
  upload.write('PK');
  const [reply] = await once(upload, 'response');
  upload.destroy();
  expect(reply.statusCode).toBe(413);
});

test('previews stay previews', async () => {
  const { paths } = await here.createStudy('tried', 'contour', { options: SHORT });
  await new Visitor(here, 'tried', { preview: paths.preview.split('=')[1] }).complete();
  const { zip, files } = await download(here, 'tried', '?kind=preview');
  expect(await there.console('POST', '/imports', zip)).toMatchObject({ kind: 'preview', runs: 1 });
  expect((await download(there, 'tried', '?kind=preview')).files).toEqual(files);
  expect(await there.storedRuns('tried')).toEqual([]);
});

test('any rows of an external experiment come back with their types, and so do its files', async () => {
  const [first, second] = [await newWorkspace(), await newWorkspace()];
  const tricky = ['', ' ', '1', 'true', 'null', 'NA', '=a', "'=a", "'", '\r', 'a\r\nb', '\ud800', '\0', '\uFEFF'];
  const names = ['run', 'Run', 'data_run', 'row_id', 'value_types', '__proto__', 'constructor'];
  const text = fc.oneof(fc.constantFrom(...tricky), fc.string({ unit: 'binary', maxLength: 5 }));
  const row = fc.array(
    fc.tuple(fc.oneof(fc.constantFrom(...names), text), fc.oneof(text, fc.jsonValue({ maxDepth: 2 }))),
  );
  const wide = Array.from({ length: 1200 }, (_, i): [string, number] => [`k${i}`, i]);
  const hostedFiles = ['index.html', 'img/ä b.png'].map((path) => ({ path, bytes: Buffer.from([0, 255, 13, 10]) }));
  let count = 0;

  await fc.assert(
    fc.asyncProperty(fc.array(row, { maxLength: 5 }), async (rows) => {
      const slug = `s${count++}`;
      const study = await createStudy(first, {
        slug,
        experiment: 'jspsych',
        settings: {},
        status: 'open',
        hostedFiles,
      });
      const { run } = deal(study, null, [], { kind: 'person', place: 0, seed: 1 });
      const trials = rows.map((entries, index) => ({
        index,
        receivedAt: run.startedAt,
        data: Object.fromEntries(entries),
      }));
      await first.store.runs.add(study, [{ run, plan: [], trials, events: [] }]);
      const files = await exported(first, slug, 'person', true);

      await restore(second, writeFolder(files));
      const [before, after] = await Promise.all(
        [first, second].map(async ({ store: { read, contents } }) =>
          contents.trials(await read.run(await read.study(slug), run.id)),
        ),
      );
      expect(after).toEqual(before);
      expect(await exported(second, slug, 'person', true)).toEqual(files);
      expect(files['materials/experiment/img/ä b.png']).toBe('\0\xff\r\n');
    }),
    { numRuns: 60, examples: [[[wide, [['k1100', 'x']]]]] },
  );
});
