import { mean, range, sum } from 'd3-array';
import fc from 'fast-check';
import { describe, expect, test, vi } from 'vitest';
import { z } from 'zod';
import { experiments, starterExperiments } from '../../experiments/list.ts';
import { RUNTIME_WORDING } from '../../experiments/runtime/wording.ts';
import { drawingToSvg } from '../../stimuli/svg.ts';
import { studyOf } from './support.ts';

// The example imports the package by name, which need not be built for this test.
vi.mock('pragnanz/experiments', () => import('../../experiments/index.ts'));
const { default: ownTask } = await import('../../examples/own-task.mjs');

/** An unhurried answer. */
const THINKING_MS = 1500;

/** Half the side of the smallest square about the origin that holds a shape. */
function reach(shape) {
  if (shape.kind === 'image') return Math.max(shape.width, shape.height) / 2;
  const centres = shape.points ?? [shape.centre];
  return Math.max(...centres.flat().map(Math.abs)) + ((shape.diameter ?? 0) + (shape.width ?? 0)) / 2;
}

function expectToFit(drawing, size = drawing.size) {
  expect(drawing.size).toBeLessThanOrEqual(size);
  expect(drawing.shapes.length).toBeGreaterThan(0);
  expect(Math.max(...drawing.shapes.map(reach))).toBeLessThanOrEqual(drawing.size / 2 + 0.001);
}

function expectViewToFit(view, size) {
  for (const drawing of [...view.screens.map((screen) => screen.drawing), view.prompt])
    if (drawing) expectToFit(drawing, size);
  for (const { icon } of view.choices) if (icon) expectToFit(icon);
}

/** A view without what is seen: positions, and which image. */
const skeleton = (view) =>
  JSON.stringify(view, (key, value) => (['points', 'centre', 'id'].includes(key) ? undefined : value));

/** Any value that a field's bounds allow, with the bounds themselves often. Counts stay small, for speed. */
function anyValue(field) {
  if (field.type === 'boolean') return fc.boolean();
  if (field.type === 'integer')
    return fc.integer({ min: field.minimum, max: Math.min(field.maximum, field.minimum + 3) });
  if (field.type === 'number') {
    const between = fc
      .integer({ min: 0, max: 100 })
      .map((step) => field.minimum + (step / 100) * (field.maximum - field.minimum));
    return fc.oneof(fc.constantFrom(field.minimum, field.maximum), between);
  }
  if (field.items?.type === 'number') return fc.uniqueArray(anyValue(field.items), { minLength: 1, maxLength: 3 });
  return fc.constant(field.default);
}

test('the starter tasks are the three of the paper, and names are unique', () => {
  expect(starterExperiments.map(({ name }) => name).sort()).toEqual(['contour', 'lattice', 'parts']);
  expect(experiments).toEqual(expect.arrayContaining(starterExperiments));
  expect(new Set(experiments.map(({ name }) => name)).size).toBe(experiments.length);
});

