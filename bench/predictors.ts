// Usage: npx tsx bench/predictors.ts [TASK]
// The time to make each task's default stimuli and to compute the model's prediction for all of them: cold, in a new
// process, as a study first meets it, and then again, warm, as the search over hyperparameters does.
import { execFileSync } from 'node:child_process';
import { experiments, isCatch, seededRandom } from 'pragnanz/experiments';
import { imagesInMemory } from '../scripts/images-in-memory.ts';

async function timed<Result>(work: () => Result | Promise<Result>): Promise<[result: Result, ms: number]> {
  const start = performance.now();
  const result = await work();
  return [result, Math.round(performance.now() - start)];
}

const images = imagesInMemory();
const task = experiments.find(({ name }) => name === process.argv[2]);
if (task) {
  const [stimuli, making] = await timed(() =>
    task.stimuli(task.options.parse({}), { random: seededRandom(1), images }),
  );
  const main = stimuli.filter((stimulus) => !isCatch(stimulus));
  const { compute } = task.predictors[task.model.predictors[0]];
  const predictAll = async (): Promise<void> => {
    for (const { geometry } of main) await compute(geometry, { hyperparameters: {}, images });
  };
  const [[, cold], [, warm]] = [await timed(predictAll), await timed(predictAll)];
  console.log(`${task.name}: ${main.length} stimuli in ${making} ms; predictions in ${cold} ms cold, ${warm} ms warm`);
} else {
  for (const { name } of experiments) {
    execFileSync(process.execPath, [...process.execArgv, process.argv[1], name], { stdio: 'inherit' });
  }
}
