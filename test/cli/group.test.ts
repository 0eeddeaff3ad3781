import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import sharp from 'sharp';
import { expect, test } from 'vitest';
import { group, type Point } from '../../model/index.ts';
import { dotClouds, polar, seededRandom } from '../../stimuli/index.ts';
import { pragnanz, scratchFolder } from '../support/command.ts';

const folder = scratchFolder();
function file(name: string, content: string): string {
  writeFileSync(join(folder, name), content);
  return join(folder, name);
}
const csv = (name: string, points: number[][]) => file(name, `\ufeffx,y\n${points.join('\n')}\n`);
const json = async (...args: string[]) => JSON.parse((await pragnanz('group', ...args, '--json')).stdout);

const clouds = (count: number) =>
  dotClouds(
    [
      [0, 0],
      [20, 0],
      [0, 20],
    ],
    1,
    count,
    seededRandom(1),
  );
const dots = csv('dots.csv', clouds(30));
const TEE: Point[] = [
  [0, 0],
  [9, 0],
  [9, 2],
  [5, 2],
  [5, 8],
  [4, 8],
  [4, 2],
  [0, 2],
];
const tee = csv('tee.csv', TEE);

test('--json is the library’s result, with every option passed on', async () => {
  const flags =
    '--objects part --preset paper --search greedy --neighbours all --unit 2 --samples 30 --alpha 0.5 --variance 0.02';
  const expected = group(TEE, {
    objects: 'part',
    preset: 'paper',
    search: 'greedy',
    neighbours: 'all',
    unit: 2,
    samples: 30,
    alpha: 0.5,
    prior: { variance: 0.02 },
  });
  expect(await json(tee, ...flags.split(' '))).toEqual(JSON.parse(JSON.stringify(expected)));
  expect((await json(tee, '--objects', 'part', '--no-samples')).samples).toHaveLength(TEE.length);
});

test('it prints a summary, and writes the files that are asked for', async () => {
  const [out, svg] = ['new/result.json', 'new/result.svg'].map((name) => join(folder, name));
  const { stdout } = await pragnanz('group', dots, '--objects', 'cluster', '--out', out, '--svg', svg);
  expect(stdout).toMatch(/^3 clusters in 30 points\n/);
  expect(stdout).toMatch(/\n +1 +10 .* 1, 4, 7, 10, 13, 16, …\n/);
  expect(JSON.parse(readFileSync(out, 'utf8')).labels).toEqual(clouds(30).map((_, index) => index % 3));
  expect((await sharp(svg).stats()).entropy).toBeGreaterThan(0.1);
});

test('a repeated closing point changes nothing, and takes the first point’s label', async () => {
  const open = await json(tee, '--objects', 'part');
  const closed = await json(csv('closed.csv', [...TEE, TEE[0]]), '--objects', 'part');
  expect(closed.labels).toEqual([...open.labels, open.labels[0]]);
  expect(closed.logJoint).toBeCloseTo(open.logJoint, 6);
});

test('a silhouette’s result holds the outline that its labels belong to', async () => {
  const shapes = '<circle cx="20" cy="20" r="12"/><circle cx="70" cy="20" r="12"/><path d="M20 18h50v4h-50z"/>';
  const image = file('bell.svg', `<svg xmlns="http://www.w3.org/2000/svg" width="90" height="40">${shapes}</svg>`);
  const { outline, labels } = await json(image, '--objects', 'part');
  const labelsFrom = (left: number) => new Set(labels.filter((_, i) => Math.abs(outline[i][0] - left - 10) < 10));
  expect(labels).toHaveLength(outline.length);
  expect([labelsFrom(0).size, labelsFrom(70).size]).toEqual([1, 1]);
  expect(labelsFrom(0)).not.toEqual(labelsFrom(70));
});

test('--occluder completes a tube that it cuts in two', async () => {
  const tube = Array.from({ length: 72 }, (_, i) => polar(1, 5 * i + 2.5)).map(([x, y]) => [x + 4 * Math.sign(x), y]);
  const bar = csv('bar.csv', [
    [-1, -2],
    [1, -2],
    [1, 2],
    [-1, 2],
  ]);
  const svg = join(folder, 'tube.svg');
  const result = await json(
    csv('tube.csv', tube),
    '--objects',
    'part',
    '--preset',
    'paper',
    '--occluder',
    bar,
    '--svg',
    svg,
  );
  expect(result.labels).toHaveLength(result.visible.flat().length);
  expect(result.hidden).toHaveLength(2);
  for (const [, y] of result.hidden.flat()) expect(Math.abs(y)).toBeCloseTo(1, 1);
  expect((await sharp(svg).metadata()).format).toBe('svg');
});

test('10,000 points make a picture of modest size', async () => {
  const svg = join(folder, 'many.svg');
  const { stdout } = await pragnanz('group', csv('many.csv', clouds(10_000)), '--objects', 'cluster', '--svg', svg);
  expect(stdout).toMatch(/^3 clusters in 10,000 points/);
  expect(readFileSync(svg).length).toBeLessThan(250_000);
});

test.each([
  ['no --objects', [dots], /--objects/],
  ['a missing file', ['nowhere.csv', '--objects', 'cluster'], /nowhere\.csv: There is no such file/],
  ['a folder', [folder, '--objects', 'cluster'], /is a folder/],
  ['an empty file', [file('empty.csv', ''), '--objects', 'cluster'], /is empty/],
  ['a word', [file('word.csv', 'x,y\n1,2\n3,four'), '--objects', 'cluster'], /word\.csv: Row 3, column y/],
  ['a crossed outline', [file('bow.json', '[[0,0],[2,2],[2,0],[0,3]]'), '--objects', 'part'], /crosses itself/],
  ['an image of dots', ['dots.png', '--objects', 'cluster'], /use --objects part/],
  ['a negative alpha', [dots, '--objects', 'cluster', '--alpha', '-1'], /"alpha" must be a number above 0/],
  ['a cluster’s variance', [dots, '--objects', 'cluster', '--variance', '1'], /--variance applies only/],
  ['an output over the input', [dots, '--objects', 'cluster', '--out', dots], /would be overwritten/],
])('%s gets one line that names the cause', async (_, args, message) => {
  const { status, stdout, stderr } = await pragnanz('group', ...args);
  expect([status, stdout]).toEqual([1, '']);
  expect(stderr.trimEnd().split('\n')).toEqual([expect.stringMatching(message)]);
});
