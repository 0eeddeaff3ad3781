import { access, constants } from 'node:fs/promises';
import sharp, { type OutputInfo } from 'sharp';

export const MAX_MEGAPIXELS = 120;
const FORMATS = ['jpeg', 'png', 'webp'];
const OTHER_FORMAT = 'not a JPEG, PNG or WebP image';
/** Some phones write a wrong but unused field. Other warnings mean corrupt pixels. */
const HARMLESS_WARNING = 'Invalid SOS parameters';

// The cache would hold memory and open files for images that are read once.
sharp.cache(false);

export interface DecodedImage {
  width: number;
  height: number;
  /** 8-bit sRGB, three bytes a pixel, row by row. */
  data: Uint8Array;
  /** The upright size before any shrinking. */
  original: { width: number; height: number };
}

function explainFailure(cause: Error): never {
  if (cause.message.includes('unsupported image format')) throw new Error(OTHER_FORMAT, { cause });
  throw new Error(`the image is damaged (${cause.message.split('\n')[0].replace(/[:\s]+$/, '')})`, { cause });
}

/**
 * Reads a JPEG, PNG or WebP from its bytes or its path: upright by its EXIF orientation, over white where it is
 * transparent, and shrunk if it exceeds `longestSide`. An error names the cause, but not the file.
 */
export async function decodeImage(source: Uint8Array | string, longestSide?: number): Promise<DecodedImage> {
  // sharp would call a missing or forbidden file damaged.
  if (typeof source === 'string') await access(source, constants.R_OK);
  else if (source.length === 0) throw new Error(OTHER_FORMAT);
  const header = sharp(source, { limitInputPixels: false }).metadata();
  const { format, autoOrient: original } = await header.catch(explainFailure);
  if (!FORMATS.includes(format)) throw new Error(`${OTHER_FORMAT} (it is ${format.toUpperCase()})`);
  if (original.width * original.height > MAX_MEGAPIXELS * 1e6) {
    throw new Error(
      `the image is too large (${original.width} × ${original.height} pixels; the limit is ${MAX_MEGAPIXELS} megapixels)`,
    );
  }
  const decode = (failOn: 'warning' | 'error'): Promise<{ data: Buffer; info: OutputInfo }> =>
    sharp(source, { autoOrient: true, failOn })
      .flatten({ background: 'white' })
      .resize(longestSide, longestSide, { fit: 'inside', withoutEnlargement: true })
      .toColourspace('srgb')
      .raw()
      .toBuffer({ resolveWithObject: true });
  const { data, info } = await decode('warning')
    .catch((error: Error) => (error.message.includes(HARMLESS_WARNING) ? decode('error') : Promise.reject(error)))
    .catch(explainFailure);
  return { width: info.width, height: info.height, data, original };
}
