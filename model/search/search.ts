import FlatQueue from 'flatqueue';
import { range } from '../geometry.ts';
import { indicesByLabel } from '../groups.ts';
import { LIMITS, type Options } from '../options.ts';
import type { Problem } from '../problem.ts';
import { allPairs, neighbourPairs, type Pair } from '../scene/neighbours.ts';
import { agglomerate } from './agglomerate.ts';
import { type Cell, refine } from './refine.ts';
import { cut, fold, join, leaf, type Tree } from './tree.ts';

export interface Hierarchy {
  /** One for each point of the scene. */
  leaves: Tree[];
  /** In order: each slice is what stands after some of them. */
  merges: Tree[];
  /** The number of groups in the answer, if it is not simply the best slice. */
  count?: number;
}

const oneFamily = (): number => 0;

export function search(problem: Problem, options: Options): Hierarchy {
  const { model, scene } = problem;
  const count = scene.points.length;
  if (options.neighbours === 'all' && count > LIMITS.allPairs) {
    throw new Error(`There are ${count} points; with neighbours: 'all' the limit is ${LIMITS.allPairs}.`);
  }
  const near = model.neighbours?.() ?? neighbourPairs(scene);
  const pairs = options.neighbours === 'all' ? allPairs(count) : near;
  const leaves = range(count).map((point) => leaf(problem, point));
  const stage = stages(options.onProgress);

  if (options.search === 'greedy') {
    return { leaves, merges: agglomerate(problem, leaves, pairs, oneFamily, stage(1, count)) };
  }
  if (model.propose) {
    const cells = [...indicesByLabel(model.propose()).values()].map((members) => ({
      members,
      fit: model.fit(members),
    }));
    return { leaves, merges: growAround(problem, cells, leaves, [], pairs, stage(1, count)), count: cells.length };
  }
  const greedy = agglomerate(problem, leaves, pairs, oneFamily, stage(0.5, count));
  const start = bestGrouping(greedy.at(-1) ?? leaves[0], greedy);
  const cells = refine(problem, start, near, stage(0.75, 2 * start.length));
  return { leaves, merges: growAround(problem, cells, leaves, greedy, pairs, stage(1, 2 * cells.length)) };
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

/** The most probable of all the groupings that a tree allows, which need not be one of its slices. */
function bestGrouping(root: Tree, merges: Tree[]): Tree[] {
  const best = fold(
    merges,
    (tree) => tree.whole,
    (tree, left, right) => Math.max(tree.whole, left + right),
  );
  return cut([root], (tree) => tree.whole === best(tree));
}

/** The merges of a tree that has `cells` as a slice. It keeps the `earlier` merges that lie within one cell. */
function growAround(
  problem: Problem,
  cells: Cell[],
  leaves: Tree[],
  earlier: Tree[],
  pairs: Pair[],
  onMerge: () => void,
): Tree[] {
  const cellOf = range(leaves.length);
  cells.forEach(({ members }, cell) => {
    for (const point of members) cellOf[point] = cell;
  });
  const within = fold(
    earlier,
    (tree) => cellOf[tree.point],
    (_, left, right) => (left === right ? left : -1),
  );
  const kept = earlier.length ? cut(earlier.slice(-1), (tree) => within(tree) >= 0) : leaves;
  const grown = agglomerate(problem, kept, pairs, (point) => cellOf[point], onMerge);

  const roots: Tree[] = [];
  for (const tree of [...kept, ...grown]) roots[cellOf[tree.point]] = tree;
  const groups = roots.map((root, cell) => {
    const { fit } = cells[cell];
    const better = fit.logMarginal > root.fit.logMarginal;
    return better && root.left && root.right ? join(problem, root.left, root.right, fit) : root;
  });
  return [...weakestLast(groups), ...agglomerate(problem, groups, pairs, oneFamily, onMerge)];
}

/** Orders the merges inside some trees so that each finer slice undoes the least certain merge left. */
function weakestLast(roots: Tree[]): Tree[] {
  const queue = new FlatQueue<Tree>();
  for (const root of roots) queue.push(root, root.odds);
  const undone: Tree[] = [];
  for (let tree = queue.pop(); tree?.left && tree.right; tree = queue.pop()) {
    undone.push(tree);
    queue.push(tree.left, tree.left.odds);
    queue.push(tree.right, tree.right.odds);
  }
  return undone.reverse();
}
