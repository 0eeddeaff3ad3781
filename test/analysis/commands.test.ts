import { copyFileSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { beforeAll, describe, expect, test } from 'vitest';
import expected from '../fixtures/analysis/expected.json' with { type: 'json' };
import reference from '../fixtures/reference/regression.json' with { type: 'json' };
import { pragnanz, scratchFolder } from '../support/command.ts';
import { disagreements } from './agreement.ts';

const table = fileURLToPath(new URL('../fixtures/analysis/differing.csv', import.meta.url));
const columns = ['--predictor', 'x', '--response', 'y', '--participant', 'person'];

test('fit --json on a table has the reference’s keys, and writes the files that are asked for', async () => {
  const out = scratchFolder();
  const files = ['--html', join(out, 'report.html'), '--figures', join(out, 'figures'), '--csv', join(out, 'fits.csv')];
  const { stdout } = await pragnanz('fit', table, ...columns, '--rival', 'z', '--rival', 'x+z', '--json', ...files);
  const fit = JSON.parse(stdout);
  const { offsetRivalAic: _, randomSlope: __, ...keys } = reference.all;
  expect(disagreements(fit, keys, () => Infinity)).toEqual([]);
  expect(fit).not.toHaveProperty('randomSlope');
  expect(fit.comparison.rivals.map(({ aic }) => aic)).toEqual(
    expected.differing.comparison.rivals.map(({ aic }) => expect.closeTo(aic, 4)),
  );
  expect(readFileSync(join(out, 'report.html'), 'utf8')).toContain(fit.provenance.dataHash);
  expect(readFileSync(join(out, 'fits.csv'), 'utf8')).toContain(`headline,slope,${fit.headline.estimate.slope}`);
  expect(readdirSync(join(out, 'figures'))).toEqual(
    ['answers', 'log-odds', 'people'].flatMap((name) => [`${name}.png`, `${name}.svg`]),
  );
});

test.each([
  [['nowhere.csv', ...columns], /no file nowhere\.csv/],
  [[table, '--predictor', 'x'], /--response/],
  [[table, '--response', 'y'], /--predictor.*It has: person, x, z, y/],
  [[table, ...columns, '--rival', 'w'], /no column “w”/],
  [[table, ...columns, '--where', 'z'], /COLUMN=VALUE/],
  [[table, ...columns, '--hyperparameters'], /need a study/],
  [[table, ...columns, '--objects', 'part'], /--coordinates/],
])('fit %j fails with one line', async (args, cause) => {
  const { status, stdout, stderr } = await pragnanz('fit', ...args);
  expect({ status, stdout, lines: stderr.trim().split('\n') }).toEqual({
    status: 1,
    stdout: '',
    lines: [expect.stringMatching(cause)],
  });
});

test.each(['--csv', '--html'])('fit %s never writes over the table that it reads', async (option) => {
  const own = join(scratchFolder(), 'answers.csv');
  copyFileSync(table, own);
  expect((await pragnanz('fit', own, ...columns, option, own)).stderr).toMatch(/is an input/);
  expect(readFileSync(own)).toEqual(readFileSync(table));
});

describe('on a stored study', () => {
  const data = ['--data', scratchFolder()];
  beforeAll(async () => {
    await pragnanz('study', 'create', 'contour', '--slug', 'dots', ...data);
    await pragnanz(
      'simulate',
      'dots',
      '--participants',
      '20',
      '--slope',
      '0.6',
      '--intercept',
      '1.5',
      '--seed',
      '1',
      ...data,
    );
  });

  test('fit recovers what simulate was told, and never takes it for people’s answers', async () => {
    const fit = JSON.parse((await pragnanz('fit', 'dots', '--simulated', '--json', ...data)).stdout);
    expect(fit).toMatchObject({ simulated: true, trials: 20 * 343 });
    expect(fit.logistic.estimate).toEqual({ intercept: expect.closeTo(1.5, 0.4), slope: expect.closeTo(0.6, 0.9) });
    expect((await pragnanz('fit', 'dots', ...data)).stdout).toMatch(/0 answers from 0 people/);
  });

  test('power reports on the slope and on each rival', async () => {
    const { stdout } = await pragnanz('power', 'dots', '--participants', '6', '--simulations', '20', '--json', ...data);
    const { goals } = JSON.parse(stdout);
    expect(goals.map(({ rival }: { rival: string }) => rival)).toEqual([
      null,
      'Largest turn',
      'Squared turns and changes',
    ]);
    expect(goals[0].tried).toMatchObject([{ participants: 6, power: 1, simulations: 20 }]);
  });
});
