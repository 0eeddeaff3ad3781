import { cross, min } from 'd3-array';
import { expect, test } from 'vitest';
import { lattice } from '../../experiments/lattice/index.ts';
import { distance } from '../../stimuli/geometry.ts';
import reference from '../fixtures/reference/contours.json' with { type: 'json' };
import { studyOf } from './support.ts';

const study = await studyOf(lattice);

test('the predictor meets the reference', async () => {
  const { main, predict } = await studyOf(lattice, { ratios: reference.lattices.map(({ ratio }) => ratio) });
  for (const [index, { logColumnsOverRows }] of reference.lattices.entries()) {
    expect(Math.abs(predict(main[index]) - logColumnsOverRows)).toBeLessThan(0.01);
  }
});

test('a direction’s predictors depend on its length alone', async () => {
  const square = study.main[0];
  const [stretched] = (await studyOf(lattice, { ratios: [Math.SQRT2] })).main;
  const [hexagonal] = (await studyOf(lattice, { ratios: [1], anglesDeg: [60] })).main;
  expect(study.predict(square, 'log_posterior_ratio_d')).toBeCloseTo(study.predict(stretched), 1);
  expect(study.predict(hexagonal, 'log_posterior_ratio_c')).toBeCloseTo(0, 2);
  expect(study.predict(hexagonal, 'relative_distance_c')).toBeCloseTo(0);
  expect(study.predict(hexagonal, 'relative_distance_d')).toBeCloseTo(Math.sqrt(3) - 1);
});

test('a default run has 240 main trials of fixation, lattice and a mask that moves', () => {
  const plan = study.plan();
  expect(plan.filter(({ role }) => role === 'main')).toHaveLength(240);
  const { screens, restMs, prompt } = study.view(plan[0]);
  expect(screens.map(({ role, ms }) => `${role} ${ms}`)).toEqual([
    'fixation 300',
    'stimulus 300',
    'mask 70',
    'mask 70',
    'mask 70',
  ]);
  expect([restMs, prompt]).toEqual([580, undefined]);
  expect(screens[2].drawing).not.toEqual(screens[3].drawing);
  expect(screens[1].drawing.shapes[0].diameter).toBeCloseTo(10 / 30, 3);
});

test('each icon points along the dots of the answer behind it, however the lattice is placed', async () => {
  const { plan, view, stimuli } = await studyOf(lattice, {
    ratios: [1.2, 1.5],
    anglesDeg: [75, 90],
    trialsPerLevel: 6,
  });
  for (const trial of plan().filter(({ role }) => role === 'main')) {
    const { ratio, angle_deg } = stimuli[trial.stimulus].features;
    const diagonal = (sign) => Math.sqrt(1 + ratio ** 2 + sign * 2 * ratio * Math.cos((angle_deg * Math.PI) / 180));
    const lengths = { a: 1, b: ratio, c: diagonal(-1), d: diagonal(1) };
    const { screens, choices } = view(trial);
    const dots = screens[1].drawing.shapes[0].points;
    choices.forEach(({ icon }, position) => {
      const [x, y] = icon.shapes[1].points[1];
      const along = cross(dots, dots).filter(
        ([p, q]) => p !== q && Math.abs((q[0] - p[0]) * y - (q[1] - p[1]) * x) < 0.005,
      );
      expect(min(along, ([p, q]) => distance(p, q))).toBeCloseTo((lengths[trial.choices[position]] * 10) / 7.5, 2);
    });
  }
});

test('the binary fit is b against a', () => {
  expect(lattice.answers.map((answer) => lattice.outcome.of(answer, null))).toEqual([0, 1, null, null]);
});
