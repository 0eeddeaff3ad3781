import { range } from 'd3-array';
import { briefFit } from '../../analysis/fit/results.ts';
import { drawObserver, type Population } from '../../analysis/simulation/observers.ts';
import { intervalOf } from '../../analysis/statistics/inference.ts';
import { tallyAnswers } from '../../analysis/statistics/tally.ts';
import { seededRandom } from '../../stimuli/random.ts';

const logistic = (logOdds: number) => 1 / (1 + Math.exp(-logOdds));

/** The slope of the logistic curve nearest to the whole population's answers, found without the code under test. */
export function populationSlope(xs: number[], { intercept, slope, interceptSd = 0, slopeSd = 0 }: Population) {
  const grid = range(-6, 6, 0.05);
  const shares = xs.map((x) => {
    const sd = Math.hypot(interceptSd, slopeSd * x);
    const mass = grid.map((z) => Math.exp((-z * z) / 2) * logistic(intercept + slope * x + sd * z));
    return (0.05 * mass.reduce((a, b) => a + b)) / Math.sqrt(2 * Math.PI);
  });
  let [a, b, information] = [0, 0, 0];
  for (let step = 0; step < 30; step++) {
    let [g0, g1, h0, h1, h2] = [0, 0, 0, 0, 0];
    xs.forEach((x, i) => {
      const p = logistic(a + b * x);
      const w = p * (1 - p);
      [g0, g1, h0, h1, h2] = [g0 + shares[i] - p, g1 + (shares[i] - p) * x, h0 + w, h1 + w * x, h2 + w * x * x];
    });
    a += (h2 * g0 - h1 * g1) / (h0 * h2 - h1 * h1);
    b += (h0 * g1 - h1 * g0) / (h0 * h2 - h1 * h1);
    information = h2 - (h1 * h1) / h0;
  }
  return { slope: b, informationPerPerson: information };
}

/** How often the headline's 95% interval holds the population's slope, and how often one with plain errors would. */
export function coverage(xs: number[], population: Population, { people = 30, studies = 1000, seed = 1 }) {
  const truth = populationSlope(xs, population);
  const plainSe = 1 / Math.sqrt(people * truth.informationPerPerson);
  const random = seededRandom(seed);
  const covers = ([low, high]: number[]) => Number(low <= truth.slope && truth.slope <= high) / studies;
  const result = { slope: truth.slope, headline: 0, plain: 0 };
  for (let study = 0; study < studies; study++) {
    const size = { stimuli: xs.length, width: 2, maxEntries: people * xs.length };
    const tally = tallyAnswers(range(people), size, (_, add) => {
      const { intercept, slope } = drawObserver(population, random);
      for (let i = 0; i < xs.length; i++) add(i, Number(random.uniform() < logistic(intercept + slope * xs[i])));
    });
    const { headline } = briefFit(tally, Float64Array.from(xs));
    if (!headline) continue;
    result.headline += covers(headline.interval.slope);
    result.plain += covers(intervalOf(headline.estimate.slope, plainSe, null));
  }
  return result;
}
