// Pictures of a segmentation, as pixels.
import { greatestIndex, range } from 'd3-array';
import { rgb } from 'd3-color';
import { SHADES } from '../../analysis/grouping/field.tsx';
import {
  drawOverlay,
  type Partition,
  type Point,
  partitionMap,
  type Segmentation,
  sameSegmentProbability,
} from '../../model/index.ts';

/** A photograph and its segmentation, at one size. */
export interface Segmented {
  image: ImageData;
  segmentation: Segmentation;
}

const RAMP = SHADES.map((shade) => rgb(shade)).map(({ r, g, b }) => [r, g, b]);

const placeOf = (pixel: number, width: number): Point => [pixel % width, Math.floor(pixel / width)];

/** Every so many pixels of both, for thumbnails. */
export function shrunk({ image, segmentation }: Segmented, side: number): Segmented {
  const stride = Math.ceil(Math.max(image.width, image.height) / side);
  const [width, height] = [image.width, image.height].map((length) => Math.ceil(length / stride));
  const picks = range(width * height).map((pixel) => {
    const [x, y] = placeOf(pixel, width);
    return stride * (y * image.width + x);
  });
  const colours = new Uint32Array(image.data.buffer);
  const pick = (labels: Uint8Array): Uint8Array => Uint8Array.from(picks, (pixel) => labels[pixel]);
  return {
    image: new ImageData(new Uint8ClampedArray(Uint32Array.from(picks, (pixel) => colours[pixel]).buffer), width),
    segmentation: {
      ...segmentation,
      width,
      height,
      labels: pick(segmentation.labels),
      superpixelOf: pick(segmentation.superpixelOf),
    },
  };
}

export const overlay = ({ image, segmentation }: Segmented, partition: Partition): ImageData =>
  new ImageData(drawOverlay(image, partitionMap(segmentation, partition)), image.width);

/** One layer cut out of the photograph. */
export function cutOut({ image, segmentation }: Segmented, { segmentOf, layers }: Partition, layer: number): ImageData {
  const data = image.data.slice();
  segmentation.superpixelOf.forEach((superpixel, pixel) => {
    if (layers[segmentOf[superpixel]] !== layer) data[4 * pixel + 3] = 22;
  });
  return new ImageData(data, image.width);
}

/** Colours each pixel by the probability that it shares a segment with the chosen one. */
export function togetherness({ image, segmentation }: Segmented, chosen: Point): ImageData {
  const colours: number[][] = [];
  function colourAt(pixel: number): number[] {
    const level = (RAMP.length - 1) * sameSegmentProbability(segmentation, chosen, placeOf(pixel, image.width));
    const [below, above] = [RAMP[Math.floor(level)], RAMP[Math.ceil(level)]];
    return below.map((value, channel) => value + (level % 1) * (above[channel] - value));
  }
  const data = image.data.slice();
  segmentation.superpixelOf.forEach((superpixel, pixel) => {
    colours[superpixel] ??= colourAt(pixel);
    // The green channel alone is enough to show what lies underneath.
    const grey = data[4 * pixel + 1];
    for (let channel = 0; channel < 3; channel++)
      data[4 * pixel + channel] = 0.68 * colours[superpixel][channel] + 0.32 * grey;
  });
  return new ImageData(data, image.width);
}

/** For each segment, the place that lies deepest inside it, as shares of the width and height. */
export function deepestPlaces({ segmentation }: Segmented, partition: Partition): Map<number, Point> {
  const { width, height, labels } = partitionMap(segmentation, partition);
  const depths = new Float64Array(labels.length).fill(Infinity);
  for (const way of [1, -1]) {
    for (const pixel of way > 0 ? range(labels.length) : range(labels.length).reverse()) {
      const past = (other: number): number => (labels[other] === labels[pixel] ? depths[other] : 0);
      const atSide = pixel % width === 0 || pixel % width === width - 1;
      depths[pixel] = Math.min(
        depths[pixel],
        1 + (atSide ? 0 : Math.min(past(pixel - way), past(pixel - way * width))),
      );
    }
  }
  return new Map(
    [...new Set(labels)].map((segment) => {
      const deepest = greatestIndex(depths.map((depth, pixel) => (labels[pixel] === segment ? depth : 0))) as number;
      const [x, y] = placeOf(deepest, width);
      return [segment, [(x + 0.5) / width, (y + 0.5) / height]];
    }),
  );
}
