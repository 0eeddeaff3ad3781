import { expect, test } from 'vitest';
import { group, type Options } from '../../model/index.ts';
import clusters from '../fixtures/reference/clusters.json' with { type: 'json' };

test.each(clusters)('the greedy tree has the evidence $logEvidence', ({ points, alpha, prior, ...expected }) => {
  const options = { objects: 'cluster', search: 'greedy', neighbours: 'all', unit: 1, alpha, prior } as Options;
  const result = group(points, options);
  expect(result.labels).toEqual(expected.labels);
  expect(result.logJoint).toBeCloseTo(expected.logJoint, 5);
  expect(result.logEvidence).toBeCloseTo(expected.logEvidence, 5);
});
