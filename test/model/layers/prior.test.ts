import fc from 'fast-check';
import { EigenvalueDecomposition, Matrix } from 'ml-matrix';
import { describe, expect, test } from 'vitest';
import { correlationForSharing, sharingProbability } from '../../../model/layers/correlation.ts';
import { LayeredModel } from '../../../model/layers/layered-model.ts';
import { logNormalCdf } from '../../../model/layers/normal.ts';
import { drawLayers } from '../../../model/layers/prior.ts';
import { seededUniform } from '../../../model/layers/random.ts';
import { SETTINGS } from '../../../model/layers/settings.ts';
import { lowRankSurfaces, surfacesOf } from '../../../model/layers/surfaces.ts';
import { dot } from '../../../model/layers/vectors.ts';

const STICKS = { discount: 0.15, concentration: 1 };
const surfaces = (...rows) => surfacesOf(rows.map((row) => Float64Array.from(row)));
const FOUR = surfaces([0.9, 0], [0.8, 0.4], [0.2, 0.9], [-0.3, 0.8]);
const NO_LIKELIHOOD = { of: () => 0 };
const modelOf = (given, sticks = STICKS) => new LayeredModel(given, sticks, NO_LIKELIHOOD, 1e-6);
const layering = (text) => Uint16Array.from(text, (digit) => digit - 1);

function draws(given, count, sticks = STICKS) {
  const random = seededUniform(1);
  return Array.from({ length: count }, () => drawLayers(given, sticks, random));
}
const shareOf = (all, holds) => all.filter(holds).length / all.length;

// From SciPy's log_ndtr.
test.each([
  [-40, -804.6084420137539],
  [-10, -53.23128515051248],
  [-1, -1.8410216450092634],
  [0, -Math.LN2],
  [2, -0.023012909328963476],
  [9, -1.1285884059538324e-19],
])('ln Φ(%d) is accurate', (x, expected) => expect(logNormalCdf(x) / expected).toBeCloseTo(1, 10));

describe('sharing a layer', () => {
  test.each([
    [0, 0.425],
    [0.5, 0.559936],
    [0.9, 0.775518],
    [0.99, 0.922406],
    [1, 1],
  ])('at correlation %d has probability %d', (correlation, expected) => {
    expect(Math.abs(sharingProbability(STICKS)(correlation) - expected)).toBeLessThan(1e-5);
  });

  test('is inverted, with no negative correlation and none above 1', () => {
    const [forward, inverse] = [sharingProbability(SETTINGS.sticks), correlationForSharing(SETTINGS.sticks)];
    for (const correlation of [0.1, 0.5, 0.9, 0.995]) expect(inverse(forward(correlation))).toBeCloseTo(correlation, 3);
    expect([inverse(0), inverse(1)]).toEqual([0, 1]);
  });

  test('is as frequent in draws from the prior as the formula says', () => {
    const sample = draws(FOUR, 20_000, SETTINGS.sticks);
    const expected = sharingProbability(SETTINGS.sticks)(0.9 * 0.8);
    expect(Math.abs(shareOf(sample, ([first, second]) => first === second) - expected)).toBeLessThan(0.012);
  });
});

test('draws from the prior give layers their Pitman–Yor sizes, and layerings their exact probabilities', () => {
  const sample = draws(FOUR, 100_000);
  [0.425, 0.227326, 0.128488].forEach((expected, layer) => {
    expect(Math.abs(shareOf(sample, (layers) => layers[2] === layer) - expected)).toBeLessThan(0.007);
  });
  expect(Math.log(shareOf(sample, (layers) => layers.join('') === '0011'))).toBeCloseTo(-3.8552, 1);
});

describe('expectation propagation', () => {
  // The exact values are by quadrature, and the others from an independent implementation.
  test.each([
    ['1111', -1.6027, -1.64],
    ['1122', -3.8552, -3.89],
    ['2211', -3.8315, -3.8706],
    ['1212', -6.4495, -6.4463],
    ['1123', -6.0396, -6.0558],
  ])('scores the layering %s', (text, exact, propagated) => {
    const score = modelOf(FOUR).score(layering(text));
    expect(Math.abs(score - propagated)).toBeLessThan(0.001);
    expect(Math.abs(score - exact)).toBeLessThan(0.05);
  });

  test('without surfaces, gives the stick-breaking probability', () => {
    // E[w₁²(1 − w₁)²] E[w₂²], for w₁ ~ Beta(0.85, 1.15) and w₂ ~ Beta(0.85, 1.3).
    const exact = ((0.85 * 1.85 * 1.15 * 2.15) / (2 * 3 * 4 * 5)) * ((0.85 * 1.85) / (2.15 * 3.15));
    expect(modelOf(surfaces([], [], [], [])).score(layering('1122'))).toBeCloseTo(Math.log(exact), 2);
  });

  test('predicts that a layer covers what correlates with its members, hidden or not', () => {
    const twins = surfaces([0.99, 0], [0.99, 0], [0.99, 0], [-0.99, 0], [-0.99, 0], [-0.99, 0]);
    const margins = modelOf(twins).fit(layering('122133'), 1).margins();
    expect([0, 1, 3, 4].map((superpixel) => Math.sign(margins[superpixel]))).toEqual([1, 1, -1, -1]);
  });

  test('gives any layering a finite log probability, however little noise there is', () => {
    const point = fc.record({ angle: fc.double({ min: 0, max: 7, noNaN: true }), layer: fc.nat(3) });
    const scoresFinitely = (points) => {
      const tight = surfaces(...points.map(({ angle }) => [0.999 * Math.cos(angle), 0.999 * Math.sin(angle)]));
      const score = modelOf(tight, SETTINGS.sticks).score(Uint16Array.from(points, ({ layer }) => layer));
      return Number.isFinite(score) && score < 0;
    };
    fc.assert(fc.property(fc.array(point, { minLength: 1, maxLength: 60, size: 'max' }), scoresFinitely), {
      numRuns: 40,
    });
  });
});

describe('low-rank surfaces', () => {
  const matrixOf = (size, entry) =>
    Array.from({ length: size }, (_, row) => Float64Array.from({ length: size }, (_, column) => entry(row, column)));

  test('match a full eigendecomposition', () => {
    const correlations = matrixOf(60, (row, column) => Math.exp(-(((row - column) / 15) ** 2)));
    const { realEigenvalues, eigenvectorMatrix } = new EigenvalueDecomposition(new Matrix(correlations));
    const rows = eigenvectorMatrix
      .to2DArray()
      .map((row) => row.map((entry, at) => entry * Math.sqrt(realEigenvalues[at])).slice(-4));
    const cosine = (a, b) => dot(a, b) / Math.sqrt(dot(a, a) * dot(b, b));
    const { loadings, noise } = lowRankSurfaces(correlations, 4, 0.02, seededUniform(1));
    for (const other of [0, 7, 30, 59])
      expect(dot(loadings[10], loadings[other])).toBeCloseTo(0.98 * cosine(rows[10], rows[other]), 6);
    for (const variance of noise) expect(variance).toBeCloseTo(0.02, 9);
  });

  test('recover blocks when the rank asked for is more than there is', () => {
    const blocks = matrixOf(9, (row, column) => Number(row % 3 === column % 3));
    const { loadings } = lowRankSurfaces(blocks, 20, 0.01, seededUniform(1));
    expect(dot(loadings[0], loadings[3])).toBeCloseTo(0.99, 6);
    expect(dot(loadings[0], loadings[1])).toBeCloseTo(0, 6);
  });
});
