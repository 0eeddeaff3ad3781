import { existsSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { beforeAll, describe, expect, test } from 'vitest';
import { type Sink, saveExport } from '../../../analysis/archive/index.ts';
import { pragnanz, scratchFolder } from '../../support/command.ts';
import { dataArguments, locationOf, query, SHORT, startServer } from '../../support/lab.ts';
import type { TestServer } from '../../support/server.ts';
import { Visitor } from '../../support/visitor.ts';
import {
  AWKWARD,
  bytesOf,
  download,
  externalStudy,
  type Files,
  gridOf,
  pathOf,
  peopleStudy,
  readFolder,
  rowsOf,
  unzipped,
  utf8,
} from './support.ts';

let server: TestServer;
const exports: Record<string, Files> = {};
const command = (...args: string[]) => pragnanz(...args, ...dataArguments(locationOf(server)));

beforeAll(async () => {
  server = await startServer();
  await peopleStudy(server, 'two-sites_1');
  await server.console('POST', '/studies/two-sites_1/simulations', { participants: 3, seed: 1 });
  await externalStudy(server, 'own', [
    { rt: 512.5, response: '1', condition: 'easy', '=cmd': '@SUM(A1)', RT: null },
    { response: { Q0: [1, 'x'] }, row_id: 7, '': true, text: AWKWARD, negative: -1 },
  ]);
  await server.createStudy('empty', 'contour', { options: SHORT });
  exports.people = (await download(server, 'two-sites_1')).files;
  exports.identified = (await download(server, 'two-sites_1', '?identifiers=true')).files;
  exports.simulated = (await download(server, 'two-sites_1', '?kind=simulated')).files;
  exports.external = (await download(server, 'own')).files;
  exports.empty = (await download(server, 'empty')).files;
});

describe.each(['people', 'identified', 'simulated', 'external', 'empty'])('Psych-DS: %s', (name) => {
  const tables = () => Object.entries(exports[name]).filter(([path]) => path.startsWith('data/'));
  const description = () => JSON.parse(utf8(exports[name]['dataset_description.json']));

  test('the description is a schema.org dataset', () => {
    expect(description()).toMatchObject({
      '@context': 'https://schema.org/',
      '@type': 'Dataset',
      name: expect.stringMatching(/\w/),
      description: expect.stringMatching(/\w/),
    });
  });

  test('variableMeasured has every column once, and nothing else', () => {
    const columns = new Set(tables().flatMap(([, text]) => gridOf(utf8(text))[0]));
    const variables = description().variableMeasured;
    expect(variables.map(({ name }: { name: string }) => name).sort()).toEqual([...columns].sort());
    for (const variable of variables) expect(variable.description).toMatch(/\w/);
  });

  test('files are named by official keywords', () => {
    expect(tables().length).toBeGreaterThan(0);
    for (const [path] of tables()) {
      expect(path).toMatch(/^data\/([a-z]+-[a-zA-Z0-9]+)(_[a-z]+-[a-zA-Z0-9]+)*_data\.csv$/);
      for (const keyword of path.match(/[a-z]+(?=-)/g) ?? [])
        expect(['study', 'subject', 'description']).toContain(keyword);
    }
  });

  test('tables are UTF-8 without a mark, with unique headers, equal rows and unique row IDs', () => {
    for (const [, bytes] of tables()) {
      const text = new TextDecoder('utf-8', { fatal: true, ignoreBOM: true }).decode(bytesOf(bytes));
      expect(text[0]).not.toBe('\uFEFF');
      const [header, ...rows] = gridOf(text);
      expect(new Set(header).size).toBe(header.length);
      expect(header).not.toContain('');
      for (const row of rows) expect(row).toHaveLength(header.length);
      if (header.includes('row_id'))
        expect(new Set(rows.map((row) => row[header.indexOf('row_id')])).size).toBe(rows.length);
    }
  });
});

describe('the tables', () => {
  test('each trial is as it was stored', async () => {
    const [{ run: first }] = await server.storedRuns('two-sites_1');
    const rows = rowsOf(exports.people, 'trials').filter(({ run }) => run === first.id);
    expect(rows).toHaveLength(first.savedTrials);
    expect(rows[1]).toMatchObject({
      kind: 'person',
      condition: 'near',
      trial: '1',
      choice: '1',
      rt_ms: '612.3000000119209',
    });
    for (const { choices, choice, answer, outcome } of rows) {
      expect(answer).toBe(JSON.parse(choices)[choice]);
      expect(outcome).toBe(answer === 'two' ? '1' : '0');
    }
  });

  test('the rules that exclude a trial are named, and the fitted rows give the study’s own fit', async () => {
    const rows = rowsOf(exports.people, 'trials');
    const left = rows.filter(({ fitted }) => fitted === '0');
    expect(left.map(({ trial, excluded_by }) => `${trial} ${excluded_by}`)).toEqual(['0 too-fast', '1 lost-focus']);

    const table = join(scratchFolder(), 'trials.csv');
    writeFileSync(table, await server.console('GET', '/studies/two-sites_1/files/trials.csv'));
    expect(readFileSync(table, 'latin1')).toBe(exports.people[pathOf(exports.people, 'trials')]);
    const columns = '--predictor log_posterior_ratio --response outcome --participant run --where fitted=1';
    const ofTable = JSON.parse((await pragnanz('fit', table, ...columns.split(' '), '--json')).stdout);
    const ofStudy = await server.console('GET', '/studies/two-sites_1/fit');
    expect(JSON.parse(utf8(exports.people['results/fit.json']))).toEqual(ofStudy);
    expect(ofTable.trials).toBe(ofStudy.trials);
    expect(ofTable.headline.estimate.slope).toBeCloseTo(ofStudy.headline.estimate.slope, 8);
    expect(ofTable.headline.se.slope).toBeCloseTo(ofStudy.headline.se.slope, 8);
  });

  test('runs with no trials are listed, so that console and export agree', async () => {
    const runs = rowsOf(exports.people, 'runs');
    expect(runs.map(({ run }) => run)).toEqual((await server.storedRuns('two-sites_1')).map(({ run }) => run.id));
    expect(runs.map(({ status, trials }) => `${status} ${trials}`)).toEqual([
      'finished 6',
      'finished 6',
      'unfinished 2',
      'unfinished 0',
      'withdrawn 0',
    ]);
    const unanswered = rowsOf(exports.people, 'unanswered');
    expect(unanswered.map(({ trial }) => trial).join('')).toBe('1345012345');
  });

  test('commas, quotes, newlines and other scripts parse back unchanged, and formulas are escaped', () => {
    expect(rowsOf(exports.people, 'runs')[0]).toMatchObject({ demographic_remark: AWKWARD, demographic_sum: "'=1+1" });
    expect(exports.people['codebook.md']).toContain('Anything \\<b\\>else\\</b\\>?');
  });

  test('an external experiment has a column for each key, beside ours', () => {
    expect(rowsOf(exports.external, 'trials')).toMatchObject([
      { row_id: '1', condition: 'all', rt: '512.5', data_RT: '', data_condition: 'easy', "'=cmd": "'@SUM(A1)" },
      { rt: '', response: '{"Q0":[1,"x"]}', data_row_id: '7', data_: 'true', text: AWKWARD, negative: '-1' },
    ]);
  });

  test('simulated data says so in every file, and is never pooled with people’s', () => {
    for (const [path, text] of Object.entries(exports.simulated)) {
      expect(path.startsWith('data/') ? path : text, path).toMatch(/SIMULATED|"kind": ?"simulated"|"simulated": true/);
    }
    expect(new Set(rowsOf(exports.simulated, 'trials').map(({ kind }) => kind))).toEqual(new Set(['simulated']));
    expect(rowsOf(exports.simulated, 'runs')).toHaveLength(3);
    expect(Object.values(exports.people).join()).not.toContain('SIMULATED');
  });
});

describe('writing', () => {
  test('the command writes the same files as the download, as a folder or a zip', async () => {
    const folder = scratchFolder();
    const zip = join(scratchFolder(), 'new', 'out.zip');
    const { stdout } = await command('export', 'two-sites_1', '--out', folder, '--json');
    expect(JSON.parse(stdout)).toMatchObject({ kind: 'person', runs: 5, trials: 14 });
    expect(readFolder(folder)).toEqual(exports.people);
    await command('export', 'two-sites_1', '--simulated', '--out', zip);
    expect(unzipped(readFileSync(zip))).toEqual(exports.simulated);
  });

  test.each(['taken', 'taken/file.zip'])('it never overwrites %s', async (name) => {
    const folder = scratchFolder();
    mkdirSync(join(folder, 'taken'));
    writeFileSync(join(folder, 'taken/file.zip'), 'mine');
    const { status, stderr } = await command('export', 'own', '--out', join(folder, name));
    expect([status, stderr]).toEqual([1, expect.stringMatching(/^error: .* already exists.*\n$/)]);
    expect(readFolder(folder)).toEqual({ 'taken/file.zip': 'mine' });
  });

  test.each(['out', 'out.zip'])('%s is not there until it is whole, and a failure leaves nothing', async (name) => {
    const folder = scratchFolder();
    const fill = async (sink: Sink) => {
      await sink('a.txt', [Buffer.alloc(100_000)]);
      expect(existsSync(join(folder, name))).toBe(false);
      throw new Error('The database went away.');
    };
    await expect(saveExport(join(folder, name), fill)).rejects.toThrow('went away');
    expect(readdirSync(folder)).toEqual([]);
  });

  test('a download that fails midway is an error, never a short file', async () => {
    await externalStudy(server, 'broken', [{ a: 1 }]);
    await query(server, `insert into events values ((select max(id) from runs), 'x', 0, 'focus', 0, 0, 'not JSON')`);
    await query(server, 'update runs set "savedEvents" = 1 where id = (select max(id) from runs)');
    const reply = await server.request('GET', '/api/console/studies/broken/files/export.zip', { token: server.secret });
    expect([reply.status, reply.body.error.code]).toEqual([503, 'unavailable']);
  });

  test('saves go on during an export, which holds one moment of the study', async () => {
    await server.createStudy('busy', 'contour', { options: { ...SHORT, trialsPerLevel: 10 } });
    let exporting = true;
    let completed = 0;
    await new Visitor(server, 'busy').complete();
    const exported = download(server, 'busy').finally(() => {
      exporting = false;
    });
    for (; exporting; completed++) expect((await new Visitor(server, 'busy').complete()).status).toBe('finished');
    const { files } = await exported;
    const listed = rowsOf(files, 'runs').reduce((total, { trials }) => total + Number(trials), 0);
    expect(rowsOf(files, 'trials')).toHaveLength(listed);
    expect(JSON.parse(utf8(files['results/fit.json'])).trials).toBe(listed);
    expect(await server.storedRuns('busy')).toHaveLength(completed + 1);
  });
});
