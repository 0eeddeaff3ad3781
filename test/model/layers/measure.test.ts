import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { BINS, CHANNEL_STARTS, CHANNELS, hellinger, rootShares, TEXTURE } from '../../../model/layers/appearance.ts';
import { gaussian } from '../../../model/layers/filters.ts';
import { toWorkingLab } from '../../../model/layers/image.ts';
import { enlargeLabels } from '../../../model/layers/label-map.ts';
import { connectedPieces } from '../../../model/layers/labels.ts';
import { measure } from '../../../model/layers/measure.ts';
import { labelsAfter, mergeGreedily } from '../../../model/layers/merging.ts';
import { quantise } from '../../../model/layers/quantise.ts';
import { seededUniform } from '../../../model/layers/random.ts';
import { connectCells, SUM } from '../../../model/layers/regions.ts';
import { SETTINGS } from '../../../model/layers/settings.ts';
import { slic } from '../../../model/layers/slic.ts';
import { BLUE, discScene, paint, RED, thingAt } from './pictures.ts';

const measured = (image) => measure(toWorkingLab(image), seededUniform(1));
const total = (values) => values.reduce((sum, value) => sum + value, 0);
const gridNeighbours = (width, height) =>
  Array.from({ length: width * height }, (_, pixel) =>
    [pixel % width > 0 ? pixel - 1 : -1, (pixel + 1) % width > 0 ? pixel + 1 : -1, pixel - width, pixel + width].filter(
      (neighbour) => neighbour >= 0 && neighbour < width * height,
    ),
  );

describe('CIELAB', () => {
  test.each([
    [
      [255, 255, 255],
      [100, 0, 0],
    ],
    [
      [0, 0, 0],
      [0, 0, 0],
    ],
    [
      [255, 0, 0],
      [53.24, 80.09, 67.2],
    ],
    [
      [0, 255, 0],
      [87.73, -86.18, 83.18],
    ],
    [
      [0, 0, 255],
      [32.3, 79.19, -107.86],
    ],
    [
      [128, 128, 128],
      [53.59, 0, 0],
    ],
    [
      [255, 0, 0, 0],
      [100, 0, 0],
    ],
  ])('of %j is %j', (bytes, expected) => {
    const { planes } = toWorkingLab({ width: 1, height: 1, data: Uint8Array.from(bytes) });
    for (const channel of [0, 1, 2]) expect(planes[channel][0]).toBeCloseTo(expected[channel], 1);
  });

  test('averages light when it shrinks an image', () => {
    const { width, height, planes } = toWorkingLab(paint(800, 800, (x) => Array(3).fill(255 * (x % 2))));
    expect([width, height]).toEqual([400, 400]);
    expect(planes[0][12_345]).toBeCloseTo(116 * Math.cbrt(0.5) - 16, 3);
  });
});

test('Gaussian filters give the derivatives of a polynomial', () => {
  const size = { width: 41, height: 31 };
  const plane = Float32Array.from({ length: 41 * 31 }, (_, pixel) => {
    const [x, y] = [(pixel % 41) - 20, Math.floor(pixel / 41) - 15];
    return 3 * x - 2 * y + x * y + 0.5 * x * x;
  });
  const atCentre = (dx, dy) => gaussian(plane, size, 2, dx, dy)[15 * 41 + 20] / 2 ** (dx + dy);
  expect([atCentre(1, 0), atCentre(0, 1), atCentre(1, 1), atCentre(0, 2)]).toEqual(
    [3, -2, 1, 0].map((value) => expect.closeTo(value, 4)),
  );
  // Cutting the kernel off at 3σ weakens a second derivative a little.
  expect(Math.abs(atCentre(2, 0) - 1)).toBeLessThan(0.1);
});

describe('k-means', () => {
  test('gives each value its nearest centre, so that on a line each bin is one interval', () => {
    const random = seededUniform(2);
    const values = Float32Array.from({ length: 3000 }, () => 100 * random());
    const bins = quantise([values], 12, 0, random);
    const inOrder = [...values.keys()].sort((a, b) => values[a] - values[b]).map((at) => bins[at]);
    expect(inOrder.filter((bin, at) => bin !== inOrder[at - 1])).toHaveLength(12);
  });

  test('does not divide what is fainter than its resolution', () => {
    const values = Float32Array.from({ length: 300 }, (_, at) => 50 * (at % 2) + at / 1000);
    expect(new Set(quantise([values], 12, 1, seededUniform(1))).size).toBe(2);
  });
});

