import FlatQueue from 'flatqueue';
import type { Fit } from '../object.ts';
import type { Problem } from '../problem.ts';
import type { Pair } from '../scene/neighbours.ts';
import { join, mergedFit, type Tree } from './tree.ts';

/**
 * A tree up to this size weighs all its neighbours again after each merge, as the paper does. A larger one does so
 * only once it has grown by `GROWTH`, or else one that swallows its neighbours one by one would take quadratic time.
 */
const ALWAYS_REWEIGHED = 100;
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
  /** Missing while the candidate waits in the queue by its bound. */
  fit: Fit | undefined;
  /** How many points `fit` is for. */
  size: number;
}

/**
 * Merges the neighbouring trees with the highest odds of being one group (Equation 5), until each family of points is
 * one tree. Returns the merges in order.
 */
export function agglomerate(
  problem: Problem,
  trees: Tree[],
  pairs: Pair[],
  familyOf: (point: number) => number,
  onMerge: () => void,
): Tree[] {
  const forest = new Forest(problem);
  const rootOf = new Array<Root>(problem.scene.points.length);
  const roots = trees.map((tree) => {
    const root: Root = { tree, family: familyOf(tree.point), weighedAt: tree.size, candidates: new Map() };
    for (const point of tree.members()) rootOf[point] = root;
    return root;
  });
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

  constructor(private readonly problem: Problem) {}

  introduce(a: Root, b: Root): void {
    if (a !== b && a.family === b.family && !a.candidates.has(b)) this.weigh(a, b);
  }

  grow(onMerge: () => void): void {
    for (let next = this.queue.pop(); next; next = this.queue.pop()) {
      const { a, b, fit, size } = next;
      if (a.candidates.get(b) !== next) continue;
      if (!fit) {
        this.fit(next);
        continue;
      }
      const current = size === a.tree.size + b.tree.size ? fit : mergedFit(this.problem, a.tree, b.tree);
      if (a.tree.size < b.tree.size) this.merge(b, a, current);
      else this.merge(a, b, current);
      onMerge();
    }
  }

  private merge(larger: Root, smaller: Root, fit: Fit): void {
    larger.tree = join(this.problem, larger.tree, smaller.tree, fit);
    this.merges.push(larger.tree);
    larger.candidates.delete(smaller);
    const { size } = larger.tree;
    if (size <= ALWAYS_REWEIGHED || size >= GROWTH * larger.weighedAt) {
      larger.weighedAt = size;
      for (const other of larger.candidates.keys()) this.weigh(larger, other);
    }
    for (const other of smaller.candidates.keys()) {
      other.candidates.delete(smaller);
      this.introduce(larger, other);
    }
    smaller.candidates.clear();
    smaller.weighedAt = 0;
  }

  private weigh(a: Root, b: Root): void {
    const candidate: Candidate = { a, b, fit: undefined, size: 0 };
    a.candidates.set(b, candidate);
    b.candidates.set(a, candidate);
    const bound = this.problem.model.bound?.(a.tree, b.tree) ?? Infinity;
    if (bound === Infinity) this.fit(candidate);
    else this.enqueue(candidate, bound);
  }

  private fit(candidate: Candidate): void {
    const { a, b } = candidate;
    candidate.fit = mergedFit(this.problem, a.tree, b.tree);
    candidate.size = a.tree.size + b.tree.size;
    this.enqueue(candidate, candidate.fit.logMarginal);
  }

  private enqueue(candidate: Candidate, logMarginal: number): void {
    const a = candidate.a.tree;
    const b = candidate.b.tree;
    this.queue.push(candidate, a.total + b.total - this.problem.logPrior(a.size + b.size) - logMarginal);
  }
}
