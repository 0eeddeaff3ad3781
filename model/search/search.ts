import FlatQueue from 'flatqueue';
import { range } from '../geometry.ts';
import { indicesByLabel } from '../groups.ts';
import { LIMITS, type Options } from '../options.ts';
import type { Problem } from '../problem.ts';
import { allPairs, neighbourPairs, type Pair } from '../scene/neighbours.ts';
import { agglomerate, type Grown } from './agglomerate.ts';
import { refine } from './refine.ts';
import { bestStart } from './starts.ts';
import { bestGrouping, cut, fold, join, Tree, weigh } from './tree.ts';

export interface Hierarchy {
  /** One for each point of the scene. */
  leaves: Tree[];
  /** In order: each slice is what stands after some of them. */
  merges: Tree[];
  /** The number of groups in the answer, if it is not simply the best slice. */
  count?: number;
}

/** The `pairs` of points whose trees may merge, and those that are `near` in space, between which refinement trades. */
export function candidatePairs({ model, scene }: Problem, options: Options): { pairs: Pair[]; near: Pair[] } {
  const count = scene.points.length;
  if (options.neighbours === 'all' && count > LIMITS.allPairs) {
    throw new Error(`There are ${count} points; with neighbours: 'all' the limit is ${LIMITS.allPairs}.`);
  }
  const near = model.neighbours?.() ?? neighbourPairs(scene);
  return { pairs: options.neighbours === 'all' ? allPairs(count) : near, near };
}

export function search(problem: Problem, options: Options): Hierarchy {
  const { model, scene } = problem;
  const count = scene.points.length;
  const { pairs, near } = candidatePairs(problem, options);
  const asGroup = (members: number[]): Tree => new Tree(problem, model.fit(members), members);
  const leaves = range(count).map((point) => asGroup([point]));
  const stage = stages(options.onProgress);

  if (options.search === 'greedy') {
    return { leaves, merges: agglomerate(problem, leaves, pairs, stage(1, count)).merges };
  }

  if (model.propose) {
    const { labels, finer = labels } = model.propose();
    const step = stage(1, count);
    const [small, large] = [finer, labels].map((each) => [...indicesByLabel(each).values()].map(asGroup));
    const pieces = growWithin(problem, small, leaves, pairs, step);
    const groups = growWithin(problem, large, pieces, pairs, step);
    const above = agglomerate(problem, groups, pairs, step).merges;
    return { leaves, merges: [...mergesOf(pieces), ...mergesOf(groups, pieces), ...above], count: groups.length };
  }

  const greedy = agglomerate(problem, leaves, pairs, stage(0.5, count));
  const start = bestStart(problem, greedy, pairs, near);
  const refining = stage(0.75, 4 * start.length);
  let best = refine(problem, start, near, refining);
  // The start may have left out merges that were doubtful but right.
  if (weigh(best) < greedy.roots[0].best) best = refine(problem, bestGrouping(greedy.roots), near, refining);

  const step = stage(1, 2 * best.length);
  const groups = growWithin(problem, best, keptBy(best, greedy), pairs, step);
  const above = agglomerate(problem, groups, pairs, step).merges;
  return { leaves, merges: [...mergesOf(groups), ...(scene.outline ? fitAgain(problem, above) : above)] };
}

/** Divides the progress into stages. Each ends at a given share, after about so many steps. */
function stages(onProgress: Options['onProgress']): (end: number, steps: number) => () => void {
  let reached = 0;
  let told = 0;
  return (end, steps) => {
    const start = reached;
    let done = 0;
    reached = end;
    return () => {
      const share = start + (end - start) * Math.min(1, ++done / steps);
      if (!onProgress || share < told + 0.01 || share === 1) return;
      told = share;
      onProgress(share);
    };
  };
}

/** The few merges above an outline's parts give their salience, but were fitted in haste as hopeless. */
function fitAgain(problem: Problem, merges: Tree[]): Tree[] {
  const redone = fold(
    merges,
    (tree) => tree,
    (tree, left: Tree, right: Tree) => {
      const fit = problem.model.sketch?.(tree.members()) ?? tree.fit;
      return join(problem, left, right, fit.logMarginal > tree.fit.logMarginal ? fit : tree.fit);
    },
  );
  return merges.map(redone);
}

/** For each point, the index of its group. */
function labelsOf(groups: Tree[]): number[] {
  const labels = range(groups.reduce((sum, { size }) => sum + size, 0));
  groups.forEach((group, label) => {
    for (const point of group.members()) labels[point] = label;
  });
  return labels;
}

/** The largest subtrees that lie within one of the `groups`. */
function keptBy(groups: Tree[], { roots, merges }: Grown): Tree[] {
  const labels = labelsOf(groups);
  const within = fold(
    merges,
    (tree) => labels[tree.point],
    (_, left, right) => (left === right ? left : -1),
  );
  return cut(roots, (tree) => within(tree) >= 0);
}

/** Joins some `pieces` into a tree for each of the `groups`. */
function growWithin(problem: Problem, groups: Tree[], pieces: Tree[], pairs: Pair[], onMerge: () => void): Tree[] {
  const { roots } = agglomerate(problem, pieces, pairs, onMerge, { families: labelsOf(groups) });
  return roots.map((root, label) => {
    const { whole, fit } = groups[label];
    return whole > root.whole && root.left && root.right ? join(problem, root.left, root.right, fit) : root;
  });
}

/** The merges that make `roots` out of `pieces`, ordered so that each finer slice undoes the least certain one left. */
function mergesOf(roots: Tree[], pieces: Tree[] = []): Tree[] {
  const sizeAt = new Map(pieces.map(({ point, size }) => [point, size]));
  const queue = new FlatQueue<Tree>();
  for (const root of roots) queue.push(root, root.odds);
  const undone: Tree[] = [];
  for (let tree = queue.pop(); tree?.left && tree.right; tree = queue.pop()) {
    if (sizeAt.get(tree.point) === tree.size) continue;
    undone.push(tree);
    queue.push(tree.left, tree.left.odds);
    queue.push(tree.right, tree.right.odds);
  }
  return undone.reverse();
}
