// Exports simulated studies, runs each export's R script, and fails unless it gives the headline of `pragnanz fit`.
// Usage: npx tsx bench/check-r-script.ts      (needs Rscript, and no R package)
import { execFileSync } from 'node:child_process';
import { join } from 'node:path';
import type { Fit } from '../analysis/fit/types.ts';
import { pragnanz, scratchFolder } from './support/measure.ts';

const TOLERANCE = 1e-5;

const CASES = [
  {
    name: 'several-people',
    task: 'contour',
    people: '--participants 12 --intercept-sd 0.5',
    expected: 'logistic clustered',
  },
  { name: 'one-person', task: 'contour', people: '--participants 1', expected: 'logistic plain' },
  {
    name: 'separated',
    task: 'contour',
    people: '--participants 3 --slope 1e6 --intercept 3e6',
    expected: 'firth plain',
  },
  {
    name: 'skewed',
    task: 'lattice',
    people: '--participants 30 --slope-sd 0.15',
    expected: 'logistic clustered, widened',
  },
  { name: 'four-answers', task: 'lattice', people: '--participants 5', expected: 'logistic clustered' },
];

const folder = scratchFolder();
const data = ['--data', join(folder, 'data')];

for (const { name, task, people, expected } of CASES) {
  const out = join(folder, `export of ${name}`);
  pragnanz('study', 'create', task, '--slug', name, ...data);
  pragnanz('simulate', name, ...people.split(' '), '--seed', '1', ...data);
  pragnanz('export', name, '--simulated', '--out', out, ...data);
  const { headline }: Fit = JSON.parse(pragnanz('fit', name, '--simulated', '--json', ...data));
  if (!headline) throw new Error(`${name} has no headline.`);

  const printed = execFileSync('Rscript', [join(out, 'analysis', 'headline.R')], { encoding: 'utf8' });
  const errors = (['intercept', 'slope'] as const).flatMap((term) => {
    const [, ...fromR] = printed.match(new RegExp(`^${term} .*`, 'm'))?.[0].split(/\s+/) ?? [];
    const ours = [headline.estimate[term], headline.se[term], ...headline.interval[term]];
    return ours.map((value, i) => Math.abs(Number(fromR[i]) / value - 1));
  });
  const method = `${headline.method} ${headline.df === null ? 'plain' : 'clustered'}${headline.widening.slope > 1 ? ', widened' : ''}`;
  const worst = Math.max(...errors);
  const passed = worst < TOLERANCE && method === expected;
  console.log(`${passed ? 'ok  ' : 'FAIL'} ${name}: ${method}, largest relative difference ${worst.toExponential(1)}`);
  if (!passed) process.exitCode = 1;
}
