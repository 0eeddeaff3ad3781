// Simulates studies in which the model is true, and then each rival, with people who differ (intercept SD 0.5, slope SD
// 30%). Counts how often the true account wins, and how often it loses. The baseline is how often another account has
// a plain AIC lower by 4. Usage: npx tsx bench/verdicts.ts [STUDIES] [PEOPLE] [TASK]
import { range } from 'd3-array';
import { designOf } from '../analysis/fit/dataset.ts';
import { simulatorOf } from '../analysis/simulation/simulator.ts';
import { compareAccounts } from '../analysis/statistics/comparison.ts';
import { givenCoefficients } from '../analysis/statistics/design.ts';
import { fitLogit } from '../analysis/statistics/logit.ts';
import type { StudyData } from '../analysis/study-data.ts';
import { percent } from '../analysis/wording.ts';
import type { Account } from '../experiments/definition.ts';
import { experiments } from '../experiments/list.ts';
import { seededRandom } from '../stimuli/random.ts';
import { simulatedStudy } from '../test/analysis/support.ts';

const [studies = 200, people = 30] = process.argv.slice(2, 4).map(Number);

for (const experiment of experiments.filter(({ name }) => name === (process.argv[4] ?? name))) {
  const { model, rivals, typicalObserver } = experiment;
  const data = await simulatedStudy(experiment, { people: 0 });
  const { predictors, study } = await simulatorOf(data, seededRandom(1));
  const typical = study(500, typicalObserver);

  for (const truth of [model, ...rivals]) {
    // The true account takes the coefficients that bring it nearest to the task's typical observer.
    const design = designOf({ tally: typical, predictors }, truth);
    const [intercept, ...weights] = givenCoefficients(design, fitLogit(design, typical.totals).coefficients);
    const perceived = (values: Record<string, number>): Record<string, number> => {
      const utility = (names: string[]): number => names.reduce((sum, name, i) => sum + weights[i] * values[name], 0);
      const others = Object.entries(model.alternatives ?? {}).map(([answer, name]) => [
        name,
        utility([truth.alternatives?.[answer] as string]),
      ]);
      return { ...values, ...Object.fromEntries(others), [model.predictors[0]]: utility(truth.predictors) };
    };
    const world: StudyData = { ...data, predictorsOf: async (some) => (await data.predictorsOf(some)).map(perceived) };
    const observers = await simulatorOf(world, seededRandom(1));

    const comparisons = range(studies).map(() => {
      const tally = observers.study(people, { intercept, slope: 1, interceptSd: 0.5, slopeSd: 0.3 });
      const accounts = { model, rivals: truth === model ? rivals : [truth] };
      return compareAccounts(tally, accounts, (account: Account) => designOf({ tally, predictors }, account));
    });
    const [own, other] = truth === model ? ['model', 'rival'] : ['rival', 'model'];
    const sign = truth === model ? 1 : -1;
    const shares = [
      comparisons.filter(({ rivals }) => rivals.every(({ winner }) => winner === own)),
      comparisons.filter(({ rivals }) => rivals.some(({ winner }) => winner === other)),
      comparisons.filter(({ model, rivals }) => rivals.some(({ aic }) => sign * (model.aic - aic) >= 4)),
    ].map(({ length }) => percent(length / studies));
    console.log(
      `${experiment.name}, “${truth.label}” true: wins ${shares[0]}, loses ${shares[1]} (by plain AIC ${shares[2]})`,
    );
  }
}
