import { pairs, range } from 'd3-array';
import { expect, test } from 'vitest';
import { association } from '../../experiments/association/index.ts';
import { logMarginal } from '../../model/index.ts';
import { directionDeg, distance } from '../../stimuli/geometry.ts';
import { studyOf } from './support.ts';

const study = await studyOf(association);

test('two straight segments of five dots lie at the gap and angle that the features name', () => {
  for (const { features, geometry } of study.main) {
    const steps = pairs(geometry.dots, distance).map((step) => step / 0.5);
    const headings = pairs(geometry.dots, (a, b) => directionDeg([b[0] - a[0], b[1] - a[1]]));
    const near = (values) => values.map((value) => expect.closeTo(value, 6));
    expect(steps).toEqual(near([1, 1, 1, 1, features.gap_spacings, 1, 1, 1, 1]));
    expect(headings).toEqual(near([0, 0, 0, 0, 0.5, 1, 1, 1, 1].map((share) => share * features.angle_deg)));
  }
});

test('the prediction is Equation 10, by hand from three marginals', () => {
  const stimulus = study.main.find(({ key }) => key === 'gap 2 angle 45');
  const { dots } = stimulus.geometry;
  const marginal = (points) => logMarginal(points, { objects: 'contour', preset: 'paper', unit: 0.5 });
  // α Γ(5)² / Γ(10)
  const priorOdds = (0.1 * 24 ** 2) / 362_880;
  const byHand = Math.log(priorOdds) + marginal(dots.slice(0, 5)) + marginal(dots.slice(5)) - marginal(dots);
  expect(study.predict(stimulus)).toBeCloseTo(byHand, 2);
});

test('two contours grow likelier with the gap and with the angle, as in Figure 5', () => {
  const predictions = study.main.map((stimulus) => study.predict(stimulus));
  // Seven angles at each of six gaps.
  for (const index of range(42)) {
    if (index % 7 > 0) expect(predictions[index]).toBeGreaterThan(predictions[index - 1]);
    if (index >= 7) expect(predictions[index]).toBeGreaterThan(predictions[index - 7]);
  }
  expect([predictions[0], predictions[41]].map(Math.sign)).toEqual([-1, 1]);
});
