import { pairs } from 'd3-array';
import { expect, test } from 'vitest';
import { contour } from '../../experiments/contour/index.ts';
import { dotChain } from '../../stimuli/dots.ts';
import { distance } from '../../stimuli/geometry.ts';
import reference from '../fixtures/reference/contours.json' with { type: 'json' };
import { studyOf } from './support.ts';

const study = await studyOf(contour);
const withTurns = (turns) => study.main.find(({ key }) => key === `turns ${turns}`);

test('a person sees each of the 343 patterns once, as six dots 0.8° apart', () => {
  const shown = study.plan().filter(({ role }) => role === 'main');
  expect(shown).toHaveLength(343);
  expect(new Set(shown.map(({ stimulus }) => stimulus)).size).toBe(343);
  for (const { geometry } of study.main) {
    expect(pairs(geometry.dots, distance)).toEqual(Array(5).fill(expect.closeTo(0.8, 9)));
  }
});

test.each(reference.oneOrTwo)('turns of $turnsDeg meet the reference', async ({ turnsDeg, logTwoOverOne }) => {
  const prediction = await study.predict({ geometry: { dots: dotChain(Array(5).fill(0.8), turnsDeg) } });
  expect(Math.abs(prediction - logTwoOverOne)).toBeLessThan(0.01);
});

test('a pattern and its mirror image have one prediction', async () => {
  for (const [index, stimulus] of study.main.slice(0, 171).entries()) {
    const difference = (await study.predict(stimulus)) - (await study.predict(study.main.at(-1 - index)));
    expect(Math.abs(difference), stimulus.key).toBeLessThan(0.01);
  }
});

test('the explanation has two contours exactly when the prediction favours two', () => {
  for (const stimulus of study.main.slice(0, 60)) {
    const { shapes } = contour.explain(stimulus.geometry, { hyperparameters: {} });
    expect(shapes.filter(({ kind }) => kind === 'dots')).toHaveLength(study.predict(stimulus) > 0 ? 2 : 1);
  }
});

test('the rivals have their values by hand', () => {
  const stimulus = withTurns('30 -45 0 0');
  const square = (Math.PI / 180) ** 2;
  expect(study.predict(stimulus, 'largest_turn')).toBe(45);
  expect(study.predict(stimulus, 'squared_turns')).toBeCloseTo((900 + 2025) * square);
  expect(study.predict(stimulus, 'squared_changes')).toBeCloseTo((5625 + 2025) * square);
});

test('seven people divide the design with all four turns', async () => {
  const { main, plan } = await studyOf(contour, { variedTurns: 4, peoplePerSet: 7 });
  const shown = [0, 1, 2, 3, 4, 5, 6].flatMap((slot) => plan(slot).filter(({ role }) => role === 'main'));
  expect([main.length, shown.length, new Set(shown.map(({ stimulus }) => stimulus)).size]).toEqual([2401, 2401, 2401]);
});

test('counterbalancing swaps the labels with the answers, and leaves the keys', async () => {
  const { plan, view } = await studyOf(contour, { counterbalance: true, keys: 'as' });
  const [first, second] = [plan(0)[0], plan(1)[0]];
  expect([first.choices, second.choices]).toEqual([
    ['one', 'two'],
    ['two', 'one'],
  ]);
  expect(view(second).choices).toEqual([
    { label: 'choice.two', key: 'a' },
    { label: 'choice.one', key: 's' },
  ]);
});

test.each([
  [{ dotDiameter: 0.9 }, 'dotDiameter', /smaller than their spacing/],
  [{ turnsDeg: [15, 15] }, 'turnsDeg', /each level once/],
  [{ keys: 'ff' }, 'keys', /2 different/],
  [{ keys: 'F J' }, 'keys', /2 different/],
  [{ variedTurns: 4, trialsPerLevel: 3 }, 'peoplePerSet', /over 5000 trials/],
])('%j is refused, at the field to change', (options, field, message) => {
  expect(contour.options.safeParse(options).error.issues).toMatchObject([
    { path: [field], message: expect.stringMatching(message) },
  ]);
});
