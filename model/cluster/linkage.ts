import { distance, type Point, range } from '../geometry.ts';
import type { Pair } from '../scene/neighbours.ts';
import { type Moments, momentsOf, pool } from './moments.ts';

/** A node of a tree. Branches are given by their places in the list of nodes, where they come before their parent. */
export interface Node {
  moments: Moments;
  branches?: Pair;
}

/** The minimum spanning tree, shortest edge first, by Kruskal's method. */
export function spanningEdges(points: Point[], pairs: Pair[]): Pair[] {
  const gaps = Float64Array.from(pairs, (pair) => distance(points[pair[0]], points[pair[1]]));
  const sets = new Sets(points.length);
  return range(pairs.length)
    .sort((i, j) => gaps[i] - gaps[j])
    .map((i) => pairs[i])
    .filter((pair) => sets.unite(pair[0], pair[1]));
}

/** The top of the tree that merges along these `edges` in turn. Its leaves are what stands before the last `merges`. */
export function singleLinkage(points: Point[], grain: number, edges: Pair[], merges: number): Node[] {
  const sets = new Sets(points.length);
  for (const edge of edges.slice(0, edges.length - merges)) sets.unite(edge[0], edge[1]);
  const nodes: Node[] = [];
  const nodeOf = new Int32Array(points.length).fill(-1);
  points.forEach((point, i) => {
    const [set, moments] = [sets.find(i), momentsOf(point, grain)];
    if (nodeOf[set] < 0) nodeOf[set] = nodes.push({ moments }) - 1;
    else nodes[nodeOf[set]].moments = pool(nodes[nodeOf[set]].moments, moments);
  });
  for (const [i, j] of edges.slice(edges.length - merges)) {
    const [a, b] = [nodeOf[sets.find(i)], nodeOf[sets.find(j)]];
    sets.unite(i, j);
    nodeOf[sets.find(i)] = nodes.push({ moments: pool(nodes[a].moments, nodes[b].moments), branches: [a, b] }) - 1;
  }
  return nodes;
}

/** Disjoint sets of indices. */
class Sets {
  private readonly above: number[];

  constructor(count: number) {
    this.above = range(count);
  }

  find(index: number): number {
    const { above } = this;
    let at = index;
    while (above[at] !== at) {
      above[at] = above[above[at]];
      at = above[at];
    }
    return at;
  }

  /** Returns whether they were apart. */
  unite(i: number, j: number): boolean {
    const [a, b] = [this.find(i), this.find(j)];
    this.above[a] = b;
    return a !== b;
  }
}
