// Simulates studies of 30 people who differ, and counts how often the headline's 95% interval holds the slope of the
// population's average curve. The baseline is an interval with plain errors.
// Usage: npx tsx bench/coverage.ts [STUDIES] [PEOPLE]
import { experiments } from '../experiments/list.ts';
import { coverage } from '../test/analysis/coverage.ts';
import { simulatedStudy } from '../test/analysis/support.ts';

const studies = Number(process.argv[2] ?? 2000);
const people = Number(process.argv[3] ?? 30);
const spreads = [
  { interceptSd: 0, slopeShare: 0 },
  { interceptSd: 0.5, slopeShare: 0.3 },
  { interceptSd: 1, slopeShare: 0.5 },
];
const percent = (share: number): string => `${(100 * share).toFixed(1)}%`;

for (const experiment of experiments) {
  const data = await simulatedStudy(experiment, { people: 1 });
  const main = (await data.answersOf(data.runs[0])).filter(({ role }) => role === 'main');
  const predictors = await data.predictorsOf(main.map(({ stimulus }) => stimulus));
  const xs = predictors.map((values) => values[experiment.model.predictors[0]]);
  for (const [seed, { interceptSd, slopeShare }] of spreads.entries()) {
    const { typicalObserver } = experiment;
    const population = { ...typicalObserver, interceptSd, slopeSd: slopeShare * typicalObserver.slope };
    const { slope, headline, plain } = coverage(xs, population, { people, studies, seed });
    console.log(
      `${experiment.name}, intercept SD ${interceptSd}, slope SD ${percent(slopeShare)} of ${typicalObserver.slope}:`,
      `population slope ${slope.toFixed(3)}, covered ${percent(headline)} (plain errors ${percent(plain)})`,
      headline < 0.93 || headline > 0.97 ? 'OUTSIDE 93% TO 97%' : '',
    );
  }
}
