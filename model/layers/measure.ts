import { binPixels } from './appearance.ts';
import { type Border, measureBorders } from './borders.ts';
import type { LabImage } from './image.ts';
import type { Uniform } from './random.ts';
import { describeCells, type Region } from './regions.ts';
import { type Cells, slic } from './slic.ts';

const CELLS = 1550;
const MIN_STEP = 6;

/** All that is taken from the pixels. Nothing in it is learned. */
export interface Measurements {
  cells: Cells;
  regions: Region[];
  borders: Border[];
}

export function measure(image: LabImage, random: Uniform): Measurements {
  const step = Math.max(MIN_STEP, Math.sqrt((image.width * image.height) / CELLS));
  const cells = slic(image, step);
  const bins = binPixels(image, random);
  return { cells, regions: describeCells(image, bins, cells), borders: measureBorders(image, bins, cells, step) };
}
