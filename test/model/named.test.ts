import { describe, expect, test } from 'vitest';
import {
  logMarginal,
  logOdds,
  logSum,
  type Options,
  type Point,
  posteriors,
  scoreGrouping,
} from '../../model/index.ts';
import clusters from '../fixtures/reference/clusters.json' with { type: 'json' };
import contours from '../fixtures/reference/contours.json' with { type: 'json' };
import { lattice, range, walk } from './figures.ts';

const paper: Options = { objects: 'contour', preset: 'paper', unit: 1 };

describe('values computed with SciPy', () => {
  test.each(contours.curves)('a contour has the marginal $logMarginal', (curve) => {
    expect(logMarginal(curve.points, paper)).toBeCloseTo(curve.logMarginal, 2);
  });

  test.each(contours.oneOrTwo)('one contour or two, with turns of $turnsDeg', ({ turnsDeg, logTwoOverOne }) => {
    const splits = range(6).map((cut) => range(6).map((i) => Number(i < cut)));
    const [one, ...two] = posteriors(walk(turnsDeg), splits, paper).map((rival) => rival.logPosterior);
    expect(logSum(two) - one).toBeCloseTo(logTwoOverOne, 2);
    expect(logOdds(walk(turnsDeg), splits.slice(1), [splits[0]], paper)).toBeCloseTo(logTwoOverOne, 2);
  });

  test.each(contours.lattices)('columns or rows, at a ratio of $ratio', ({ ratio, logColumnsOverRows }) => {
    const groupings = [range(25).map((i) => i % 5), range(25).map((i) => Math.floor(i / 5))];
    const [columns, rows] = posteriors(lattice(5, 5, ratio), groupings, paper);
    expect(columns.logJoint - rows.logJoint).toBeCloseTo(logColumnsOverRows, 2);
    expect(columns.probability + rows.probability).toBeCloseTo(1, 12);
  });

  test.each(clusters)('clusters have the marginal $logMarginal', ({ points, alpha, prior, labels, ...expected }) => {
    const options = { objects: 'cluster', unit: 1, alpha, prior } as Options;
    expect(logMarginal(points, options)).toBeCloseTo(expected.logMarginal, 5);
    expect(scoreGrouping(points, labels, options).logJoint).toBeCloseTo(expected.logJoint, 5);
  });
});

test('a disc is a part whose axis is its centre and whose ribs are its radius', () => {
  const disc = range(90).map((i): Point => [7 + 2 * Math.cos((i * Math.PI) / 45), 2 * Math.sin((i * Math.PI) / 45)]);
  const [part] = scoreGrouping(disc, Array(90).fill('all'), { objects: 'part', preset: 'paper' }).groups;
  for (const [x, y] of part.axis) expect(Math.hypot(x - 7, y)).toBeLessThan(0.2);
  expect(Math.abs(part.ribs.mean[0] - 2)).toBeLessThan(0.2);
});

test('a penalty on length itself gives the pure distance law', () => {
  const groupings = [range(25).map((i) => i % 5), range(25).map((i) => Math.floor(i / 5))];
  for (const ratio of [1.1, 1.5, 2]) {
    const [columns, rows] = posteriors(lattice(5, 5, ratio), groupings, { ...paper, lengthPenalty: 'linear' });
    // Five contours, each four gaps long, at 0.16 for a unit of length.
    expect(columns.logJoint - rows.logJoint).toBeCloseTo(-5 * 4 * 0.16 * (ratio - 1), 2);
  }
});
