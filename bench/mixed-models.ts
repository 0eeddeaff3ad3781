// Times whole fits against R on the same table, and compares the results. Needs R with lme4 and jsonlite.
// Usage: npx tsx bench/mixed-models.ts [TRIALS_CSV]
// The table has the columns participant, log_ratio and one_contour. Without one, only simulated tables are used.
import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { fitTable } from 'pragnanz/analysis';
import { seededRandom } from 'pragnanz/stimuli';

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
  // Ours is timed with the reading of the table and every other estimate; lme4 with neither.
  const before = process.cpuUsage();
  const columns = { predictor: 'log_ratio', response: 'one_contour', participant: 'participant' };
  const { randomSlope } = await fitTable(input, { ...columns, randomSlope: true });
  const { user, system } = process.cpuUsage(before);
  const seconds = (user + system) / 1e6;
  if (!randomSlope) throw new Error(`No random-slope fit for ${name}.`);
  console.log(
    `${name}: ${(lme4.seconds / seconds).toFixed(1)}× lme4 (${seconds.toFixed(2)} s of CPU against ${lme4.seconds.toFixed(2)} s);`,
    `slope ${randomSlope.estimate.slope.toFixed(4)} against ${lme4.slope.toFixed(4)},`,
    `log likelihood ${randomSlope.logLikelihood.toFixed(3)} against ${lme4.logLikelihood.toFixed(3)}`,
  );
}
