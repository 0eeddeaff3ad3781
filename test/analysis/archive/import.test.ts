import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { zipSync } from 'fflate';
import Papa from 'papaparse';
import { beforeAll, describe, expect, test } from 'vitest';
import { createStudy } from '../../../server/studies/save.ts';
import type { Workspace } from '../../../server/workspace.ts';
import { pragnanz, scratchFolder } from '../../support/command.ts';
import { startServer } from '../../support/lab.ts';
import {
  bytesOf,
  download,
  exported,
  type Files,
  gridOf,
  newWorkspace,
  pathOf,
  peopleStudy,
  restore,
  writeFolder,
} from './support.ts';

let original: Files;
let lab: Workspace;
beforeAll(async () => {
  const server = await startServer();
  await peopleStudy(server, 'people');
  original = (await download(server, 'people')).files;
  lab = await newWorkspace();
});

type Change = (text: string) => string;

const changed = (name: string, change: Change): Files => {
  const path = pathOf(original, name) ?? name;
  return { ...original, [path]: change(original[path]) };
};

const onGrid =
  (change: (grid: string[][]) => string[][], config: Papa.UnparseConfig = {}): Change =>
  (text) =>
    Papa.unparse(change(gridOf(text)), config);

const onCells = (change: (cell: string) => string, config?: Papa.UnparseConfig) =>
  onGrid((grid) => grid.map((row) => row.map(change)), config);

const set = (row: number, column: string, value: string) =>
  onGrid((grid) => grid.with(row, grid[row].with(grid[0].indexOf(column), value)));

function zipOf(files: Files, folder = '') {
  const path = join(scratchFolder(), 'export.zip');
  const zip = zipSync(Object.fromEntries(Object.entries(files).map(([name, text]) => [folder + name, bytesOf(text)])));
  writeFileSync(path, zip);
  return { path, zip };
}

describe('an export as people save it', () => {
  let count = 0;
  async function expectSameFit(path: string) {
    const { slug, notes } = await restore(lab, path, `copy${count++}`);
    const fitOf = (files: Files) => ({ ...JSON.parse(files['results/fit.json']), source: null });
    expect(fitOf(await exported(lab, slug))).toEqual(fitOf(original));
    return notes;
  }

  const decimal = /^-?\d+\.\d+$/;
  test.each<[string, Change]>([
    ['a byte-order mark and Windows line ends', (text) => `\xef\xbb\xbf${text.replaceAll('\n', '\r\n')}`],
    [
      'semicolons and decimal commas',
      onCells((cell) => (decimal.test(cell) ? cell.replace('.', ',') : cell), { delimiter: ';' }),
    ],
    [
      'tabs and fewer digits',
      onCells((cell) => (decimal.test(cell) ? Number(cell).toPrecision(9) : cell), { delimiter: '\t' }),
    ],
    [
      'R’s quotes, row names and NA',
      onGrid((grid) => grid.map((row, i) => [i ? `${i}` : '', ...row.map((cell) => cell || 'NA')]), { quotes: true }),
    ],
    [
      'a title, blank rows and capitals',
      onGrid(([header, ...rows]) => [
        ['My data'],
        [''],
        header.map((name) => name.toUpperCase()),
        ...rows,
        header.map(() => ''),
      ]),
    ],
    ['pandas’s times', onCells((cell) => cell.replace(/T(00:00:00).000Z/, ' $1+00:00'))],
    ['its columns in another order', onGrid((grid) => grid.map((row) => row.toReversed()))],
  ])('with %s gives the same fit', async (_, change) => {
    const files = Object.entries(original).map(([path, text]) => [path, path.endsWith('.csv') ? change(text) : text]);
    expect((await expectSameFit(writeFolder(Object.fromEntries(files)))).join()).toContain(
      'trials_data.csv has been saved again',
    );
  });

  test('zipped or unzipped inside a folder, with JSON laid out anew', async () => {
    const files = changed('materials/study.json', (text) => `\xef\xbb\xbf${JSON.stringify(JSON.parse(text))}\r\n`);
    await expectSameFit(zipOf({ ...files, '__MACOSX/._pragnanz.json': '' }, 'Downloads\\my study\\').path);
    await expectSameFit(
      writeFolder(Object.fromEntries(Object.entries(files).map(([path, text]) => [`inner/${path}`, text]))),
    );
  });
});

