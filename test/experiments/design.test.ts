import { range, rollup } from 'd3-array';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { catchLevel, planTrials, randomPlacement } from '../../experiments/design.ts';
import { seededRandom } from '../../stimuli/random.ts';

const stimulus = (level, geometry) => ({ key: `${level} ${geometry}`, level, features: {}, geometry });
const setOf = (levels, members) => range(levels * members).map((index) => stimulus(`level ${index % levels}`, index));

function plan(stimuli, recipe, { slot = 0, preview = false } = {}) {
  const random = seededRandom(slot);
  const arrange = () => ({ choices: ['no', 'yes'], placement: randomPlacement(random) });
  const defaults = { trialsPerLevel: 1, practiceTrials: 0, catchTrials: 0, previewTrials: 4, rank: (value) => value };
  return planTrials(stimuli, { random, slot, preview }, { ...defaults, arrange, ...recipe });
}

function unevenness(stimuli, trials) {
  const counts = rollup(
    trials,
    (same) => same.length,
    ({ stimulus }) => stimulus,
  );
  const all = stimuli.map((_, index) => counts.get(index) ?? 0);
  return Math.max(...all) - Math.min(...all);
}

const upTo = (max) => fc.integer({ min: 1, max });

test('any number of people cover the stimuli evenly, and each gets every level equally', () => {
  fc.assert(
    fc.property(upTo(5), upTo(20), upTo(30), upTo(12), (levels, members, trialsPerLevel, people) => {
      const stimuli = setOf(levels, members);
      const runs = range(people).map((slot) => plan(stimuli, { trialsPerLevel }, { slot }));
      expect(unevenness(stimuli, runs.flat())).toBeLessThanOrEqual(1);
      const perLevel = rollup(
        runs.at(-1),
        (same) => same.length,
        (trial) => stimuli[trial.stimulus].level,
      );
      expect([...perLevel.values()]).toEqual(Array(levels).fill(trialsPerLevel));
    }),
  );
});

test('people who divide a set of trials cover it between them', () => {
  fc.assert(
    fc.property(upTo(60), upTo(9), (levels, peoplePerSet) => {
      const stimuli = setOf(levels, 1);
      const runs = range(peoplePerSet).map((slot) => plan(stimuli, { peoplePerSet }, { slot }));
      expect(runs[0]).toHaveLength(Math.ceil(levels / peoplePerSet));
      expect(new Set(runs.flat().map((trial) => trial.stimulus)).size).toBe(levels);
      expect(unevenness(stimuli, runs.flat())).toBeLessThanOrEqual(1);
    }),
  );
});

test('only catch stimuli have a right answer, and they are never main trials', () => {
  const stimuli = [...setOf(3, 1), stimulus(catchLevel('yes'), 9)];
  const trials = plan(stimuli, { catchTrials: 2, practiceTrials: 2 });
  const summary = trials.map(({ role, stimulus, correct }) => `${role} ${stimulus === 3} ${correct}`);
  expect(summary.slice(0, 2)).toEqual(['practice true yes', 'practice false null']);
  expect(summary.slice(2).sort()).toEqual([...Array(2).fill('catch true yes'), ...Array(3).fill('main false null')]);
});

test('a set without catch stimuli gets no catch trials', () => {
  expect(plan(setOf(2, 1), { catchTrials: 5, practiceTrials: 1 }).map(({ role }) => role)).toEqual([
    'practice',
    'main',
    'main',
  ]);
});

test('practice gives away no stimulus of the run while there are others', () => {
  const trials = plan(setOf(2, 10), { trialsPerLevel: 5, practiceTrials: 10 });
  expect(new Set(trials.map((trial) => trial.stimulus)).size).toBe(20);
});

test('a preview takes stimuli at even steps of rank', () => {
  const trials = plan(setOf(40, 1), { rank: (value) => -value }, { preview: true });
  expect(trials.map((trial) => trial.stimulus).sort((a, b) => a - b)).toEqual([4, 14, 24, 34]);
});
