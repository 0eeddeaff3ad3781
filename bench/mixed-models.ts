// Times the random-slope fit against lme4 on the same table, and compares the results. Needs R with lme4 and jsonlite.
// Usage: npx tsx bench/mixed-models.ts [TRIALS_CSV]
// The table has the columns participant, log_ratio and one_contour. Without one, only simulated tables are used.
import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { fitTable } from 'pragnanz/analysis';
import { seededRandom } from 'pragnanz/stimuli';
import { designOf } from '../analysis/fit/dataset.ts';
import { fitLogit } from '../analysis/statistics/logit.ts';
import { fitMixed } from '../analysis/statistics/mixed/model.ts';
import { readTrials } from '../analysis/tables/trials.ts';
import { withCpuSeconds } from './support/cpu-seconds.ts';

const R = `
suppressMessages(library(lme4))
d <- read.csv(file("stdin"))
time <- system.time(m <- glmer(one_contour ~ log_ratio + (log_ratio | participant), d, binomial))
cat(jsonlite::toJSON(list(seconds = time[[1]] + time[[2]], slope = fixef(m)[[2]], logLikelihood = c(logLik(m))), auto_unbox = TRUE, digits = NA))`;

/** Every predictor is distinct, so no two trials can be merged. */
function simulatedTable(people: number, trials: number): string {
  const random = seededRandom(people);
  const rows = ['participant,log_ratio,one_contour'];
  for (let person = 0; person < people; person++) {
    const [intercept, slope] = [random.normal(1, 0.6), random.normal(0.8, 0.25)];
    for (let trial = 0; trial < trials; trial++) {
      const x = random.uniform(-5, 2);
      rows.push(`p${person},${x},${Number(random.uniform() < 1 / (1 + Math.exp(-intercept - slope * x)))}`);
    }
  }
  return rows.join('\n');
}

const tables = {
  ...(process.argv[2] && { [process.argv[2]]: readFileSync(process.argv[2], 'utf8') }),
  'simulated, 30 people × 343': simulatedTable(30, 343),
  'simulated, 300 people × 100': simulatedTable(300, 100),
};

for (const [name, input] of Object.entries(tables)) {
  const lme4 = JSON.parse(execFileSync('Rscript', ['-e', R], { input, encoding: 'utf8', stdio: 'pipe' }));
  const columns = { predictor: 'log_ratio', response: 'one_contour', participant: 'participant' };
  const [{ randomSlope }, whole] = await withCpuSeconds(() => fitTable(input, { ...columns, randomSlope: true }));
  if (!randomSlope) throw new Error(`No random-slope fit for ${name}.`);
  const { dataset } = await readTrials(input, columns);
  const [, alone] = await withCpuSeconds(() => {
    const design = designOf(dataset, dataset.model);
    return fitMixed(dataset.tally, design, fitLogit(design, dataset.tally.totals), 'slope');
  });
  const ratio = (seconds: number): string => `${(lme4.seconds / seconds).toFixed(1)}× (${seconds.toFixed(3)} s)`;
  console.log(`${name}
  glmer ${lme4.seconds.toFixed(2)} s of CPU; the same fit here ${ratio(alone)}; all of fitTable, with reading, ${ratio(whole)}
  slope ${randomSlope.estimate.slope.toFixed(4)} against ${lme4.slope.toFixed(4)}
  log likelihood ${randomSlope.logLikelihood.toFixed(3)} against ${lme4.logLikelihood.toFixed(3)}`);
}
