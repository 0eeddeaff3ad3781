import type { Points } from './geometry.ts';
import { describeTree } from './group.ts';
import { checkPoints, type Options } from './options.ts';
import { type Problem, prepare } from './problem.ts';
import { search } from './search/search.ts';

type Sharing = (i: number, j: number) => number;

/** Gives a function of two input points' indices: the posterior probability that they share a group. */
export function sharing(points: Points, options: Options): Sharing {
  const problem = prepare(checkPoints(points), options);
  const share = problem.model.sharing?.() ?? byTree(problem, options);
  const standIn = (point: number): number => {
    if (problem.standIns[point] === undefined) throw new Error(`There is no point ${point}.`);
    return problem.standIns[point];
  };
  return (i, j) => share(standIn(i), standIn(j));
}

/** Over the groupings that the tree allows, two points are apart only if every node that holds both is split. */
function byTree(problem: Problem, options: Options): Sharing {
  const tree = describeTree(problem, search(problem, options));
  return (i, j) => {
    let [a, b] = [i, j];
    // A parent comes after its children, so the earlier of two nodes is not their common ancestor.
    while (a !== b) [a, b] = [tree[Math.min(a, b)].parent as number, Math.max(a, b)];
    let apart = 1;
    for (let node: number | null = a; node !== null; node = tree[node].parent) apart *= 1 - tree[node].probability;
    return 1 - apart;
  };
}
