import FlatQueue from 'flatqueue';
import type { Fit } from '../object.ts';
import type { Problem } from '../problem.ts';
import type { Pair } from '../scene/neighbours.ts';
import { join, mergedFit, mergesCheaply, type Tree } from './tree.ts';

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
  family: number;
  weighedAt: number;
  candidates: Map<Root, Candidate>;
}

/** What a root is left with once it has merged into another. */
const NONE = new Map<Root, Candidate>();

interface Candidate {
  a: Root;
  b: Root;
  fit: Fit | undefined;
  /** How many points it was last fitted to, or 0 while the fit is put off. */
  size: number;
  /** The log posterior ratio of the two together to the two apart, when last fitted. */
  gain: number;
  /** Its place in the queue, where any other entry for it is outdated. NaN once its trees have merged. */
  rank: number;
}

/** Some trees, and the merges that made them, in order. */
export interface Grown {
  roots: Tree[];
  merges: Tree[];
}

interface Limits {
  /** For each point, a family. Trees of different families never merge. */
  families?: number[];
  /** Growth stops when no two neighbours have higher log odds than these. */
  leastOdds?: number;
}

/** Merges the neighbouring trees with the highest odds of being one group (Equation 5), until one is left. */
export function agglomerate(
  problem: Problem,
  trees: Tree[],
  pairs: Pair[],
  onMerge: () => void,
  { families, leastOdds = -Infinity }: Limits = {},
): Grown {
  const rootOf = new Array<Root>(problem.scene.points.length);
  const roots = trees.map((tree) => {
    const root: Root = { tree, family: families?.[tree.point] ?? 0, weighedAt: tree.size, candidates: new Map() };
    for (const point of tree.members()) rootOf[point] = root;
    return root;
  });
  const standing = (): Root[] => roots.filter((root) => root.weighedAt > 0).sort((a, b) => a.family - b.family);
  const forest = new Forest(problem, roots.length - new Set(roots.map(({ family }) => family)).size);
  for (const pair of pairs) forest.introduce(rootOf[pair[0]], rootOf[pair[1]]);
  forest.grow(onMerge, leastOdds);

  if (leastOdds === -Infinity) {
    standing().forEach((root, i, left) => {
      for (const other of left.slice(i + 1, i + 1 + STRANGERS)) forest.introduce(root, other);
    });
    forest.grow(onMerge, leastOdds);
  }
  return { roots: standing().map(({ tree }) => tree), merges: forest.merges };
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
    if (a === b || a.family !== b.family || a.candidates.has(b)) return;
    const candidate: Candidate = { a, b, fit: undefined, size: 0, gain: NaN, rank: NaN };
    a.candidates.set(b, candidate);
    b.candidates.set(a, candidate);
    this.fit(candidate);
  }

  grow(onMerge: () => void, leastOdds: number): void {
    const { queue } = this;
    while (queue.length && this.merges.length < this.wanted) {
      const rank = queue.peekValue() as number;
      if (-rank < leastOdds) return;
      const next = queue.pop() as Candidate;
      if (next.rank !== rank) continue;
      const { a, b, fit, size } = next;
      if (!size) {
        this.fit(next);
        continue;
      }
      next.rank = NaN;
      const current = fit && size === a.tree.size + b.tree.size ? fit : mergedFit(this.problem, a.tree, b.tree);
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
    for (const candidate of smaller.candidates.values()) {
      const other = candidate.a === smaller ? candidate.b : candidate.a;
      other.candidates.delete(smaller);
      const known = larger.candidates.get(other);
      if (known) {
        known.gain = Math.max(known.gain, candidate.gain);
        candidate.rank = NaN;
        candidate.fit = undefined;
        continue;
      }
      candidate.a = larger;
      candidate.b = other;
      larger.candidates.set(other, candidate);
      other.candidates.set(larger, candidate);
      if (!all) this.reweigh(candidate);
    }
    if (all) {
      larger.weighedAt = tree.size;
      for (const candidate of larger.candidates.values()) this.reweigh(candidate);
    }
    smaller.candidates = NONE;
    smaller.weighedAt = 0;
  }

  /** Weighs a grown tree against a neighbour. A costly fit is put off, in the hope of the gain last seen. */
  private reweigh(candidate: Candidate): void {
    const { slack } = this.problem.model;
    if (slack === undefined) this.fit(candidate);
    else {
      candidate.size = 0;
      candidate.fit = undefined;
      this.enqueue(candidate, slack);
    }
  }

  private fit(candidate: Candidate): void {
    const { problem } = this;
    const { a, b } = candidate;
    const fit = mergedFit(problem, a.tree, b.tree);
    // Most candidates never merge. A cheap fit is sooner made again than carried through every garbage collection.
    if (!mergesCheaply(problem)) candidate.fit = fit;
    candidate.size = a.tree.size + b.tree.size;
    candidate.gain = problem.logWeight(candidate.size, fit) - a.tree.whole - b.tree.whole;
    this.enqueue(candidate, 0);
  }

  private enqueue(candidate: Candidate, hope: number): void {
    const { a, b, gain } = candidate;
    const odds = a.tree.whole + b.tree.whole + gain - a.tree.total - b.tree.total;
    candidate.rank = -odds - hope;
    this.queue.push(candidate, candidate.rank);
  }
}
