import sharp from 'sharp';
import { traceSilhouette } from '../../analysis/grouping/trace.ts';
import { MAX_MEGAPIXELS } from '../../server/decode-image.ts';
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
  const { format, autoOrient: size } = await sharp(bytes, { limitInputPixels: false }).metadata().catch(unreadable);
  const drawn = format === 'svg';
  if (!drawn && size.width * size.height > MAX_MEGAPIXELS * 1e6) {
    throw new Error(`The image has ${size.width} × ${size.height} pixels; the limit is ${MAX_MEGAPIXELS} megapixels.`);
  }
  const { data, info } = await sharp(bytes, { autoOrient: true, limitInputPixels: false })
    .resize(TRACED_SIDE, TRACED_SIDE, { fit: 'inside', withoutEnlargement: !drawn })
    .toColourspace('srgb')
    .ensureAlpha()
    .raw()
    .timeout({ seconds: MAX_SECONDS })
    .toBuffer({ resolveWithObject: true })
    .catch(unreadable);
  const { outline, notes } = traceSilhouette({ width: info.width, height: info.height, data }, rank);
  return { points: outline.map(([x, y]) => [(x * size.width) / info.width, (y * size.height) / info.height]), notes };
}