describe.each([...experiments, ownTask])('$name', async (task) => {
  const schema = z.toJSONSchema(task.options, { io: 'input' });
  const study = await studyOf(task);
  const plan = study.plan();
  const views = plan.map(study.view);
  const predictions = new Map();
  for (const { stimulus } of [...plan, ...study.plan(0, true)]) {
    if (!predictions.has(stimulus)) predictions.set(stimulus, await study.predict(study.stimuli[stimulus]));
  }

  const mainPredictions = (trials) =>
    trials.filter(({ role }) => role === 'main').map(({ stimulus }) => predictions.get(stimulus));

  test('a form can be made from its options', () => {
    expect(schema.additionalProperties).toBe(false);
    for (const [name, field] of Object.entries(schema.properties)) {
      expect(field, name).toMatchObject({
        title: expect.any(String),
        description: expect.stringMatching(/The default is (ours|from .+)\.$/),
        default: expect.anything(),
      });
      expect(['number', 'integer', 'boolean', 'string', 'array'], name).toContain(field.type);
      if (field.type === 'array') expect(field.maxItems, name).toBeLessThanOrEqual(1000);
      const value = field.items ?? field;
      if (['number', 'integer'].includes(value.type)) expect(value.maximum - value.minimum, name).toBeLessThan(1e6);
    }
    expect(task.options.parse(study.options)).toEqual(study.options);
  });

  test('its stimuli have unique keys and the same features, and follow from the seed', async () => {
    const { stimuli } = study;
    expect(new Set(stimuli.map(({ key }) => key)).size).toBe(stimuli.length);
    expect(new Set(stimuli.map(({ features }) => Object.keys(features).join())).size).toBe(1);
    const columns = [...Object.keys(stimuli[0].features), ...Object.keys(task.predictors)];
    expect(columns.join(' ')).toMatch(/^[a-z0-9_ ]+$/);
    expect(new Set(columns).size).toBe(columns.length);
    expect((await studyOf(task)).stimuli).toEqual(stimuli);
  });

  test('a run has practice first, then main trials with catch trials among them', () => {
    const roles = plan.map(({ role }) => role[0]).join('');
    expect(roles).toMatch(/^p+[mc]+$/);
    expect(roles).toMatch(/mc+m+c+m/);
    for (const { role, choices, correct } of plan) {
      expect(choices.toSorted()).toEqual(task.answers.toSorted());
      expect(role === 'catch' ? choices : [...choices, null]).toContain(correct);
    }
    expect(JSON.parse(JSON.stringify(plan))).toEqual(study.plan());
    expect(study.plan(1).map(({ stimulus }) => stimulus)).not.toEqual(plan.map(({ stimulus }) => stimulus));
  });

  test('someone who always presses one key fails the catch trials', () => {
    const catches = range(20).flatMap((slot) => study.plan(slot).filter(({ role }) => role === 'catch'));
    for (const position of range(task.answers.length)) {
      expect(mean(catches, ({ choices, correct }) => Number(choices[position] === correct))).toBeLessThan(0.6);
    }
  });

  test('a run takes at most 15 minutes, and a preview about two', () => {
    const minutes = (shown) =>
      sum(shown, ({ screens, restMs }) => sum(screens, ({ ms }) => ms) + THINKING_MS + restMs) / 60_000;
    expect(minutes(views)).toBeLessThanOrEqual(14);
    expect(minutes(study.plan(0, true).map(study.view))).toSatisfy((length) => length > 1 && length < 2);
  });

  test('a preview spans the predictor', () => {
    const [whole, preview] = [plan, study.plan(0, true)].map(mainPredictions);
    const [least, most] = [Math.min(...preview), Math.max(...preview)];
    expect(mean(whole, (value) => Number(value >= least && value <= most))).toBeGreaterThan(0.85);
  });

  test('views differ only in what is seen, so that none gives away its role, answer or prediction', () => {
    expect(new Set(views.map(skeleton)).size).toBe(1);
  });

  test('views fit the task’s size, and a whole run’s are small', () => {
    for (const view of views) expectViewToFit(view, task.size(study.options));
    expect(task.size(study.options)).toBeLessThanOrEqual(10);
    const json = JSON.stringify(views);
    expect(json).not.toMatch(/\.\d{4}|null/);
    expect(json.length).toBeLessThan(1_000_000);
  });

  test('each choice has its own key, and every text is in the wording', () => {
    const [{ choices }] = views;
    expect(new Set(choices.map(({ key }) => key)).size).toBe(task.answers.length);
    const pages = task.instructions(study.options);
    const figures = pages.flatMap((page) => page.figures);
    expect(figures.length).toBeGreaterThan(0);
    for (const { drawing } of figures) expectToFit(drawing);
    const used = [
      'question',
      ...choices.map(({ label }) => label),
      ...pages.map(({ text }) => text),
      ...figures.map(({ caption }) => caption),
    ];
    expect(new Set(used)).toEqual(new Set(Object.keys(task.wording)));
    expect(used.filter((key) => key in RUNTIME_WORDING)).toEqual([]);
  });

  test('every account names predictors that give finite numbers', async () => {
    const accounts = [task.model, ...task.rivals];
    const named = accounts.flatMap(({ predictors, alternatives = {} }) => [
      ...predictors,
      ...Object.values(alternatives),
    ]);
    expect(new Set(named)).toEqual(new Set(Object.keys(task.predictors)));
    expect(task.model.predictors).toHaveLength(1);
    expect(task.rivals.length).toBeGreaterThan(0);
    expect([...predictions.values()].filter((value) => !Number.isFinite(value))).toEqual([]);
    for (const stimulus of [study.stimuli[0], study.stimuli.at(-1)]) {
      for (const name of named) expect(await study.predict(stimulus, name), name).toSatisfy(Number.isFinite);
    }
  });

  test('the typical observer gives both responses, and depends on the stimulus', () => {
    const { intercept, slope } = task.typicalObserver;
    const chances = mainPredictions(plan).map((value) => 1 / (1 + Math.exp(-intercept - slope * value)));
    expect(mean(chances)).toSatisfy((chance) => chance > 0.2 && chance < 0.8);
    expect(Math.max(...chances) - Math.min(...chances)).toBeGreaterThan(0.4);
    expect(Math.min(...chances)).toBeGreaterThanOrEqual(task.outcome.guessRate ?? 0);
    const outcomes = task.answers.map((answer) => task.outcome.of(answer, task.answers[0]));
    expect(outcomes).toEqual(expect.arrayContaining([0, 1]));
  });

  test.each(Object.entries(task.hyperparameters ?? {}))(
    '%s moves the prediction, but not at the paper’s value',
    async (name, { paper }) => {
      const stimulus = study.main.at(-1);
      const predict = (hyperparameters) => study.predict(stimulus, undefined, hyperparameters);
      expect(await predict({ [name]: paper })).toBe(await predict({}));
      expect(Math.abs((await predict({ [name]: 3 * paper })) - (await predict({})))).toBeGreaterThan(0.01);
    },
  );

  test('a stimulus can be pictured and explained', async () => {
    for (const { geometry } of [study.main[0], study.main.at(-1)]) {
      const drawings = [
        task.picture(geometry),
        await task.explain(geometry, { hyperparameters: {}, images: study.images }),
      ];
      for (const drawing of drawings) {
        expectToFit(drawing);
        expect(drawingToSvg(drawing, { pixels: 100 })).not.toMatch(/NaN|undefined/);
      }
    }
  });

  test('any legal options give views that fit, finite predictions and a method without gaps', async () => {
    const fields = Object.entries(schema.properties).map(([name, field]) => [name, anyValue(field)]);
    const legal = fc.record(Object.fromEntries(fields)).filter((options) => task.options.safeParse(options).success);
    const holds = async (changes) => {
      const other = await studyOf(task, changes);
      const trials = other.plan();
      expect(trials.some(({ role }) => role === 'main')).toBe(true);
      for (const trial of trials.slice(0, 40)) expectViewToFit(other.view(trial), task.size(other.options));
      for (const { figures } of task.instructions(other.options))
        for (const { drawing } of figures) expectToFit(drawing);
      for (const name of Object.keys(task.predictors)) {
        expect(await other.predict(other.main.at(-1), name), name).toSatisfy(Number.isFinite);
      }
      expect(task.method(other.options)).not.toMatch(/NaN|undefined|object/);
    };
    await fc.assert(fc.asyncProperty(legal, holds), { numRuns: 12 });
  });
});
