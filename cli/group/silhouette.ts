import sharp, { type Sharp } from 'sharp';
import { traceSilhouette } from '../../analysis/grouping/trace.ts';
import { MAX_MEGAPIXELS } from '../../server/decode-image.ts';
import { scaled } from '../../stimuli/geometry.ts';
import type { Input } from './input.ts';

/** Larger images are shrunk to this side, and drawings are rendered at it. It is far finer than the model's samples. */
const TRACED_SIDE = 1024;
const MAX_SECONDS = 20;

function unreadable(cause: Error): never {
  throw new Error(`The image cannot be read (${cause.message.split('\n')[0].replace(/[:\s]+$/, '')}).`, { cause });
}

/**
 * The outline in the image's own pixels. sharp is given bytes and never a path: an SVG then has no address of its own,
 * and its renderer loads no file or URL that it names.
 */
export async function readSilhouette(bytes: Buffer, rank?: number): Promise<Input> {
  const open = (zoom: number): Sharp => sharp(bytes, { density: 72 * zoom, autoOrient: true, limitInputPixels: false });
  const { format, width, height } = await open(1).metadata().catch(unreadable);
  const drawn = format === 'svg';
  if (!drawn && width * height > MAX_MEGAPIXELS * 1e6) {
    throw new Error(`The image has ${width} × ${height} pixels; the limit is ${MAX_MEGAPIXELS} megapixels.`);
  }
  // sharp rounds a drawing's size to whole pixels, which would distort a small one unless it is enlarged first.
  const zoom = drawn ? Math.ceil(TRACED_SIDE / Math.max(width, height)) : 1;

  const { data, info } = await open(zoom)
    .resize(TRACED_SIDE, TRACED_SIDE, { fit: 'inside', withoutEnlargement: true })
    .toColourspace('srgb')
    .ensureAlpha()
    .raw()
    .timeout({ seconds: MAX_SECONDS })
    .toBuffer({ resolveWithObject: true })
    .catch(unreadable);
  const { outline, notes } = traceSilhouette({ width: info.width, height: info.height, data }, rank);
  const scale = Math.max(width, height) / Math.max(info.width, info.height);
  return { points: scaled(outline, scale), notes };
}
