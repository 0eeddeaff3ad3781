import { cross, range, sum } from 'd3-array';
import { describe, expect, test } from 'vitest';
import { choiceDesign } from '../../analysis/statistics/design.ts';
import { probabilities } from '../../analysis/statistics/logit.ts';
import { Laplace, type Spread } from '../../analysis/statistics/mixed/laplace.ts';
import { sumForPerson, tallyAnswers } from '../../analysis/statistics/tally.ts';
import { seededRandom } from '../../stimuli/random.ts';

const STIMULI = 20;
const PEOPLE = range(3);

describe.each([
  { answers: 2, predictors: 1 },
  { answers: 2, predictors: 3 },
  { answers: 4, predictors: 1 },
])('with $answers answers and $predictors predictors', ({ answers, predictors }) => {
  const random = seededRandom(answers + predictors);
  const tally = tallyAnswers(PEOPLE, { stimuli: STIMULI, width: answers, maxEntries: 600 }, (_, add) => {
    for (let trial = 0; trial < 200; trial++) add(random.index(STIMULI), Math.max(0, random.index(answers + 2) - 2));
  });
  const column = () => Float64Array.from(range(STIMULI), () => random.index(6) ** 2);
  const design = choiceDesign(
    range(predictors).map(() => range(answers - 1).map(column)),
    tally.totals,
  );
  const vector = () => range(design.size).map(() => random.normal(0, 0.2));
  const spread = { mean: vector(), axes: [vector(), vector()] };

  function marginalAt(at: Spread) {
    const laplace = new Laplace(tally, design, 1e-8);
    laplace.evaluate(at, PEOPLE);
    return laplace.sumOver(PEOPLE);
  }

  test('the likelihood is near the integral over a grid', () => {
    const grid = range(-9, 9, 0.15);
    const integrals = PEOPLE.map(() => 0);
    for (const [u, v] of cross(grid, grid)) {
      const own = spread.mean.map((mean, i) => mean + u * spread.axes[0][i] + v * spread.axes[1][i]);
      const { logP } = probabilities(design, own);
      for (const person of PEOPLE)
        integrals[person] += Math.exp(sumForPerson(tally, person, logP) - (u * u + v * v) / 2);
    }
    const exact = sum(integrals, (integral) => Math.log((integral * 0.15 ** 2) / (2 * Math.PI)));
    expect(marginalAt(spread).value).toBeCloseTo(exact, 1);
  });

  test('the gradients are those of the likelihood', () => {
    const { byMean, byCovariance } = marginalAt(spread);
    const slopeAlong = (moved: (by: number) => Spread) =>
      (marginalAt(moved(1e-4)).value - marginalAt(moved(-1e-4)).value) / 2e-4;
    const [first, second] = spread.axes;
    for (const i of range(design.size)) {
      expect(byMean[i]).toBeCloseTo(
        slopeAlong((by) => ({ ...spread, mean: spread.mean.with(i, spread.mean[i] + by) })),
        3,
      );
      expect(2 * sum(first, (entry, j) => byCovariance.get(i, j) * entry)).toBeCloseTo(
        slopeAlong((by) => ({ ...spread, axes: [first.with(i, first[i] + by), second] })),
        3,
      );
    }
  });
});
