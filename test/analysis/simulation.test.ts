import { range } from 'd3-array';
import { describe, expect, test } from 'vitest';
import { csvRows, drawObserver, fitStudy, fitTable, power, powerText, simulateChoice } from '../../analysis/index.ts';
import { contour } from '../../experiments/contour/index.ts';
import { lattice } from '../../experiments/lattice/index.ts';
import { parts } from '../../experiments/parts/index.ts';
import { seededRandom } from '../../stimuli/random.ts';
import { coverage } from './coverage.ts';
import { ramp, simulatedStudy } from './support.ts';

test('the fit recovers the observers’ rule, and finds the model better than its rivals', async () => {
  const { headline, comparison } = await fitStudy(
    await simulatedStudy(contour, { people: 60, intercept: 2, slope: 0.7 }),
  );
  expect(headline?.estimate.intercept).toBeCloseTo(2, 0.6);
  expect(headline?.estimate.slope).toBeCloseTo(0.7, 1.1);
  expect(comparison?.verdict).toMatch(/^The model wins/);
});

test('observers who go by a rival make the model lose, and the verdict says so', async () => {
  const perceive = (_: unknown, { largest_turn }: Record<string, number>) => ({
    log_posterior_ratio: largest_turn / 10 - 6,
  });
  const { comparison } = await fitStudy(await simulatedStudy(contour, { people: 10, perceive }));
  expect(comparison?.verdict).toMatch(/^A rival wins: “Largest turn”/);
});

test('with four answers, the binary fit and the conditional logit recover the same rule', async () => {
  const fit = await fitStudy(await simulatedStudy(lattice, { people: 150, intercept: 0.3, slope: 0.15 }));
  for (const estimate of [fit.headline?.estimate, fit.conditionalLogit?.estimate]) {
    expect(estimate?.intercept).toBeCloseTo(0.3, 1);
    expect(estimate?.slope).toBeCloseTo(0.15, 1.8);
  }
  expect(fit.conditionalLogit?.trials).toBeGreaterThan(fit.trials);
});

test('where one answer is right, the wrong ones are equally likely, and catch trials are never missed', () => {
  const random = seededRandom(1);
  const [choices, correct] = [parts.answers, parts.answers[2]];
  const shares = (role: 'main' | 'catch') => {
    const picks = range(20_000).map(() =>
      simulateChoice(
        parts,
        { role, choices, correct },
        { log_posterior_ratio: 2 },
        { intercept: -1, slope: 0.5 },
        random,
      ),
    );
    return choices.map((_, choice) => picks.filter((pick) => pick === choice).length / picks.length);
  };
  expect(shares('main')).toEqual([1 / 6, 1 / 6, 1 / 2, 1 / 6].map((share) => expect.closeTo(share, 1.7)));
  expect(shares('catch')).toEqual([0, 0, 1, 0]);
});

test('with 30 people who differ, the 95% interval covers the population’s slope 93% to 97% of the time', () => {
  const population = { intercept: 0.5, slope: 1, interceptSd: 0.7, slopeSd: 0.4 };
  const { slope, headline, plain } = coverage(range(-3, 3, 0.1), population, { studies: 2000 });
  expect(slope).toBeLessThan(0.9);
  expect(headline).toBeGreaterThan(0.93);
  expect(headline).toBeLessThan(0.97);
  expect(plain).toBeLessThan(0.8);
});

test('it does so too where a far-off stimulus lets a few flat curves pull the slope', () => {
  const xs = [0, -0.8, -1.6, -2.4, -3.2, -4.4, -5.6, -7, -9.5, -12, -20, -38].flatMap((x) => range(20).map(() => x));
  const { headline } = coverage(xs, { intercept: 0, slope: 0.25, interceptSd: 0.5, slopeSd: 0.075 }, { studies: 2000 });
  expect(headline).toBeGreaterThan(0.93);
  expect(headline).toBeLessThan(0.97);
});

test('an interval is not widened for a skewness that is plain but harmless among many people', async () => {
  const { headline } = await fitStudy(await simulatedStudy(ramp, { people: 2000, slope: 2, slopeSd: 0.6 }));
  expect(headline?.widening).toEqual({ intercept: 1, slope: 1 });
});

test('the noise ceiling is the R² that the true predictor reaches', async () => {
  const { noiseCeiling, pooledLogOdds } = await fitStudy(
    await simulatedStudy(contour, { people: 30, slope: 0.4, intercept: 1 }),
  );
  expect(pooledLogOdds?.r2).toBeLessThan(0.8);
  expect(noiseCeiling?.reliability).toBeCloseTo(pooledLogOdds?.r2 ?? 0, 1);
});

