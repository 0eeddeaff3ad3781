import { logAdd } from '../logs.ts';
import type { Fit, Piece } from '../object.ts';
import type { Problem } from '../problem.ts';

/** Trees up to this size keep their list of points. Larger ones gather it when asked, so that memory stays linear. */
const LISTED = 64;
const UNLISTED: readonly number[] = [];

/** A node of the hierarchy. Its sums leave out the factor of Equation 6 that all groupings share. */
export class Tree implements Piece {
  /** One of its points. */
  readonly point: number;
  readonly size: number;
  /** log p(its points, as one group). */
  readonly whole: number;
  /** log p(its points), summed over every grouping that the tree allows (Equation 4). */
  readonly total: number;
  /** The same for only the most probable of those groupings. */
  readonly best: number;

  /** A leaf lists its points. Any other tree has two branches. */
  constructor(
    problem: Problem,
    readonly fit: Fit,
    private readonly listed: readonly number[],
    readonly left?: Tree,
    readonly right?: Tree,
  ) {
    this.point = left ? left.point : listed[0];
    this.size = left && right ? left.size + right.size : listed.length;
    this.whole = problem.logWeight(this.size, fit);
    this.total = left && right ? logAdd(this.whole, left.total + right.total) : this.whole;
    this.best = left && right ? Math.max(this.whole, left.best + right.best) : this.whole;
  }

  /** The log odds of one group against all the groupings below (Equation 5). */
  get odds(): number {
    return this.left && this.right ? this.whole - this.left.total - this.right.total : Infinity;
  }

  members(): readonly number[] {
    if (this.listed.length) return this.listed;
    const members: number[] = [];
    for (const tree of cut([this], ({ listed }) => listed.length > 0)) {
      for (const point of tree.listed) members.push(point);
    }
    return members;
  }
}

export const together = (a: Piece, b: Piece): number[] => a.members().concat(b.members());

/** Such a model, as that of clusters, merges two fits in a moment, so little is worth keeping for it. */
export const mergesCheaply = ({ model }: Problem): boolean => model.merge !== undefined && model.slack === undefined;

export function join(problem: Problem, left: Tree, right: Tree, fit: Fit): Tree {
  const listed = left.size + right.size <= LISTED && !mergesCheaply(problem);
  return new Tree(problem, fit, listed ? together(left, right) : UNLISTED, left, right);
}

export const mergedFit = ({ model }: Problem, a: Piece, b: Piece): Fit =>
  model.merge ? model.merge(a, b) : model.fit(together(a, b));

/** The highest subtrees that are `kept`. Leaves always are. */
export function cut(roots: Tree[], kept: (tree: Tree) => boolean): Tree[] {
  const found: Tree[] = [];
  const pending = roots.toReversed();
  for (let tree = pending.pop(); tree; tree = pending.pop()) {
    if (tree.left && tree.right && !kept(tree)) pending.push(tree.right, tree.left);
    else found.push(tree);
  }
  return found;
}

/** The most probable of all the groupings that some trees allow, which need not be a slice. */
export const bestGrouping = (roots: Tree[]): Tree[] => cut(roots, ({ whole, best }) => whole === best);

/** Works out a value for each of the `merges`, which list branches before their parents. */
export function fold<T>(
  merges: Tree[],
  ofLeaf: (leaf: Tree) => T,
  ofMerge: (tree: Tree, left: T, right: T) => T,
): (tree: Tree) => T {
  const values = new Map<Tree, T>();
  const value = (tree: Tree): T => values.get(tree) ?? ofLeaf(tree);
  for (const tree of merges) {
    if (tree.left && tree.right) values.set(tree, ofMerge(tree, value(tree.left), value(tree.right)));
  }
  return value;
}

/** The log probability of a grouping, less the factor that all share. */
export const weigh = (groups: Tree[]): number => groups.reduce((sum, tree) => sum + tree.whole, 0);
