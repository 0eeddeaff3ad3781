import { groups, mean, pairs, range } from 'd3-array';
import { expect, test } from 'vitest';
import { clusters, straightSplits } from '../../experiments/clusters/index.ts';
import { dotClouds, polar, seededRandom } from '../../stimuli/index.ts';
import { studyOf } from './support.ts';

const study = await studyOf(clusters);

test('the straight splits are those that a sweep over directions finds, each once', () => {
  const dots = dotClouds([[0, 0]], 1, 9, seededRandom(4));
  const name = (labels) => labels.map((label) => Number(label === labels[0])).join('');
  const swept = range(0, 180, 0.05).flatMap((angle) => {
    const [cos, sin] = polar(1, angle);
    const heights = dots.map(([x, y]) => x * cos + y * sin);
    return heights.map((cut) => name(heights.map((height) => height > cut))).filter((split) => split.includes('0'));
  });
  expect(straightSplits(dots).map(name).sort()).toEqual([...new Set(swept)].sort());
});

test('the clouds lie as far apart as the feature says', () => {
  for (const [separation, patterns] of groups(study.main, ({ features }) => features.separation_sds)) {
    const dots = patterns.flatMap(({ geometry }) => geometry.dots);
    const measured = 2 * mean(dots, ([x], index) => (index % 2 === 0 ? -x : x));
    expect(Math.abs(measured / 0.6 - separation)).toBeLessThan(0.2);
  }
});

test('two clusters grow likelier with the separation', async () => {
  const { main, predict } = await studyOf(clusters, { separations: [0, 4, 6, 10], patternsPerLevel: 10 });
  const means = groups(main, ({ level }) => level).map(([, patterns]) => mean(patterns, (pattern) => predict(pattern)));
  for (const [nearer, farther] of pairs(means)) expect(farther).toBeGreaterThan(nearer + 1);
});
