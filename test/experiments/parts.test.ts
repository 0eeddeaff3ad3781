import { deviation, greatestIndex, groups, leastIndex, mean, range } from 'd3-array';
import { polygonArea } from 'd3-polygon';
import { expect, test } from 'vitest';
import { parts } from '../../experiments/parts/index.ts';
import { distance } from '../../stimuli/geometry.ts';
import { studyOf } from './support.ts';

const study = await studyOf(parts);
const QUADRANTS = ['upper-left', 'upper-right', 'lower-left', 'lower-right'];
const quadrantOf = ([x, y]) => (y < 0 ? 0 : 2) + (x < 0 ? 0 : 1);

/** What a browser gets of some people's main trials, with each right answer as a position. */
function seenBy({ plan, view }, people) {
  const trials = range(people).flatMap((slot) => plan(slot).filter(({ role }) => role === 'main'));
  return trials.map((trial) => {
    const { screens, prompt } = view(trial);
    const [outline, probe] = [screens[1].drawing, prompt].map(({ shapes }) => shapes[0].points);
    return { outline, probe, correct: QUADRANTS.indexOf(trial.correct) };
  });
}

/** The length and area of what sticks out in each quadrant. */
const limbs = (outline) =>
  range(4).map((quadrant) => {
    const radii = outline.filter((point) => quadrantOf(point) === quadrant).map((point) => Math.hypot(...point));
    const far = outline.filter((point) => quadrantOf(point) === quadrant && Math.hypot(...point) > 2);
    return { length: Math.max(...radii) - 1.8, area: Math.abs(polygonArea(far)), vertices: radii.length };
  });

// 1,200 shapes, each seen twice: a share of .25 has a standard error of at most .0125.
const seen = seenBy(await studyOf(parts, { shapesPerLevel: 100, trialsPerLevel: 48 }), 4);
const score = (observer) => mean(seen, (trial) => Number(observer(trial) === trial.correct));

test.each(
  Object.entries({
    'the longest part': ({ outline }) => greatestIndex(limbs(outline), ({ length }) => length),
    'the shortest part': ({ outline }) => leastIndex(limbs(outline), ({ length }) => length),
    'the largest part': ({ outline }) => greatestIndex(limbs(outline), ({ area }) => area),
    'the most middling part': ({ outline }) => leastIndex(limbs(outline), ({ length }) => Math.abs(length - 1.4)),
    'the most vertices': ({ outline }) => greatestIndex(limbs(outline), ({ vertices }) => vertices),
    'the first vertex': ({ outline }) => quadrantOf(outline[0]),
    'the shortest edge': ({ outline }) =>
      quadrantOf(outline[leastIndex(outline.map((p, i) => distance(p, outline.at(i - 1))))]),
  }),
)('an observer of the silhouette alone, who picks %s, scores 25%%', (_, observer) => {
  expect(Math.abs(score(observer) - 0.25)).toBeLessThan(0.04);
});

test.each(
  Object.entries({
    height: ({ probe }) => Math.floor(-4 * Math.min(...probe.map(([, y]) => y))),
    width: ({ probe }) => Math.floor(-6 * probe[0][0]),
    lean: ({ probe }) => Math.sign(probe[leastIndex(probe, ([, y]) => y)][0]),
  }),
)('an observer of the probe alone, who learns the best answer for each %s, scores 25%%', (_, cue) => {
  const hits = groups(seen, cue).map(([, alike]) =>
    Math.max(...groups(alike, ({ correct }) => correct).map(([, same]) => same.length)),
  );
  expect(hits.reduce((a, b) => a + b) / seen.length).toBeLessThan(0.29);
});

test('the probe fits into the right answer’s quadrant, without being mirrored', () => {
  // A stretch of outline with the probe's length and chord, laid on the probe, must match it.
  for (const trial of study.plan().slice(0, 40)) {
    const { screens, prompt } = study.view(trial);
    const [outline, probe] = [screens[1].drawing, prompt].map(({ shapes }) => shapes[0].points);
    const floor = Math.max(...probe.map(([, y]) => y));
    const [left, right] = probe.filter(([, y]) => floor - y < 0.002).sort((a, b) => a[0] - b[0]);
    const corners = outline.filter((point) => QUADRANTS[quadrantOf(point)] === trial.correct);
    const fits = corners.some((p) =>
      corners.some((q) => {
        const base = distance(left, right);
        if (Math.abs(distance(p, q) - base) > 0.005) return false;
        const [cos, sin] = [(q[0] - p[0]) / base, (q[1] - p[1]) / base];
        const laid = probe
          .map(([x, y]) => [x - left[0], y - left[1]])
          .map(([x, y]) => [p[0] + x * cos - y * sin, p[1] + x * sin + y * cos]);
        return laid.every((point) => outline.some((vertex) => distance(point, vertex) < 0.07));
      }),
    );
    expect(fits).toBe(true);
  }
});

test('every outline and every probe has as many vertices as any other', () => {
  expect(new Set(seen.map(({ outline, probe }) => `${outline.length} ${probe.length}`)).size).toBe(1);
});

test('a person gets 12 shapes of each level, 3 in each quadrant, and 25 people see each of the 600 six times', () => {
  const runs = range(25).map((slot) => study.plan(slot).filter(({ role }) => role === 'main'));
  const sizes = (trials, key) => groups(trials, key).map(([, same]) => same.length);
  expect(sizes(runs[7], ({ stimulus, correct }) => study.stimuli[stimulus].level + correct)).toEqual(Array(48).fill(3));
  expect(sizes(runs.flat(), ({ stimulus }) => stimulus)).toEqual(Array(600).fill(6));
});

test.each(['log_posterior_ratio', 'protrusion'])(
  '%s rises with length and with a narrower base, with little noise',
  (name) => {
    const levels = groups(study.main, ({ level }) => level).map(([, shapes]) =>
      shapes.slice(0, 10).map((shape) => study.predict(shape, name)),
    );
    const means = levels.map((values) => mean(values));
    // Four lengths at each of three widths.
    for (const level of range(12)) {
      if (level % 4 > 0) expect(means[level]).toBeGreaterThan(means[level - 1]);
      if (level >= 4) expect(means[level]).toBeLessThan(means[level - 4]);
    }
    expect(mean(levels, (values) => deviation(values))).toBeLessThan(0.35 * deviation(means));
  },
);

test('the default part model also favours long parts and narrow bases', async () => {
  const { main, predict } = await studyOf(parts, { baseWidths: [0.2, 0.42], lengths: [0.2, 0.6], shapesPerLevel: 8 });
  const [narrowShort, narrowLong, wideShort, wideLong] = groups(main, ({ level }) => level).map(([, shapes]) =>
    mean(shapes, (shape) => predict(shape, 'log_posterior_ratio_default')),
  );
  expect(narrowLong).toBeGreaterThan(Math.max(narrowShort, wideLong));
  expect(wideShort).toBeLessThan(Math.min(narrowShort, wideLong));
});

test('fewer than four levels are refused', () => {
  expect(parts.options.safeParse({ baseWidths: [0.3], lengths: [0.2, 0.4, 0.6] }).error.message).toMatch(
    /at least four/,
  );
});
