import { type Points, range } from './geometry.ts';
import { formOf, type Group, indicesByLabel } from './groups.ts';
import { logSum } from './logs.ts';
import type { Fit } from './object.ts';
import { checkPoints, type Options } from './options.ts';
import { prepare } from './problem.ts';

/** A label for each input point. Points with equal labels form a group. */
export type Labels = readonly (number | string)[];

export interface ScoredGrouping {
  /** log p(points, grouping): Equation 6 times the groups' marginals. */
  logJoint: number;
  /** In order of first appearance. */
  groups: Group[];
}

export interface Posterior extends ScoredGrouping {
  /** Normalised over the groupings that were named (Equation 10). */
  logPosterior: number;
  probability: number;
}

/** The log probability of the points if one object explains them all (Equations 3 and 17). */
export function logMarginal(points: Points, options: Options): number {
  const { model, scene } = prepare(checkPoints(points), options);
  return model.fit(range(scene.points.length)).logMarginal;
}

/** Fits an object to each group of a grouping. */
export function scoreGrouping(points: Points, labels: Labels, options: Options): ScoredGrouping {
  return scorer(points, options)(labels);
}

/** Weighs rival groupings of the same points against one another (Equations 7 and 10). */
export function posteriors(points: Points, groupings: readonly Labels[], options: Options): Posterior[] {
  if (!Array.isArray(groupings) || groupings.length === 0) throw new Error('Name at least one grouping.');
  const scored = groupings.map(scorer(points, options));
  const total = logSum(scored.map(({ logJoint }) => logJoint));
  return scored.map(({ logJoint, groups }) => ({
    logJoint,
    logPosterior: logJoint - total,
    probability: Math.exp(logJoint - total),
    groups,
  }));
}

/** A group that several groupings share is fitted once. */
function scorer(points: Points, options: Options): (labels: Labels) => ScoredGrouping {
  const problem = prepare(checkPoints(points), options);
  const fits = new Map<string, Fit>();
  return (labels) => {
    checkLabels(labels, points.length);
    const sampled = indicesByLabel(problem.scene.sources.map((source) => labels[source]));
    let logJoint = problem.logNormaliser;
    const groups = [...indicesByLabel(labels)].map(([label, members]): Group => {
      const samples = sampled.get(label);
      if (!samples) throw new Error(`Group ${label} is too small to hold a sample of the outline: raise "samples".`);
      const key = samples.join();
      const fit = fits.get(key) ?? problem.model.fit(samples);
      fits.set(key, fit);
      logJoint += problem.logWeight(samples.length, fit);
      return { members, logMarginal: fit.logMarginal, ...formOf(problem, fit) };
    });
    return { logJoint, groups };
  };
}

function checkLabels(labels: Labels, count: number): void {
  if (!Array.isArray(labels) || labels.length !== count) {
    throw new Error(`A grouping must be an array with a label for each of the ${count} points.`);
  }
  const bad = labels.findIndex((label) => typeof label !== 'string' && !Number.isFinite(label));
  if (bad >= 0) throw new Error(`Label ${bad} must be a number or a string, not ${labels[bad]}.`);
}
