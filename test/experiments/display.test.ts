import fc from 'fast-check';
import { expect, test } from 'vitest';
import { dotsShape, flashed, place, polygonShape, presentation } from '../../experiments/display.ts';
import { rounded } from '../../stimuli/geometry.ts';

const corners = [
  [0, 0],
  [3, 1],
  [4, 4],
  [2, 2],
  [0, 3],
];

test('a stimulus is mirrored, then turned clockwise, then moved', () => {
  const placement = { mirrored: true, rotationDeg: 90, offset: [10, 20], seed: 0 };
  expect(rounded(place([[2, 1]], placement))).toEqual([[9, 18]]);
});

test('dots are listed alike in whatever order they were made', () => {
  fc.assert(
    fc.property(fc.shuffledSubarray(corners, { minLength: 5 }), (dots) => {
      expect(dotsShape(dots, 1)).toEqual(dotsShape(corners, 1));
    }),
  );
});

test('a polygon is listed alike from any vertex and in either direction', () => {
  for (const start of corners.keys()) {
    const outline = [...corners.slice(start), ...corners.slice(0, start)];
    expect(polygonShape(outline)).toEqual(polygonShape(corners));
    expect(polygonShape(outline.toReversed())).toEqual(polygonShape(corners));
  }
});

test.each([
  [
    [300, 200, 210],
    'fixation 300, stimulus 200, mask 105, mask 105',
    'a fixation cross for 300 ms, then the dot for 200 ms, then noise for 210 ms',
  ],
  [[0, 200, 0], 'stimulus 200', 'the dot for 200 ms'],
  [[300, 0, 210], 'fixation 300', 'a fixation cross for 300 ms, then the dot until the answer'],
])('times of %j show what the method says', ([fixationMs, stimulusMs, maskMs], screens, sentence) => {
  const drawing = { size: 1, shapes: [] };
  const timing = { fixationMs, stimulusMs, maskMs, restMs: 0 };
  const view = presentation(drawing, timing, [drawing, drawing]);
  expect(view.screens.map(({ role, ms }) => `${role} ${ms}`).join(', ')).toBe(screens);
  expect(view.prompt).toBe(stimulusMs === 0 ? drawing : undefined);
  expect(flashed('dot', 'noise', timing)).toBe(`A trial showed ${sentence}.`);
});
