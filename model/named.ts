import { type Points, range } from './geometry.ts';
import { formOf, type Group, indicesByLabel } from './groups.ts';
import { logSum } from './logs.ts';
import type { Fit } from './object.ts';
import { checkPoints, type Options } from './options.ts';
import { type Problem, prepare } from './problem.ts';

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
  const [{ logJoint, groups }] = posteriors(points, [labels], options);
  return { logJoint, groups };
}

/** Weighs rival groupings of the same points against one another (Equations 7 and 10). */
export function posteriors(points: Points, groupings: readonly Labels[], options: Options): Posterior[] {
  const problem = prepare(checkPoints(points), options);
  const fitted = fitGroupings(problem, groupings, new Map());
  const logNormaliser = problem.logNormaliser();
  const total = logTotal(fitted);
  return fitted.map(({ logWeight, groups }) => ({
    logJoint: logNormaliser + logWeight,
    logPosterior: logWeight - total,
    probability: Math.exp(logWeight - total),
    groups: groups.map(({ members, fit }) => ({ members, logMarginal: fit.logMarginal, ...formOf(problem, fit) })),
  }));
}

/** The log posterior ratio of any of `these` groupings to any of `those`. */
export function logOdds(points: Points, these: readonly Labels[], those: readonly Labels[], options: Options): number {
  const problem = prepare(checkPoints(points), options);
  const known = new Map<string, Fit>();
  return logTotal(fitGroupings(problem, these, known)) - logTotal(fitGroupings(problem, those, known));
}

interface Fitted {
  logWeight: number;
  groups: { members: number[]; fit: Fit }[];
}

const logTotal = (fitted: Fitted[]): number => logSum(fitted.map(({ logWeight }) => logWeight));

/** A group that several groupings share is fitted once, and then `known`. */
function fitGroupings(problem: Problem, groupings: readonly Labels[], known: Map<string, Fit>): Fitted[] {
  if (!Array.isArray(groupings) || groupings.length === 0) throw new Error('Name at least one grouping.');
  return groupings.map((labels: Labels) => {
    checkLabels(labels, problem.standIns.length);
    const sampled = indicesByLabel(problem.scene.sources.map((source) => labels[source]));
    let logWeight = 0;
    const groups = [...indicesByLabel(labels)].map(([label, members]) => {
      const samples = sampled.get(label);
      if (!samples) throw new Error(`Group ${label} is too small to hold a sample of the outline: raise "samples".`);
      const key = samples.join();
      const fit = known.get(key) ?? problem.model.fit(samples);
      known.set(key, fit);
      logWeight += problem.logWeight(samples.length, fit);
      return { members, fit };
    });
    return { logWeight, groups };
  });
}

function checkLabels(labels: Labels, count: number): void {
  if (!Array.isArray(labels) || labels.length !== count) {
    throw new Error(`A grouping must be an array with a label for each of the ${count} points.`);
  }
  const bad = labels.findIndex((label) => typeof label !== 'string' && !Number.isFinite(label));
  if (bad >= 0) throw new Error(`Label ${bad} must be a number or a string, not ${labels[bad]}.`);
}
