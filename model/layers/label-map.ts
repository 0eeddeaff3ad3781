import type { Size } from './image.ts';

export interface LabelMap extends Size {
  /** A number for each pixel, row by row. */
  labels: Uint8Array;
}

/** For each place along the larger side: the two places that flank it on the smaller, and the second one's weight. */
function flanks(from: number, to: number): { before: Int32Array; after: Int32Array; weight: Float32Array } {
  const places = Float64Array.from({ length: to }, (_, at) =>
    Math.max(0, Math.min(from - 1, ((at + 0.5) * from) / to - 0.5)),
  );
  return {
    before: Int32Array.from(places, Math.floor),
    after: Int32Array.from(places, Math.ceil),
    weight: Float32Array.from(places, (place) => place % 1),
  };
}

/** Enlarges a map with smooth outlines: the four nearest labels vote, each with its bilinear weight. */
export function enlargeLabels(map: LabelMap, { width, height }: Size): LabelMap {
  if (width === map.width && height === map.height) return map;
  const [columns, rows] = [flanks(map.width, width), flanks(map.height, height)];
  const labels = new Uint8Array(width * height);
  const votes = new Float64Array(256);
  for (let y = 0, pixel = 0; y < height; y++) {
    const upper = map.labels.subarray(rows.before[y] * map.width);
    const lower = map.labels.subarray(rows.after[y] * map.width);
    const down = rows.weight[y];
    for (let x = 0; x < width; x++, pixel++) {
      const a = upper[columns.before[x]];
      const b = upper[columns.after[x]];
      const c = lower[columns.before[x]];
      const d = lower[columns.after[x]];
      let winner = a;
      if (a !== b || a !== c || a !== d) {
        const across = columns.weight[x];
        votes[a] = votes[b] = votes[c] = votes[d] = 0;
        votes[a] += (1 - across) * (1 - down);
        votes[b] += across * (1 - down);
        votes[c] += (1 - across) * down;
        votes[d] += across * down;
        if (votes[b] > votes[winner]) winner = b;
        if (votes[c] > votes[winner]) winner = c;
        if (votes[d] > votes[winner]) winner = d;
      }
      labels[pixel] = winner;
    }
  }
  return { width, height, labels };
}

/** A copy of a map in which label n has become `names[n]`. */
export function relabel(map: LabelMap, names: ArrayLike<number>): LabelMap {
  const labels = new Uint8Array(map.labels.length);
  for (let pixel = 0; pixel < labels.length; pixel++) labels[pixel] = names[map.labels[pixel]];
  return { width: map.width, height: map.height, labels };
}
