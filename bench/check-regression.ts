// Fails unless `pragnanz fit` gives R's results on the collinearity judgements of Zhou, Acerbi and Ma (2020).
// Usage: npx tsx bench/check-regression.ts TRIALS_CSV
import { execFileSync } from 'node:child_process';
import { fileURLToPath } from 'node:url';
import { disagreements } from '../test/analysis/agreement.ts';
import reference from '../test/fixtures/reference/regression.json' with { type: 'json' };

const [table] = process.argv.slice(2);
if (!table) throw new Error('Usage: npx tsx bench/check-regression.ts TRIALS_CSV');

const command = fileURLToPath(new URL('../dist/cli/main.js', import.meta.url));
const columns = '--predictor log_ratio --response one_contour --participant participant --rival offset_px'.split(' ');
const subsets = { all: [], eccentricity0: ['--where', 'eccentricity_deg=0'] };

/** Four significant digits, or for a mixed model 1% and 0.05 in log likelihood. Counts are exact. */
function tolerance(path: string, value: number): number {
  if (Number.isInteger(value)) return 0;
  if (path.startsWith('random')) return path.endsWith('logLikelihood') ? 0.05 : 0.01 * Math.abs(value);
  return 5 * 10 ** (Math.floor(Math.log10(Math.abs(value))) - 4);
}

for (const [name, expected] of Object.entries(reference)) {
  const options = [...columns, ...subsets[name as keyof typeof subsets], '--random-slope', '--json'];
  const fit = JSON.parse(execFileSync(process.execPath, [command, 'fit', table, ...options], { encoding: 'utf8' }));
  const misses = disagreements({ ...fit, offsetRivalAic: fit.comparison?.rivals[0].aic }, expected, tolerance);
  console.log(`${name}: ${misses.length === 0 ? 'agrees with R' : misses.join('; ')}`);
  if (misses.length > 0) process.exitCode = 1;
}
