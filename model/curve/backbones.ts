import { distance, type Point, range } from '../geometry.ts';

/** The minimum spanning tree, as each point's links. */
function spanningTree(points: Point[]): number[][] {
  const links = points.map((): number[] => []);
  const reach = points.map(() => Infinity);
  const from = range(points.length);
  for (let added = 0, left = points.length - 1; left > 0; left--) {
    reach[added] = -1;
    let next = -1;
    for (let i = 0; i < points.length; i++) {
      if (reach[i] < 0) continue;
      const length = distance(points[added], points[i]);
      if (length < reach[i]) {
        reach[i] = length;
        from[i] = added;
      }
      if (next < 0 || reach[i] < reach[next]) next = i;
    }
    links[next].push(from[next]);
    links[from[next]].push(next);
    added = next;
  }
  return links;
}

/**
 * Paths through the points' minimum spanning tree, along which an axis might run: the longest, and then those
 * between the ends of its longest branches, up to `mostEnds` ends in all.
 */
export function backbones(points: Point[], mostEnds: number): Point[][] {
  const links = spanningTree(points);
  const towards = range(points.length);

  /** The point farthest from `start` along the tree. Leaves in `towards` each point's way back. */
  const explore = (start: number, covered: boolean[]): number => {
    const depth = points.map(() => 0);
    const queue = [start];
    let farthest = start;
    towards[start] = start;
    for (const at of queue) {
      if (depth[at] > depth[farthest]) farthest = at;
      for (const next of links[at]) {
        if (next === towards[at]) continue;
        towards[next] = at;
        depth[next] = covered[next] ? 0 : depth[at] + distance(points[at], points[next]);
        queue.push(next);
      }
    }
    return farthest;
  };
  const wayBack = (from: number): number[] => {
    const way = [from];
    for (let at = from; towards[at] !== at; at = towards[at]) way.push(towards[at]);
    return way;
  };

  const covered = points.map(() => false);
  const ends = [explore(0, covered)];
  const paths: Point[][] = [];
  while (ends.length < mostEnds) {
    const end = explore(ends[0], covered);
    if (end === ends[0] && paths.length) break;
    for (const other of ends) {
      if (other !== ends[0]) explore(other, covered);
      const way = wayBack(end);
      for (const i of way) covered[i] = true;
      paths.push(way.map((i) => points[i]));
    }
    ends.push(end);
  }
  return paths;
}
