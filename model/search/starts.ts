import { highest } from '../lists.ts';
import type { Problem } from '../problem.ts';
import type { Pair } from '../scene/neighbours.ts';
import { agglomerate, type Grown } from './agglomerate.ts';
import { betweenNecks, equalArcs, inscribedDiscs } from './seeds.ts';
import { bestGrouping, cut, mergesCheaply, Tree, weigh } from './tree.ts';

/** Refinement does better from small, sure groups than from those that took a merge at log odds below these. */
const DOUBTFUL = -6;

/** The grouping that refinement starts from: the best of the `greedy` tree's and, for an outline, of three others. */
export function bestStart(problem: Problem, greedy: Grown, pairs: Pair[], near: Pair[]): Tree[] {
  const { scene } = problem;
  const [{ whole, best }] = greedy.roots;
  const seeds = scene.outline ? [equalArcs(scene), inscribedDiscs(scene), betweenNecks(scene, near)] : [];
  // Clusters, and dots that are one wide field, owe their best grouping to doubtful merges.
  const keepAll = mergesCheaply(problem) || (!scene.outline && whole === best);
  const forests = [
    keepAll ? greedy.roots : beforeDoubt(greedy),
    ...seeds.map((each) => growFrom(problem, each, pairs)),
  ];
  return highest(forests.map(bestGrouping), weigh);
}

/** The trees that stood before the first doubtful merge. */
function beforeDoubt({ roots, merges }: Grown): Tree[] {
  const first = merges.findIndex(({ odds }) => odds < DOUBTFUL);
  const later = new Set(first < 0 ? [] : merges.slice(first));
  return cut(roots, (tree) => !later.has(tree));
}

/** Grown point by point, the first part takes all that it can reach, so an outline is also grown from larger seeds. */
function growFrom(problem: Problem, seeds: number[][], pairs: Pair[]): Tree[] {
  const { model } = problem;
  const trees = seeds.map((seed) => new Tree(problem, model.sketch?.(seed) ?? model.fit(seed), seed));
  return agglomerate(problem, trees, pairs, () => {}, { leastOdds: DOUBTFUL }).roots;
}
