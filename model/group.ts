import { type Point, type Points, range } from './geometry.ts';
import { type Grouping, slice, type TreeNode } from './grouping.ts';
import { formOf } from './groups.ts';
import { logSum } from './logs.ts';
import { checkPoints, type Options } from './options.ts';
import { type Problem, prepare } from './problem.ts';
import type { Pair } from './scene/neighbours.ts';
import type { Arcs } from './scene/outline.ts';
import { candidatePairs, type Hierarchy, search } from './search/search.ts';

/** Finds the hierarchy of groups in some dots, or of parts in a closed outline, and its most probable grouping. */
export function group(points: Points, options: Options): Grouping {
  return groupInput(checkPoints(points), options);
}

export function groupInput(input: Point[] | Arcs, options: Options): Grouping {
  const problem = prepare(input, options);
  const { scene, pose, standIns, alpha } = problem;
  const hierarchy = search(problem, options);
  const { leaves, merges } = hierarchy;

  // Dots are handed back in the input's order, and an outline's samples in their order along it.
  const isDots = Array.isArray(input) && !scene.outline;
  const order = isDots ? standIns : range(leaves.length);
  const samples = order.map((point, i): Point => (isDots ? [...input[i]] : pose.toInput(scene.points[point])));
  const sampleOf = isDots ? range(leaves.length) : standIns;
  const tree = describeTree(problem, { leaves: order.map((point) => leaves[point]), merges });

  const logNormaliser = problem.logNormaliser();
  const logJoints = sliceLogJoints(logNormaliser, hierarchy);
  const logTotal = logSum(logJoints);
  const count = hierarchy.count ?? 1 + logJoints.reduce((best, value, i) => (value > logJoints[best] ? i : best), 0);
  const { labels, groups } = slice({ tree, sampleOf }, count);
  options.onProgress?.(1);
  return {
    labels,
    groups,
    logJoint: logJoints[count - 1],
    logEvidence: logNormaliser + (merges.at(-1) ?? leaves[0]).total,
    descriptionLength: Math.log(logJoints.length) - logTotal,
    slices: logJoints.map((logJoint, i) => ({ count: i + 1, logJoint, probability: Math.exp(logJoint - logTotal) })),
    tree,
    samples,
    sampleOf,
    unit: pose.unit,
    alpha,
  };
}

/** From one group to one for each point. */
function sliceLogJoints(logNormaliser: number, { leaves, merges }: Hierarchy): number[] {
  const logJoints = [logNormaliser + (merges.at(-1) ?? leaves[0]).whole];
  for (const { whole, left, right } of merges.toReversed()) {
    if (left && right) logJoints.push(logJoints[logJoints.length - 1] - whole + left.whole + right.whole);
  }
  return logJoints;
}

export function describeTree(problem: Problem, { leaves, merges }: Hierarchy): TreeNode[] {
  const indexOf = new Map<object, number>();
  const nodes: TreeNode[] = [];
  for (const tree of leaves.concat(merges)) {
    const { fit, size, whole, total, left, right } = tree;
    const children = left && right ? [indexOf.get(left) as number, indexOf.get(right) as number] : [];
    for (const child of children) {
      nodes[child].parent = nodes.length;
      nodes[child].salience = (left?.whole ?? 0) + (right?.whole ?? 0) - whole;
    }
    indexOf.set(tree, nodes.length);
    const probability = Math.exp(whole - total);
    const node = { children, parent: null, size, logMarginal: fit.logMarginal, probability, salience: null };
    nodes.push(Object.assign(node, formOf(problem, fit)));
  }
  return nodes;
}

/** The pairs of input points that the search starts by weighing. For an outline, the vertices nearest to its samples. */
export function neighbours(points: Points, options: Options): Pair[] {
  const problem = prepare(checkPoints(points), options);
  const { sources } = problem.scene;
  return candidatePairs(problem, options).pairs.map(([i, j]) => [sources[i], sources[j]]);
}