describe('a damaged export', () => {
  async function expectRefusal(path: string, message: RegExp) {
    await expect(restore(lab, path, 'damaged')).rejects.toThrow(message);
    for (const slug of ['damaged', 'damaged.importing'])
      await expect(lab.store.read.study(slug)).rejects.toThrow('no study');
  }

  test.each<[string, string, Change, RegExp]>([
    [
      'trials',
      'cut between rows',
      onGrid((grid) => grid.slice(0, 9)),
      /trials_data.csv is cut short: it has 8 of its 14 rows/,
    ],
    [
      'trials',
      'cut within a row',
      (text) => text.slice(0, -30),
      /trials_data.csv, line 15: the row has \d+ cells.*cut short/,
    ],
    ['trials', 'cut within quotes', (text) => text.slice(0, text.lastIndexOf('"[') + 2), /line 15: a quotation mark/],
    ['trials', 'emptied', () => '', /trials_data.csv has no header/],
    ['trials', 'lacking a row', onGrid((grid) => grid.toSpliced(3, 1)), /line 4: row_id is "4", but 3 is due/],
    ['trials', 'sorted', onGrid(([header, ...rows]) => [header, ...rows.reverse()]), /line 2: .*sort them by row_id/],
    ['trials', 'lacking a column', (text) => text.replace('rt_ms', 'rt'), /has no column rt_ms. It has: row_id, kind/],
    ['trials', 'with a word for a number', set(5, 'rt_ms', 'fast'), /line 6: rt_ms is "fast", but it must be a number/],
    ['trials', 'with an impossible number', set(5, 'rt_ms', '-1'), /line 6: rt_ms: Too small/],
    ['trials', 'with another answer', set(2, 'answer', 'three'), /line 3: answer is "three", but it must be one of/],
    ['trials', 'with another time', set(1, 'rt_ms', '700'), /trials_data.csv, lines 2 to 7, or .* has been changed/],
    [
      'trials',
      'with an unknown stimulus',
      set(1, 'stimulus', '99'),
      /line 2: stimulus is "99", but the study has only/,
    ],
    ['trials', 'with a trial twice', set(2, 'trial', '0'), /line 3: trial is "0", but the run has that trial already/],
    ['trials', 'with an unknown run', set(8, 'run', 'X'), /line 9: run is "X"/],
    ['trials', 'of another kind', set(1, 'kind', 'simulated'), /line 2: kind is "simulated", but it must be person/],
    ['runs', 'in Latin-1', (text) => text.replace('\xc3\xa7', '\xe7'), /runs_data.csv is not UTF-8/],
    // The first run's remark has a line break.
    ['runs', 'with a local date', set(2, 'started_at', '1/2/2027'), /line 4: started_at is "1\/2\/2027"/],
    [
      'runs',
      'with another status',
      set(3, 'status', 'screened-out'),
      /runs_data.csv, line 5: run \w+ has been changed/,
    ],
    [
      'events',
      'with broken JSON',
      set(1, 'detail', '{'),
      /events_data.csv, line 2: detail is "{", but it must be JSON/,
    ],
    [
      'pragnanz.json',
      'from a newer version',
      (text) => text.replace('export-1', 'export-2'),
      /"pragnanz-export-2".*Update pragnanz/,
    ],
    ['pragnanz.json', 'of another kind', (text) => text.replace('"person"', '"simulated"'), /is of person runs, but/],
    ['pragnanz.json', 'pointing outside', (text) => text.replace('"data/', '"../'), /path must stay inside/],
    ['materials/study.json', 'cut short', (text) => text.slice(0, 70), /study.json, line \d+: it is not JSON/],
    [
      'materials/study.json',
      'with other rules',
      (text) => text.replace('"minRtMs": 150', '"minRtMs": 0'),
      /study.json has been changed/,
    ],
    [
      'materials/stimuli.json',
      'with other geometry',
      (text) => text.replace(/(?<="geometry".*?)\d/, '7$&'),
      /stimuli.json has been changed/,
    ],
  ])('%s %s is refused, and leaves nothing', (name, _, change, message) =>
    expectRefusal(writeFolder(changed(name, change)), message),
  );

  test('a missing table and a zip cut short are named', async () => {
    const { [pathOf(original, 'events')]: _, ...rest } = original;
    await expectRefusal(writeFolder(rest), /lacks data\/.*events_data.csv/);
    const { path, zip } = zipOf(original);
    writeFileSync(path, zip.subarray(0, -100));
    await expectRefusal(path, /not a zip file, or it is damaged or cut short/);
  });

  test('what a killed import left is cleared by the next', async () => {
    const study = await createStudy(lab, { slug: 'other', experiment: 'jspsych', settings: {}, status: 'closed' });
    await lab.store.studies.finishImport(study, 'killed.importing');
    expect(await restore(lab, writeFolder(original), 'killed')).toMatchObject({ runs: 5 });
  });

  test('the command says the cause in one line, and makes no data folder for what is not an export', async () => {
    const folder = scratchFolder();
    const { status, stderr } = await pragnanz('import', folder, '--data', join(folder, 'data'));
    expect([status, stderr]).toEqual([1, 'error: This is not a pragnanz export: it has no pragnanz.json.\n']);
    expect((await pragnanz('fit', 'a', '--data', join(folder, 'data'))).stderr).toContain('There are no studies');
  });
});
