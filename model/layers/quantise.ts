import { randomIndex, type Uniform } from './random.ts';
import { squaredDistance } from './vectors.ts';

const SAMPLES = 4000;
const ROUNDS = 6;

/** Gives a function that finds a point's nearest centre, quickly if its guess is close. */
function finderFor(centres: Float64Array[]): (point: Float64Array, guess: number) => number {
  const gaps = centres.map((centre) =>
    Float64Array.from(centres, (other) => Math.sqrt(squaredDistance(centre, other))),
  );
  const nearestFirst = gaps.map((gap) => Uint8Array.from(gap.keys()).sort((a, b) => gap[a] - gap[b]));
  return (point, guess) => {
    const [rivals, gap] = [nearestFirst[guess], gaps[guess]];
    let best = guess;
    let least = squaredDistance(point, centres[guess]);
    const fromGuess = Math.sqrt(least);
    // By the triangle inequality, no centre further than this from the guess can win.
    let limit = 2 * fromGuess;
    for (let at = 1; at < rivals.length && gap[rivals[at]] < limit; at++) {
      const distance = squaredDistance(point, centres[rivals[at]]);
      if (distance >= least) continue;
      best = rivals[at];
      least = distance;
      limit = fromGuess + Math.sqrt(least);
    }
    return best;
  };
}

/**
 * Fits up to `count` centres to a sample of the pixels by k-means, and gives each pixel its nearest.
 * Centres start at least `resolution` apart, so that a plain image is not carved up by its noise.
 */
export function quantise(planes: Float32Array[], count: number, resolution: number, random: Uniform): Uint8Array {
  const point = new Float64Array(planes.length);
  const pointAt = (pixel: number): Float64Array => {
    for (let d = 0; d < planes.length; d++) point[d] = planes[d][pixel];
    return point;
  };
  const bins = new Uint8Array(planes[0].length);
  const sample = Array.from({ length: Math.min(SAMPLES, bins.length) }, () => randomIndex(random, bins.length));
  let centres: Float64Array[] = [];
  for (const pixel of sample) {
    if (centres.length === count) break;
    if (centres.every((centre) => squaredDistance(pointAt(pixel), centre) > resolution ** 2))
      centres.push(pointAt(pixel).slice());
  }

  for (let round = 0; round < ROUNDS; round++) {
    const nearest = finderFor(centres);
    const sums = centres.map(() => new Float64Array(planes.length));
    const members = new Uint32Array(centres.length);
    for (const pixel of sample) {
      const bin = nearest(pointAt(pixel), bins[pixel]);
      bins[pixel] = bin;
      members[bin]++;
      for (let d = 0; d < planes.length; d++) sums[bin][d] += point[d];
    }
    centres = centres.map((centre, bin) => (members[bin] > 0 ? sums[bin].map((sum) => sum / members[bin]) : centre));
  }
  const nearest = finderFor(centres);
  for (let pixel = 0, bin = 0; pixel < bins.length; pixel++) bins[pixel] = bin = nearest(pointAt(pixel), bin);
  return bins;
}
