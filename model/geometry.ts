export type Point = [x: number, y: number];
export type Points = readonly (readonly number[])[];

export const range = (count: number): number[] => {
  const indices: number[] = [];
  for (let i = 0; i < count; i++) indices.push(i);
  return indices;
};

export const distance = (a: Point, b: Point): number => Math.sqrt((a[0] - b[0]) ** 2 + (a[1] - b[1]) ** 2);

export const between = (a: Point, b: Point, share: number): Point => [
  a[0] + share * (b[0] - a[0]),
  a[1] + share * (b[1] - a[1]),
];

/** Twice the signed area of a triangle: positive if c lies to the left of the line from a to b. */
export const turn = (a: Point, b: Point, c: Point): number =>
  (b[0] - a[0]) * (c[1] - a[1]) - (b[1] - a[1]) * (c[0] - a[0]);

/** How far along the edge from a to b it crosses the edge from c to d, as a share, if it does. */
export function crossing(a: Point, b: Point, c: Point, d: Point): number | undefined {
  if (turn(a, b, c) > 0 === turn(a, b, d) > 0 || turn(c, d, a) > 0 === turn(c, d, b) > 0) return undefined;
  return turn(c, d, a) / (turn(c, d, a) - turn(c, d, b));
}

export function centroid(points: Point[]): Point {
  // Summing offsets from one point keeps the digits of a small figure far from the origin.
  const [x0, y0] = points[0];
  let x = 0;
  let y = 0;
  for (const point of points) {
    x += point[0] - x0;
    y += point[1] - y0;
  }
  return [x0 + x / points.length, y0 + y / points.length];
}

/** Positive if the inside lies to the left of the way round. */
export function signedArea(ring: Point[]): number {
  let twice = 0;
  for (let i = 2; i < ring.length; i++) twice += turn(ring[0], ring[i - 1], ring[i]);
  return twice / 2;
}

export function contains(ring: Point[], point: Point): boolean {
  let inside = false;
  for (let i = 0, a = ring[ring.length - 1]; i < ring.length; a = ring[i++]) {
    const rises = ring[i][1] > point[1];
    if (a[1] > point[1] !== rises && turn(a, ring[i], point) > 0 === rises) inside = !inside;
  }
  return inside;
}

/** The distance along a path from its start to each of its points. */
export function arcLengths(path: Point[]): number[] {
  const lengths = [0];
  for (let i = 1; i < path.length; i++) lengths.push(lengths[i - 1] + distance(path[i - 1], path[i]));
  return lengths;
}

/** The points of a path at the given shares of its length, which must ascend. */
export function pointsAlong(path: Point[], shares: readonly number[]): Point[] {
  const lengths = arcLengths(path);
  const last = path.length - 1;
  let end = 0;
  return shares.map((share) => {
    const length = share * lengths[last];
    while (end < last && lengths[end] < length) end++;
    if (end === 0) return path[0];
    return between(path[end - 1], path[end], (length - lengths[end - 1]) / (lengths[end] - lengths[end - 1]));
  });
}

/** The outward normal at a point of an outline that has its inside on the left, from the points on either side. */
export function outwardNormal(before: Point, after: Point): Point {
  const length = distance(before, after) || 1;
  return [(after[1] - before[1]) / length, (before[0] - after[0]) / length];
}
