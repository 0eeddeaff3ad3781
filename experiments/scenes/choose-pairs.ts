import { cross, deviation, extent, greatest, least, mean, range, sort, sum } from 'd3-array';
import { lab, rgb } from 'd3-color';
import type { Segmentation } from '../../model/index.ts';
import type { Point } from '../../stimuli/drawing.ts';
import { distance, moved, polar, resampled, round, rounded } from '../../stimuli/geometry.ts';
import type { Random } from '../../stimuli/random.ts';
import type { Raster } from '../../stimuli/scene.ts';
import { logOddsOfSame, MARK, type Picture, type Probe, pixelAt, sizeOf } from './probe.ts';

const SITES = 120;
/** In marks. Nearer ones would crowd each other. */
const LEAST_DISTANCE = 2;
const SURE = Math.log(9);
/** A ΔE that nobody could miss. */
const PLAINLY_DIFFERENT = 20;
const CHANNELS = [0, 1, 2];

export interface Scene {
  picture: Picture;
  image: Raster;
  segmentation: Segmentation;
}

/** Some of the pixels inside a mark. */
function pixelsUnder(point: Point, { picture, image }: Scene): number[] {
  const mark = MARK * sizeOf(picture);
  const footprint = cross([0.25, 0.5], range(0, 360, 45), (share, angle) => polar(share * mark, angle));
  return moved(footprint, point).map((place) => pixelAt(place, picture, image));
}

/** Random places for a mark, from left to right. Where it can be helped, none straddles the edge of a segment. */
function sites(scene: Scene, random: Random): { point: Point; colour: number[] }[] {
  const { picture, image, segmentation } = scene;
  const mark = MARK * sizeOf(picture);
  const within = (side: number): number => random.uniform(mark - side / 2, side / 2 - mark);
  const drawn = rounded(range(3 * SITES).map(() => [within(picture.width), within(picture.height)]));
  const segmentsUnder = (point: Point): number =>
    new Set(pixelsUnder(point, scene).map((pixel) => segmentation.labels[pixel])).size;
  return sort(sort(drawn, segmentsUnder).slice(0, SITES), ([x]) => x).map((point) => {
    const pixels = pixelsUnder(point, scene);
    const [red, green, blue] = CHANNELS.map((k) => mean(pixels, (pixel) => image.data[3 * pixel + k]) ?? 0);
    const { l, a, b } = lab(rgb(red, green, blue));
    return { point, colour: [l, a, b] };
  });
}

/** Some thousands of pairs to choose from, in random order. */
export function candidatePairs(scene: Scene, random: Random): Probe[] {
  const { picture, segmentation } = scene;
  const places = sites(scene, random);
  const pairs = places.flatMap((right, index) =>
    places.slice(0, index).map((left): Probe => {
      const points: Probe['points'] = [left.point, right.point];
      const colourDifference = round(Math.hypot(...CHANNELS.map((k) => left.colour[k] - right.colour[k])));
      return { picture, points, colourDifference, chosenAt: logOddsOfSame({ picture, points }, segmentation) };
    }),
  );
  return random.shuffled(pairs.filter(({ points }) => distance(...points) >= LEAST_DISTANCE * MARK * sizeOf(picture)));
}

/** Pairs whose log odds lie as near as they can to even steps over the candidates' range. No two share a point. */
export function spanningPairs(candidates: Probe[], count: number): Probe[] {
  const [lowest = 0, highest = 0] = extent(candidates, ({ chosenAt }) => chosenAt);
  const targets = range(count).map((step) => lowest + ((highest - lowest) * step) / (count - 1));
  const used = new Set<Point>();
  // Doubtful pairs are the rarest, so they get the first choice of points.
  return sort(targets, Math.abs).flatMap((target) => {
    const free = candidates.filter(({ points }) => !points.some((point) => used.has(point)));
    const nearest = least(free, ({ chosenAt }) => Math.abs(chosenAt - target));
    for (const point of nearest?.points ?? []) used.add(point);
    return nearest ?? [];
  });
}

/**
 * Pairs for catch trials, where the image has them. The model can be sure and wrong, so the pixels must agree: near
 * points on the plainest patch, and the points whose colours differ most.
 */
export function obviousPairs(candidates: Probe[], scene: Scene): { same?: Probe; different?: Probe } {
  function roughness({ points }: Probe): number {
    const pixels = resampled(points, 6).flatMap((point) => pixelsUnder(point, scene));
    return sum(CHANNELS, (k) => deviation(pixels, (pixel) => scene.image.data[3 * pixel + k]));
  }
  const together = sort(
    candidates.filter(({ chosenAt }) => chosenAt > SURE),
    ({ points }) => distance(...points),
  );
  const apart = candidates.filter(
    ({ chosenAt, colourDifference }) => chosenAt < -SURE && colourDifference > PLAINLY_DIFFERENT,
  );
  return {
    same: least(together.slice(0, 100), roughness),
    different: greatest(apart, ({ colourDifference }) => colourDifference),
  };
}
