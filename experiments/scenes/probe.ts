import { LRUCache } from 'lru-cache';
import { type Segmentation, sameSegmentProbability, segment } from '../../model/index.ts';
import type { Drawing, Point, Shape } from '../../stimuli/drawing.ts';
import { round } from '../../stimuli/geometry.ts';
import type { ImageLibrary, Raster } from '../definition.ts';

/** A stored image, with its size in degrees. */
export interface Picture {
  id: string;
  width: number;
  height: number;
}

/** An image with two marked points, the left one first. */
export interface Probe {
  picture: Picture;
  points: [Point, Point];
  /** CIE76 ΔE between the mean colours inside the two marks. */
  colourDifference: number;
  /** The log odds for which the pair was chosen. The predictor is computed afresh. */
  chosenAt: number;
}

/** A mark's diameter, as a share of the image's longer side. */
export const MARK = 0.045;

/** The model weighs a limited number of segmentations, so odds beyond these say nothing more. */
const MOST_ODDS = 999;

export const sizeOf = ({ width, height }: Picture): number => Math.max(width, height);

type Grid = Pick<Raster, 'width' | 'height'>;

/** The column and row of the pixel at a point. */
export function toPixels([x, y]: Point, picture: Picture, { width, height }: Grid): Point {
  return [Math.floor((x / picture.width + 0.5) * width), Math.floor((y / picture.height + 0.5) * height)];
}

export function pixelAt(point: Point, picture: Picture, grid: Grid): number {
  const [column, row] = toPixels(point, picture, grid);
  return row * grid.width + column;
}

// An id depends on the pixels alone, so an entry never goes stale. The size is in pixels, of about three bytes each.
const segmentations = new LRUCache<string, Segmentation, ImageLibrary>({
  maxSize: 30_000_000,
  sizeCalculation: ({ width, height }) => width * height,
  fetchMethod: async (id, _, { context: images }) => images.segment?.(id) ?? segment(await images.load(id)),
  ignoreFetchAbort: true,
});

export const segmentationOf = (id: string, images: ImageLibrary): Promise<Segmentation> =>
  segmentations.forceFetch(id, { context: images });

export function logOddsOfSame(
  { picture, points }: Pick<Probe, 'picture' | 'points'>,
  segmentation: Segmentation,
): number {
  const [first, second] = points.map((point) => toPixels(point, picture, segmentation));
  const chance = sameSegmentProbability(segmentation, first, second);
  return Math.log(Math.min(MOST_ODDS, Math.max(1 / MOST_ODDS, chance / (1 - chance))));
}

/** White rings edged with black, which show on any colour and hide little. */
export function marks(points: Point[], size: number): Shape[] {
  const ring = (centre: Point, share: number, colour: number): Shape => ({
    kind: 'ring',
    centre,
    diameter: round(MARK * size),
    width: round(share * MARK * size),
    colour,
  });
  return points.flatMap((centre) => [ring(centre, 0.36, 0), ring(centre, 0.18, 1)]);
}

export function probeDrawing({ picture, points }: Probe, overlay: Shape[] = []): Drawing {
  const size = sizeOf(picture);
  return { size, shapes: [{ kind: 'image', ...picture }, ...overlay, ...marks(points, size)] };
}