test('power agrees with the formula for a t test, and is 5% where there is no slope', async () => {
  const data = await simulatedStudy(ramp, { people: 0 });
  const powerWith = async (slope: number) =>
    (await power(data, { slope, slopeSd: 0, intercept: 0, interceptSd: 0, participants: 12, simulations: 600 }))
      .goals[0].tried[0].power;
  // A person's information on the slope is Σ x² p q = 33.95. In R, power.t.test(12, 0.1 * sqrt(33.95), type = "one") is 0.453.
  expect(await powerWith(0.1)).toBeCloseTo(0.453, 1);
  expect(await powerWith(0)).toBeCloseTo(0.05, 1.3);
});

test('a weaker slope takes more people, and a rival more than the slope', async () => {
  const data = await simulatedStudy(ramp, { people: 0 });
  const [weak, strong] = await Promise.all([0.4, 1].map((slope) => power(data, { slope, simulations: 50 })));
  const [[weakSlope, weakRival], [strongSlope, strongRival]] = [weak, strong].map(({ goals }) =>
    goals.map(({ participants }) => participants ?? Infinity),
  );
  expect(weakSlope).toBeGreaterThan(strongSlope);
  expect(weakRival).toBeGreaterThan(strongRival);
  expect(strongRival).toBeGreaterThan(strongSlope);
  expect(powerText(weak)).toMatch(/^SIMULATED/);
  await expect(power(data, { target: 2 })).rejects.toThrow(/target/);
});

test('hyperparameters move to those that the observers use, and are judged better on people left out', async () => {
  const perceive = ({ geometry }: { geometry: unknown }) => ({ bent: Math.tanh((geometry as number) * 2) / 2 });
  const { hyperparameters } = await fitStudy(await simulatedStudy(ramp, { people: 60, slope: 4, perceive }), {
    hyperparameters: true,
  });
  const [bend, idle] = hyperparameters?.values ?? [];
  expect(bend.fitted).toBeCloseTo(2, 0);
  expect(idle.fitted).toBe(idle.paper);
  expect(hyperparameters?.winner).toBe('fitted');
});

test('hyperparameters gain nothing where the paper’s are right', async () => {
  const { hyperparameters } = await fitStudy(await simulatedStudy(ramp, { people: 20 }), { hyperparameters: true });
  expect(hyperparameters?.fittedAdvantage.interval[0]).toBeLessThanOrEqual(0);
});

describe('where slopes differ', () => {
  const population = { intercept: 0, slope: 0.25, interceptSd: 0.5, slopeSd: 0.1 };

  test('the model wins if it is true, although a rival fits the average curve better', async () => {
    const fit = await fitStudy(await simulatedStudy(lattice, { people: 400, ...population }));
    expect(fit.comparison?.rivals[0].aic).toBeLessThan(fit.comparison?.model.aic ?? 0);
    for (const comparison of [fit.comparison, fit.conditionalLogit?.comparison]) {
      expect(comparison?.verdict).toMatch(/^The model wins/);
      expect(comparison?.rivals[0].log10BayesFactor).toBeGreaterThan(1);
    }
  });

  test('a true rival wins', async () => {
    const perceive = (_: unknown, values: Record<string, number>) =>
      Object.fromEntries(
        ['', '_c', '_d'].map((end) => [`log_posterior_ratio${end}`, -28 * values[`relative_distance${end}`]]),
      );
    const fit = await fitStudy(await simulatedStudy(lattice, { people: 400, ...population, perceive }));
    expect(fit.comparison?.verdict).toMatch(/^A rival wins/);
    expect(fit.conditionalLogit?.comparison?.verdict).toMatch(/^A rival wins/);
  });

  test('the paper’s hyperparameters are not beaten if they are true', async () => {
    const data = await simulatedStudy(ramp, { people: 300, slope: 2, slopeSd: 1 });
    expect((await fitStudy(data, { hyperparameters: true })).hyperparameters?.winner).toBeNull();
  });

  test.each([1, 4])('thousands of people with %i answers each do not make a wrong predictor win', async (answers) => {
    const random = seededRandom(answers);
    const rows = range(4000).flatMap((person) => {
      const { intercept, slope } = drawObserver(population, random);
      return range(answers).map(() => {
        const ratio = random.pick([1, 1.05, 1.1, 1.2, 1.4, 2]);
        const [line, curve] = [-28 * (ratio - 1), -13 * (ratio ** 2 - 1)];
        return [person, line, curve, Number(random.uniform() < 1 / (1 + Math.exp(-intercept - slope * line)))];
      });
    });
    const columns = { predictor: 'line', response: 'y', participant: 'person', rivals: [['curve']] };
    const { comparison } = await fitTable(csvRows([['person', 'line', 'curve', 'y'], ...rows]), columns);
    expect(comparison?.verdict).toMatch(/^No clear winner/);
  });
});

test('people who each follow a cut of their own without noise do not make the model lose', async () => {
  const population = { intercept: 2500, slope: 900, interceptSd: 500, slopeSd: 270 };
  for (const seed of range(3)) {
    const { comparison } = await fitStudy(await simulatedStudy(contour, { people: 10, seed, ...population }));
    expect(comparison?.verdict).not.toMatch(/^A rival wins/);
  }
});
