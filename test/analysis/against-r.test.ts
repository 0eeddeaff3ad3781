// The expected values are R's: see test/fixtures/analysis/make.R.
import { readFileSync } from 'node:fs';
import { group } from 'd3-array';
import { describe, expect, test } from 'vitest';
import { fitTable } from '../../analysis/index.ts';
import { choiceDesign } from '../../analysis/statistics/design.ts';
import { fitLogit } from '../../analysis/statistics/logit.ts';
import { regressionOf } from '../../analysis/statistics/regression.ts';
import { tallyAnswers } from '../../analysis/statistics/tally.ts';
import { disagreements } from './agreement.ts';
import { EVERYTHING } from './support.ts';

const fixture = (name: string) => readFileSync(new URL(`../fixtures/analysis/${name}`, import.meta.url), 'utf8');
const { choices, ...expected } = JSON.parse(fixture('expected.json'));

const fitOf = (name: string) => fitTable(fixture(`${name}.csv`), EVERYTHING);

function tolerance(path: string, value: number) {
  // R refits each fold in full, where we take one step from the fit to everyone.
  if (path.endsWith('heldOutLogLoss')) return 0.01 * value;
  if (path.includes('modelAdvantage'))
    return path.endsWith('.p') ? 0.5 * value : path.endsWith('estimate') ? 0.002 : 0.012;
  if (/^comparison.*(mixedAic|BayesFactor)$/.test(path)) return 0.01;
  if (path.startsWith('random')) return path.endsWith('logLikelihood') ? 1e-3 : 2e-3 * Math.abs(value) + 1e-4;
  return 2e-5 * Math.abs(value) + (path.endsWith('.p') ? 0 : 1e-6);
}

test.each(Object.keys(expected))('the table “%s” gives R’s results', async (name) => {
  expect(disagreements(await fitOf(name), expected[name], tolerance)).toEqual([]);
});

describe.each(['separated', 'touching'])('with %s answers', (name) => {
  test('Firth’s fit is the headline, and maximum likelihood says why it is missing', async () => {
    const fit = await fitOf(name);
    expect(fit.headline).toMatchObject({ method: 'firth', estimate: { slope: fit.firth?.slope } });
    expect(fit.logistic).toBeNull();
    expect(fit.notEstimated.logistic).toMatch(/separates/);
  });
});

test('the conditional logit gives the results of survival::clogit', () => {
  const rows = fixture('choices.csv')
    .trim()
    .split('\n')
    .slice(1)
    .map((row, stimulus) => {
      const [b, person, c, d, answer] = row.split(',');
      return { stimulus, person, values: [b, c, d].map(Number), answer: Number(answer) };
    });
  const people = [...group(rows, ({ person }) => person).values()];
  const tally = tallyAnswers(people, { stimuli: rows.length, width: 4, maxEntries: rows.length }, (own, add) => {
    for (const { stimulus, answer } of own) add(stimulus, answer);
  });
  const columns = [0, 1, 2].map((i) => Float64Array.from(rows, ({ values }) => values[i]));
  const design = choiceDesign([columns], tally.totals);
  expect(disagreements(regressionOf(tally, design, fitLogit(design, tally.totals)), choices, tolerance)).toEqual([]);
});
