import { distance, type Point, range } from '../geometry.ts';
import { delaunayPairs } from '../scene/neighbours.ts';

/** A merge of two nodes. The points are the first nodes, and each link makes the next. */
export interface Link {
  a: number;
  b: number;
  gap: number;
}

/** The tree that always bridges the shortest gap left, by Kruskal's method. */
export function singleLinkage(points: Point[]): Link[] {
  const edges = delaunayPairs(points).map(([a, b]) => ({ a, b, gap: distance(points[a], points[b]) }));
  const above = range(2 * points.length - 1);
  const rootOf = (point: number): number => {
    let node = point;
    while (above[node] !== node) {
      above[node] = above[above[node]];
      node = above[node];
    }
    return node;
  };
  const links: Link[] = [];
  for (const edge of edges.sort((p, q) => p.gap - q.gap)) {
    const a = rootOf(edge.a);
    const b = rootOf(edge.b);
    if (a === b) continue;
    above[a] = above[b] = points.length + links.length;
    links.push({ a, b, gap: edge.gap });
  }
  return links;
}
