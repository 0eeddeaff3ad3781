import FlatQueue from 'flatqueue';
import type { Fit } from '../object.ts';
import type { Problem } from '../problem.ts';
import type { Pair } from '../scene/neighbours.ts';
import { join, mergedFit, type Tree } from './tree.ts';

/**
 * A tree up to this size weighs all its neighbours again after each merge, as the paper does. A larger one does so
 * only once it has grown by `GROWTH`, or else one that swallows its neighbours one by one would take quadratic time.
 */
const alwaysReweighed = (points: number): number => 100_000 / points;
const GROWTH = 1.125;
/** When no neighbours are left, each tree is paired with this many others. */
const STRANGERS = 32;

/** A place in the forest. After a merge, the new tree takes that of its larger branch. */
interface Root {
  tree: Tree;
  /** Trees of different families never merge. */
  family: number;
  weighedAt: number;
  candidates: Map<Root, Candidate>;
}

interface Candidate {
  a: Root;
  b: Root;
  /** Missing while the fit is put off. */
  fit: Fit | undefined;
  /** How many points `fit` is for. */
  size: number;
  /** The log posterior ratio of the two together to the two apart, when last fitted. */
  gain: number;
}

/**
 * Merges the neighbouring trees with the highest odds of being one group (Equation 5), until one is left, or
 * one for each of the points' `families`. Returns the merges in order.
 */
export function agglomerate(
  problem: Problem,
  trees: Tree[],
  pairs: Pair[],
  onMerge: () => void,
  families?: number[],
): Tree[] {
  const rootOf = new Array<Root>(problem.scene.points.length);
  const roots = trees.map((tree) => {
    const root: Root = { tree, family: families?.[tree.point] ?? 0, weighedAt: tree.size, candidates: new Map() };
    for (const point of tree.members()) rootOf[point] = root;
    return root;
  });
  const forest = new Forest(problem, roots.length - new Set(roots.map(({ family }) => family)).size);
  for (const pair of pairs) forest.introduce(rootOf[pair[0]], rootOf[pair[1]]);
  forest.grow(onMerge);

  const left = roots.filter((root) => root.weighedAt > 0).sort((a, b) => a.family - b.family);
  left.forEach((root, i) => {
    for (const other of left.slice(i + 1, i + 1 + STRANGERS)) forest.introduce(root, other);
  });
  forest.grow(onMerge);
  return forest.merges;
}

class Forest {
  readonly merges: Tree[] = [];
  private readonly queue = new FlatQueue<Candidate>();

  constructor(
    private readonly problem: Problem,
    /** How many merges there are to make. Most of the queue is outdated by then, and need not be emptied. */
    private readonly wanted: number,
  ) {}

  introduce(a: Root, b: Root): void {
    if (a !== b && a.family === b.family && !a.candidates.has(b)) this.fit(a, b);
  }

  grow(onMerge: () => void): void {
    for (let next = this.queue.pop(); next && this.merges.length < this.wanted; next = this.queue.pop()) {
      const { a, b, fit, size } = next;
      if (a.candidates.get(b) !== next) continue;
      if (!fit) {
        this.fit(a, b);
        continue;
      }
      const current = size === a.tree.size + b.tree.size ? fit : mergedFit(this.problem, a.tree, b.tree);
      if (a.tree.size < b.tree.size) this.merge(b, a, current);
      else this.merge(a, b, current);
      onMerge();
    }
  }

  private merge(larger: Root, smaller: Root, fit: Fit): void {
    const tree = join(this.problem, larger.tree, smaller.tree, fit);
    this.merges.push(tree);
    larger.tree = tree;
    larger.candidates.delete(smaller);
    smaller.candidates.delete(larger);
    const all =
      tree.size <= alwaysReweighed(this.problem.scene.points.length) || tree.size >= GROWTH * larger.weighedAt;
    if (all) {
      larger.weighedAt = tree.size;
      for (const [other, { gain }] of larger.candidates) {
        if (!smaller.candidates.has(other)) this.reweigh(larger, other, gain);
      }
    }
    for (const [other, { gain }] of smaller.candidates) {
      other.candidates.delete(smaller);
      const known = larger.candidates.get(other);
      if (all || !known) this.reweigh(larger, other, Math.max(gain, known?.gain ?? gain));
    }
    smaller.candidates.clear();
    smaller.weighedAt = 0;
  }

  /** Weighs a grown tree against a neighbour. A costly fit is put off, in the hope of the gain last seen. */
  private reweigh(a: Root, b: Root, gain: number): void {
    const { slack } = this.problem.model;
    if (slack === undefined) this.fit(a, b);
    else this.enqueue({ a, b, fit: undefined, size: 0, gain }, slack);
  }

  private fit(a: Root, b: Root): void {
    const fit = mergedFit(this.problem, a.tree, b.tree);
    const size = a.tree.size + b.tree.size;
    this.enqueue({ a, b, fit, size, gain: this.problem.logWeight(size, fit) - a.tree.whole - b.tree.whole }, 0);
  }

  private enqueue(candidate: Candidate, hope: number): void {
    const { a, b, gain } = candidate;
    a.candidates.set(b, candidate);
    b.candidates.set(a, candidate);
    const odds = a.tree.whole + b.tree.whole + gain - a.tree.total - b.tree.total;
    this.queue.push(candidate, -odds - hope);
  }
}
