import { describe, expect, test } from 'vitest';
import { partitionMap, sameSegmentProbability, samplePriorLayers, segment } from '../../../model/index.ts';
import { scoreAgainst } from '../../../scripts/layers/scores.ts';
import { BLUE, CREAM, discScene, paint, RED, thingAt } from './pictures.ts';

const TRUTH = Uint8Array.from({ length: 160 * 120 }, (_, pixel) => thingAt(pixel % 160, Math.floor(pixel / 160)));
const [SKY, MORE_SKY, DISC] = [
  [10, 10],
  [150, 30],
  [70, 60],
];

describe('a scene of three things', () => {
  const shares = [];
  const result = segment(discScene(), { onProgress: (share) => shares.push(share) });

  test('is cut into them', () => {
    expect(result.best.layers).toHaveLength(3);
    expect(scoreAgainst([TRUTH], result.labels).covering).toBeGreaterThan(0.98);
    expect(partitionMap(result, result.best).labels).toEqual(result.labels);
  });

  test('has distinct partitions whose probabilities fall and sum to 1', () => {
    const probabilities = result.partitions.map(({ probability }) => probability);
    expect(probabilities).toEqual(probabilities.toSorted((a, b) => b - a));
    expect(probabilities.reduce((sum, probability) => sum + probability)).toBeCloseTo(1, 12);
    expect(new Set(result.partitions.map(({ segmentOf }) => segmentOf.join())).size).toBe(probabilities.length);
    expect(result.partitions).toContain(result.best);
  });

  test('tells which points belong together', () => {
    expect(sameSegmentProbability(result, SKY, SKY)).toBe(1);
    expect(sameSegmentProbability(result, SKY, MORE_SKY)).toBeGreaterThan(0.8);
    expect(sameSegmentProbability(result, SKY, DISC)).toBeLessThan(0.2);
    expect(() => sameSegmentProbability(result, SKY, [160, 0])).toThrow('outside the 160 × 120 image');
  });

  test('gives plain data, the same for the same seed only', () => {
    expect(structuredClone(segment(discScene(), { seed: 1 }))).toEqual(result);
    expect(segment(discScene(), { seed: 2 }).partitions).not.toEqual(result.partitions);
  });

  test('reports rising progress up to 1', () => {
    expect(shares).toEqual(shares.toSorted((a, b) => a - b));
    expect(shares.at(-1)).toBe(1);
  });

  test('gives a prior whose draws respect it, unless the spatial prior is off', () => {
    const sharing = (maps, ...points) => {
      const [first, second] = points.map(([x, y]) => y * 160 + x);
      return maps.filter(({ labels }) => labels[first] === labels[second]).length / maps.length;
    };
    const maps = samplePriorLayers(discScene(), 200);
    expect(sharing(maps, SKY, MORE_SKY)).toBeGreaterThan(0.75);
    expect(sharing(maps, SKY, DISC)).toBeLessThan(0.4);
    expect(sharing(samplePriorLayers(discScene(), 200, { spatialPrior: false }), SKY, MORE_SKY)).toBeLessThan(0.35);
  });
});

test('two points are the less likely to belong together, the more contrast lies between them', () => {
  const probabilities = [0, 10, 80].map((contrast) => {
    const image = paint(120, 90, (x) => Array(3).fill(x < 60 ? 100 : 100 + contrast), 40);
    return sameSegmentProbability(segment(image), [30, 45], [90, 45]);
  });
  expect(probabilities).toEqual(probabilities.toSorted((a, b) => b - a));
  expect(probabilities[0] - probabilities[2]).toBeGreaterThan(0.6);
});

test('texture alone parts two regions of one mean colour', () => {
  const stripes = paint(160, 120, (x, y) => Array(3).fill(128 + 60 * Math.sin(x < 80 ? 1.3 * x : 1.3 * y)), 10);
  expect(sameSegmentProbability(segment(stripes), [30, 60], [130, 60])).toBeLessThan(0.5);
});

test.each([100, 101, 103])('a crisp edge at x = %d leaves no sliver', (edge) => {
  const { labels } = segment(paint(200, 100, (x) => (x < edge ? RED : BLUE)));
  expect(labels.filter((label, pixel) => label !== (pixel % 200 < edge ? 0 : 1))).toHaveLength(0);
});

test.each([
  ['black', paint(200, 150, () => [0, 0, 0])],
  ['white', paint(50, 40, () => [255, 255, 255])],
  ['plain but for noise', paint(200, 150, () => CREAM, 8)],
  ['plain but for an invisible step', paint(200, 150, (x) => [x < 90 ? 128 : 129, 128, 128])],
  ['one pixel', paint(1, 1, () => RED)],
  ['tiny', paint(20, 20, (x) => (x < 10 ? RED : BLUE))],
  ['one pixel wide', paint(1, 900, () => RED)],
])('an image that is %s is one segment', (_, image) => {
  const { labels, best } = segment(image);
  expect(best.layers).toEqual([0]);
  expect(labels).toEqual(new Uint8Array(image.width * image.height));
});

test('bad input is refused with its cause', () => {
  expect(() => segment({ width: 0, height: 4, data: new Uint8Array() })).toThrow('positive whole numbers');
  expect(() => segment({ width: 2, height: 2, data: new Uint8Array(4) })).toThrow('3 or 4 bytes a pixel');
  expect(() => segment({ width: 1, height: 1, data: [0.5, 0.5, 0.5] })).toThrow('Uint8Array');
  expect(() => segment(discScene(), { seed: 0.5 })).toThrow('whole number');
});
