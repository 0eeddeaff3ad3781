import { cumsum, pairs } from 'd3-array';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { judgeCard, judgeSweeps, pixelsPerDegree } from '../../experiments/runtime/calibration/geometry.ts';
import { framesFor, periodOf } from '../../experiments/runtime/display/frames.ts';

const rates = fc.constantFrom(30, 59.94, 60, 75, 90, 120, 144, 165, 240);

test('the frame period is found through missed frames and timestamps rounded to a millisecond', () => {
  const steps = fc.array(fc.constantFrom(1, 1, 2, 5), { minLength: 60, maxLength: 60 });
  fc.assert(
    fc.property(rates, steps, (hz, rough) => {
      const times = cumsum([...rough, ...Array(60).fill(1)]).map((frame) => Math.round((1000 * frame) / hz));
      const period = periodOf(pairs(times, (from, to) => to - from));
      expect(Math.abs((period * hz) / 1000 - 1)).toBeLessThan(0.03);
    }),
  );
});

test('a duration becomes the nearest number of frames, and never none', () => {
  fc.assert(
    fc.property(rates, fc.integer({ min: 1, max: 10_000 }), (hz, ms) => {
      const period = 1000 / hz;
      const frames = framesFor(ms, period);
      if (ms < period) expect(frames).toBe(1);
      else expect(Math.abs(frames * period - ms)).toBeLessThanOrEqual(period / 2 + 1e-9);
    }),
  );
});

test('at 57.29 cm, a degree is a centimetre', () => {
  expect(pixelsPerDegree(38, 57.294)).toBeCloseTo(38, 3);
});

test('two matches of a card must agree', () => {
  expect(judgeCard(420, 436)).toBeCloseTo(50);
  expect(judgeCard(400, 440)).toBe('cards-differ');
});

test('one wild sweep changes nothing, wherever it falls, and two fail the measurement', () => {
  const wild = fc.oneof(fc.double({ min: 3, max: 9, noNaN: true }), fc.double({ min: 15, max: 60, noNaN: true }));
  fc.assert(
    fc.property(wild, fc.nat(4), (offset, position) => {
      expect(judgeSweeps([11.8, 12.2, 12, 12].toSpliced(position, 0, offset))).toBeCloseTo(49.98, 2);
      expect(judgeSweeps([12, 12, 12, offset, offset])).toBe('scattered');
    }),
  );
});