test('the Hellinger distance has its closed form', () => {
  const roots = (...counts) => {
    const histogram = new Float32Array(BINS);
    histogram.set(counts, CHANNEL_STARTS[TEXTURE]);
    return rootShares(histogram, total(counts));
  };
  expect(hellinger(roots(1, 1), roots(4, 0), TEXTURE)).toBeCloseTo(Math.sqrt(1 - Math.SQRT1_2), 6);
});

describe('cells', () => {
  test('cover any image, each in one piece', () => {
    const side = fc.integer({ min: 1, max: 40 });
    fc.assert(
      fc.property(side, side, fc.nat(255), (width, height, noise) => {
        const { cellOf, count } = slic(toWorkingLab(paint(width, height, () => RED, noise)), 6);
        expect(Math.max(...cellOf)).toBe(count - 1);
        expect(connectedPieces(cellOf, gridNeighbours(width, height))).toHaveLength(count);
      }),
      { numRuns: 40 },
    );
  });

  test('do not cross a straight edge', () => {
    const { cellOf } = slic(toWorkingLab(paint(90, 60, (x) => (x < 47 ? RED : BLUE), 10)), 10);
    const onTheLeft = new Set(cellOf.filter((_, pixel) => pixel % 90 < 47));
    expect(cellOf.filter((cell, pixel) => pixel % 90 >= 47 && onTheLeft.has(cell))).toHaveLength(0);
  });

  test('count each pixel once in each channel, and have borders as long as their outlines', () => {
    const { cells, regions, borders } = measured(discScene());
    for (const { counts, pixels } of regions) expect(total(counts)).toBe(CHANNELS * pixels);
    const crossings = gridNeighbours(160, 120).flatMap((neighbours, pixel) =>
      neighbours.filter((neighbour) => cells.cellOf[neighbour] > cells.cellOf[pixel]),
    );
    expect(total(borders.map(({ length }) => length))).toBe(crossings.length);
  });
});

describe('merging', () => {
  const { cells, regions, borders } = measured(discScene());
  const graph = connectCells(regions, borders, SETTINGS.networks.border);
  const { merges, rest } = mergeGreedily(graph, ([edgeLogOdds]) => -edgeLogOdds, 3);
  const groupOf = labelsAfter(merges, cells.count);

  test('by the learned edge strength finds the things in a scene', () => {
    const wrong = cells.cellOf.filter(
      (cell, pixel) => [0, 2, 1][groupOf[cell]] !== thingAt(pixel % 160, Math.floor(pixel / 160)),
    );
    expect(wrong.length).toBeLessThan(0.01 * cells.cellOf.length);
  });

  test('keeps the measures of a region as they would be if taken afresh', () => {
    const disc = rest.regions[1];
    const unit = Math.sqrt(160 * 120);
    expect(disc.pixels).toBe(cells.cellOf.filter((cell) => groupOf[cell] === 1).length);
    expect((disc.sums[SUM.x] / disc.pixels) * unit).toBeCloseTo(70, 0);
    // In pixel sides, a disc's outline is as long as that of the square around it.
    expect((disc.sums[SUM.outlineLength] * unit) / (8 * 30)).toBeCloseTo(1, 1);
    const contacts = rest.contacts.filter(({ first, second }) => first === 1 || second === 1);
    expect(total(contacts.map(({ length }) => length))).toBeCloseTo(disc.sums[SUM.outlineLength], 9);
  });
});

test('an enlarged map turns a staircase into a slope, and invents no label', () => {
  const stairs = Uint8Array.from({ length: 100 }, (_, pixel) => (pixel % 10 > Math.floor(pixel / 10) ? 9 : 3));
  const { labels } = enlargeLabels({ width: 10, height: 10, labels: stairs }, { width: 200, height: 200 });
  expect(new Set(labels)).toEqual(new Set([3, 9]));
  for (let y = 20; y < 170; y++)
    expect(Math.abs(labels.indexOf(9, 200 * y) - 200 * y - (y + 10))).toBeLessThanOrEqual(4);
});
