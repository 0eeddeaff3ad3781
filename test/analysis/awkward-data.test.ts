import fc from 'fast-check';
import { expect, test } from 'vitest';
import { fitsCsv, fitTable, renderReport, summaryText } from '../../analysis/index.ts';
import { unfitForJson } from './agreement.ts';
import { EVERYTHING } from './support.ts';

type Row = [person: number | string, x: number, y: number];

const fitOf = (rows: Row[]) =>
  fitTable(['person,x,z,y', ...rows.map(([person, x, y]) => [person, x, x * x, y].join())].join('\n'), EVERYTHING);

const smallTables = fc.array(
  fc.tuple(fc.integer({ min: 1, max: 4 }), fc.integer({ min: -4, max: 4 }), fc.integer({ min: 0, max: 1 })),
  { minLength: 1, maxLength: 40, size: 'max' },
);

test.each<[string, Row[], RegExp]>([
  ['no complete row', [['NA', 1, 1]], /no answers/],
  [
    'one kind of answer',
    [
      [1, 1, 1],
      [2, 2, 1],
    ],
    /one kind/,
  ],
  [
    'a constant predictor',
    [
      [1, 0.3, 1],
      [2, 0.3, 0],
    ],
    /same on every trial/,
  ],
])('with %s, every estimate is null and says why', async (_, rows, reason) => {
  const fit = await fitOf(rows);
  for (const key of ['headline', 'logistic', 'firth', 'pooledLogOdds', 'randomIntercept', 'randomSlope'] as const) {
    expect(fit[key]).toBeNull();
    expect(fit.notEstimated[key]).toMatch(reason);
  }
  expect(summaryText(fit)).toMatch(reason);
  expect(await renderReport(fit)).toMatch(reason);
});

test('one person gets plain errors and no estimate that needs several', async () => {
  const fit = await fitOf([0, 1, 0, 1, 1].map((y, x) => [1, x, y]));
  expect(fit.headline).toMatchObject({ df: null, se: fit.logistic?.se });
  expect(fit.logistic?.clusteredSe).toBeNull();
  expect(fit.notEstimated.randomIntercept).toMatch(/two people/);
  expect(fit.comparison?.verdict).toMatch(/by AIC/);
});

test('people who are copies of each other do not get an interval of no width', async () => {
  const fit = await fitOf([1, 2, 3].flatMap((person) => [0, 1, 0, 1, 1].map((y, x): Row => [person, x, y])));
  expect(fit.headline?.se).toEqual(fit.logistic?.se);
});

test('any small table gives finite numbers, or null with a reason', async () => {
  await fc.assert(
    fc.asyncProperty(smallTables, async (rows) => {
      const fit = await fitOf(rows);
      expect(unfitForJson(fit)).toEqual([]);
      const unexplained = Object.entries(fit).filter(([key, value]) => value === null && !(key in fit.notEstimated));
      expect(unexplained.map(([key]) => key)).toEqual(['published', 'exclusions']);
      expect(summaryText(fit) + fitsCsv(fit) + fit.methods).not.toMatch(/NaN|Infinity|undefined/);
    }),
    { numRuns: 200 },
  );
});

test('Firth’s fit is the headline exactly when a cut sorts the answers', async () => {
  await fc.assert(
    fc.asyncProperty(smallTables, async (rows) => {
      const [zeros, ones] = [0, 1].map((answer) => rows.filter(([, , y]) => y === answer).map(([, x]) => x));
      fc.pre(zeros.length > 0 && ones.length > 0 && new Set(rows.map(([, x]) => x)).size > 1);
      const separated = Math.max(...zeros) <= Math.min(...ones) || Math.max(...ones) <= Math.min(...zeros);
      expect((await fitOf(rows)).headline?.method).toBe(separated ? 'firth' : 'logistic');
    }),
    { numRuns: 200 },
  );
});

test('the order of the rows changes nothing', async () => {
  await fc.assert(
    fc.asyncProperty(smallTables, async (rows) => {
      expect(await fitOf(rows.toReversed())).toEqual(await fitOf(rows));
    }),
    { numRuns: 30 },
  );
});

test('the predictor’s units and origin change only the coefficients’ units', async () => {
  const units = fc.tuple(fc.constantFrom(1e-9, 1e-3, -1, 1e6, 1e12), fc.constantFrom(0, 7, -1e5));
  await fc.assert(
    fc.asyncProperty(smallTables, units, async (rows, [scale, shift]) => {
      const { headline } = await fitOf(rows);
      const moved = (await fitOf(rows.map(([person, x, y]) => [person, scale * (x + shift), y]))).headline;
      expect(moved?.method).toBe(headline?.method);
      if (headline && moved) expect(moved.estimate.slope * scale).toBeCloseTo(headline.estimate.slope, 4);
    }),
    { numRuns: 60 },
  );
});
