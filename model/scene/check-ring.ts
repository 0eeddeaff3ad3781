import { between, crossing, distance, outwardNormal, type Point, range, signedArea } from '../geometry.ts';

/** Refuses a closed outline that has no inside. One that only touches itself, as traced pixels do, is accepted. */
export function checkRing(vertices: Point[]): void {
  const size = vertices.reduce((most, vertex) => Math.max(most, distance(vertices[0], vertex)), 0);
  const ring = vertices.filter((vertex, i) => distance(vertex, vertices[(i + 1) % vertices.length]) > 1e-6 * size);
  // A touch comes apart when the outline is shrunk a little, or else when it is grown. A crossing stays.
  const found = findCrossing(offset(ring, 1e-9 * size)) && findCrossing(offset(ring, -1e-9 * size));
  if (found) {
    const place = found.map((value, k) => Number((value + ring[0][k]).toPrecision(6)));
    throw new Error(`The outline crosses itself near (${place.join(', ')}).`);
  }
  if (Math.abs(signedArea(vertices)) <= 1e-9 * size ** 2) {
    throw new Error('The outline has no area: it needs three points that are not on one line.');
  }
}

/** Moves each vertex along its normal, in coordinates that start from the first vertex. */
function offset(ring: Point[], amount: number): Point[] {
  return ring.map((vertex, i) => {
    const before = outwardNormal(ring[(i || ring.length) - 1], vertex);
    const after = outwardNormal(vertex, ring[(i + 1) % ring.length]);
    return [
      vertex[0] - ring[0][0] + amount * (before[0] + after[0]),
      vertex[1] - ring[0][1] + amount * (before[1] + after[1]),
    ];
  });
}

/** Sweeps across the edges, and compares only those that the sweep meets together. */
function findCrossing(ring: Point[]): Point | undefined {
  const after = (i: number): number => (i + 1) % ring.length;
  const sweep = ring.map((vertex) => vertex[0] + 0.377 * vertex[1]);
  const enters = sweep.map((place, i) => Math.min(place, sweep[after(i)]));
  const edges = range(ring.length).sort((i, j) => enters[i] - enters[j]);
  for (let k = 0; k < edges.length; k++) {
    const a = ring[edges[k]];
    const b = ring[after(edges[k])];
    const leaves = Math.max(sweep[edges[k]], sweep[after(edges[k])]);
    for (let l = k + 1; l < edges.length && enters[edges[l]] <= leaves; l++) {
      const c = ring[edges[l]];
      const d = ring[after(edges[l])];
      const share = a === d || b === c ? undefined : crossing(a, b, c, d);
      if (share !== undefined) return between(a, b, share);
    }
  }
  return undefined;
}
