import { describe, expect, test } from 'vitest';
import {
  type AnswerRow,
  fitStudy,
  type RunRecord,
  runExclusions,
  type StudyData,
  trialExclusions,
} from '../../analysis/index.ts';
import { contour } from '../../experiments/contour/index.ts';
import { studySettingsSchema } from '../../experiments/study-settings.ts';
import { unfitForJson } from './agreement.ts';
import { ramp, simulatedStudy } from './support.ts';

/** The study, with its rows changed as they are read. */
const edited = (
  data: StudyData,
  edit: (row: AnswerRow, run: RunRecord, index: number) => Partial<AnswerRow> | false,
): StudyData => ({
  ...data,
  answersOf: async (run) => (await data.answersOf(run)).map((row, index) => ({ ...row, ...edit(row, run, index) })),
});

const other = (answer: string) => (answer === 'one' ? 'two' : 'one');

describe('exclusions', async () => {
  const settings = { exclusions: { failedCalibration: true } };
  const clean = await simulatedStudy(contour, { people: 8, kind: 'person', settings });
  const changes: Partial<RunRecord>[] = [
    {},
    {},
    { calibration: 'failed' },
    { status: 'withdrawn' },
    { status: 'screened-out' },
    { status: 'abandoned' },
  ];
  const flaws = [
    { rtMs: 149 },
    { rtMs: 150 },
    { rtMs: 30_001, focusLost: true },
    { droppedFrames: 1 },
    { seenBefore: true },
  ];
  const flawed = edited(
    { ...clean, runs: clean.runs.map((run, i) => ({ ...run, ...changes[i] })) },
    (row, { place }) => {
      if (place === 1) return row.role === 'catch' && { answer: other(row.answer) };
      return place === 0 && row.role === 'main' && flaws[row.stimulus];
    },
  );

  test('each rule is counted, and the fit is given with and without them', async () => {
    const fit = await fitStudy(flawed);
    expect(fit.exclusions).toMatchObject({
      runs: { started: 8, finished: 5, unfinished: 1, withdrawn: 1, screenedOut: 1 },
      mainTrials: 6 * 343,
      excludedPeople: 2,
      excludedTrials: 2 * 343 + 4,
      without: { participants: 6, trials: 6 * 343 },
    });
    expect(fit.exclusions?.rules.map(({ rule, people, trials }) => [rule, people, trials])).toEqual([
      ['catch-trials', 1, 343],
      ['failed-calibration', 1, 343],
      ...['too-fast', 'too-slow', 'dropped-frames', 'lost-focus', 'seen-before'].map((rule) => [rule, null, 1]),
    ]);
    expect(fit).toMatchObject({ participants: 4, trials: 4 * 343 - 4 });
    const everyone = await fitStudy({ ...clean, runs: clean.runs.filter(({ place }) => place !== 3 && place !== 4) });
    expect(fit.exclusions?.without.headline?.estimate).toEqual(everyone.headline?.estimate);
    expect(fit.methods).toMatch(/8 people started and 5 finished.*in all 690 of 2,058 main trials/);
  });

  test('previews are fitted whole', async () => {
    const fit = await fitStudy({ ...flawed, kind: 'preview' });
    expect(fit).toMatchObject({ trials: 6 * 343, exclusions: { applied: false, excludedTrials: 690 } });
  });

  test('the rules can be asked about one run or trial, and turned off', async () => {
    const { exclusions } = studySettingsSchema.parse({});
    const answers = await flawed.answersOf(flawed.runs[1]);
    expect(runExclusions(flawed.runs[1], answers, exclusions)).toEqual([
      { rule: 'catch-trials', label: 'under 70% of catch trials right' },
    ]);
    expect(runExclusions(flawed.runs[2], [], exclusions)).toEqual([]);
    expect(runExclusions(flawed.runs[1], answers, { ...exclusions, minCatchAccuracy: 0 })).toEqual([]);
    const trial = { ...answers[0], focusLost: true };
    expect(trialExclusions(trial, exclusions).map(({ rule }) => rule)).toEqual(['lost-focus']);
    expect(trialExclusions(trial, { ...exclusions, lostFocus: false })).toEqual([]);
  });
});

test('the fit is identical whatever the ids and order of runs and stimuli', async () => {
  const data = await simulatedStudy(contour, { people: 13, slopeSd: 0.2 });
  const last = data.stimuli.length - 1;
  const moved: StudyData = {
    ...edited(data, ({ stimulus }) => ({ stimulus: last - stimulus })),
    runs: data.runs.map((run) => ({ ...run, id: `other-${run.seed}` })).reverse(),
    stimuli: data.stimuli.toReversed(),
    predictorsOf: (indices) => data.predictorsOf(indices.map((index) => last - index)),
  };
  const fit = await fitStudy(data, { randomSlope: true });
  expect(await fitStudy(moved, { randomSlope: true })).toEqual(fit);
  expect(unfitForJson(fit)).toEqual([]);

  const changed = edited(
    data,
    (row, { place }) => place === 5 && row.stimulus === 100 && { answer: other(row.answer) },
  );
  expect((await fitStudy(changed)).provenance.dataHash).not.toBe(fit.provenance.dataHash);
});

test('conditions are pooled, and also fitted apart', async () => {
  const settings = { conditions: [{ name: 'near' }, { name: 'far', options: { spacing: 1.2 } }] };
  const data = await simulatedStudy(ramp, { people: 5, settings });
  const fit = await fitStudy(data);
  const far = await fitStudy({ ...data, runs: data.runs.filter(({ condition }) => condition === 'far') });
  expect(fit.conditions.map(({ name, participants }) => [name, participants])).toEqual([
    ['near', 3],
    ['far', 2],
  ]);
  expect(fit.conditions[1].headline?.estimate.slope).toBeCloseTo(far.headline?.estimate.slope ?? 0, 8);
  expect(far.conditions[0].reason).toMatch(/no answers/);
  expect(fit.methods).toMatch(/Condition near: .*0\.8° apart.*Condition far: .*1\.2° apart/);
});

test('a study with no answers says so, and one with no model is refused', async () => {
  const data = await simulatedStudy(ramp, { people: 0 });
  const fit = await fitStudy(data, { hyperparameters: true, randomSlope: true });
  expect(fit).toMatchObject({ trials: 0, headline: null, hyperparameters: null, plots: null });
  expect(fit.notEstimated.hyperparameters).toMatch(/no answers/);
  await expect(fitStudy({ ...data, experiment: null })).rejects.toThrow(/no model/);
});

test('a fit stays small as a study grows', async () => {
  const sizes = [];
  for (const people of [50, 500])
    sizes.push(JSON.stringify(await fitStudy(await simulatedStudy(ramp, { people }))).length);
  expect(sizes[1]).toBeLessThan(1.1 * sizes[0]);
});
