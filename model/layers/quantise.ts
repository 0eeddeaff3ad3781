import { randomIndex, type Uniform } from './random.ts';

const SAMPLES = 4000;
const ROUNDS = 6;

/** The nearest centre to a point. A good first guess lets most distances be abandoned early. */
function nearest(point: Float64Array, centres: Float64Array, guess: number): number {
  const dimensions = point.length;
  const count = centres.length / dimensions;
  let best = guess;
  let least = Infinity;
  for (let tried = 0, centre = guess; tried < count; tried++, centre = centre + 1 === count ? 0 : centre + 1) {
    let distance = 0;
    for (let d = 0, at = centre * dimensions; d < dimensions; d++, at++) {
      const gap = point[d] - centres[at];
      distance += gap * gap;
    }
    if (distance < least || (distance === least && centre < best)) {
      least = distance;
      best = centre;
    }
  }
  return best;
}

/** Fits `count` centres to a sample of the pixels by k-means, and gives each pixel its nearest. */
export function quantise(planes: Float32Array[], count: number, random: Uniform): Uint8Array {
  const dimensions = planes.length;
  const pixels = planes[0].length;
  const point = new Float64Array(dimensions);
  const pointAt = (pixel: number): Float64Array => {
    for (let d = 0; d < dimensions; d++) point[d] = planes[d][pixel];
    return point;
  };
  const sample = Array.from({ length: SAMPLES }, () => randomIndex(random, pixels));
  const centres = new Float64Array(count * dimensions);
  for (let centre = 0; centre < count; centre++) centres.set(pointAt(sample[centre]), centre * dimensions);

  const bins = new Uint8Array(pixels);
  for (let round = 0; round < ROUNDS; round++) {
    const sums = new Float64Array(centres.length);
    const members = new Uint32Array(count);
    for (const pixel of sample) {
      const bin = nearest(pointAt(pixel), centres, bins[pixel]);
      bins[pixel] = bin;
      members[bin]++;
      for (let d = 0; d < dimensions; d++) sums[bin * dimensions + d] += point[d];
    }
    sums.forEach((sum, at) => {
      const size = members[Math.floor(at / dimensions)];
      if (size > 0) centres[at] = sum / size;
    });
  }
  for (let pixel = 0, bin = 0; pixel < pixels; pixel++) bins[pixel] = bin = nearest(pointAt(pixel), centres, bin);
  return bins;
}
