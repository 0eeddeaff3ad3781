import { mean } from 'd3-array';
import { expect, test } from 'vitest';
import type { Point } from '../../../model/geometry.ts';
import { Judge } from '../../../scripts/parts/agreement.ts';
import { calibrationCurve, calibrationError } from '../../../scripts/parts/calibration.ts';
import { constructedExamples } from '../../../scripts/parts/examples.ts';
import { learnWeights } from '../../../scripts/parts/learn-weights.ts';
import { Lesson } from '../../../scripts/parts/lesson.ts';

test('agreement is weighted by length and averaged over people', () => {
  // The edges are 3/8, 1/8, 3/8 and 1/8 of the outline.
  const outline: Point[] = [
    [0, 0],
    [3, 0],
    [3, 1],
    [0, 1],
  ];
  const judge = new Judge({
    name: '',
    outline,
    people: [
      [0, 0, 1, 1],
      [0, 1, 1, 1],
    ],
  });
  const { rand, covering } = judge.scoreLabels([5, 5, 2, 2]);
  expect(rand).toBeCloseTo((1 + (1 - (2 * 7) / 64)) / 2, 12);
  expect(covering).toBeCloseTo((1 + (3 / 8) * (3 / 4) + (5 / 8) * (4 / 5)) / 2, 12);
  expect(judge.together(1, 2)).toBe(0.5);
});

test('the calibration error compares weighted means within bins', () => {
  const curve = calibrationCurve([
    { model: 0.02, people: 0, weight: 1 },
    { model: 0.08, people: 0.3, weight: 1 },
    { model: 1, people: 0.8, weight: 6 },
  ]);
  expect(calibrationError(curve)).toBeCloseTo(0.25 * 0.1 + 0.75 * 0.2, 12);
});

test('weights learned from constructed shapes divide new ones', () => {
  const lessons = (perKind: number, seed: number) =>
    constructedExamples(perKind, seed).map((example) => new Lesson(example));
  const weights = learnWeights(lessons(4, 1));
  const covering = mean(lessons(2, 2), (lesson) => lesson.judge.scoreLabels(lesson.labels(weights)).covering);
  expect(covering).toBeGreaterThan(0.97);
});
