// Turns a file into dots, a shape or a photograph. Nothing leaves the browser.
import { sum } from 'd3-array';
import { count, counted, sentences } from '../../analysis/wording.ts';
import { scaled } from '../../stimuli/geometry.ts';
import { framed } from './examples.ts';
import { runOnce } from './runner.ts';
import type { Mode, Work } from './work.ts';

export const READINGS = { dots: 'dots', shape: 'an outline', photograph: 'a photograph' };
export type Reading = keyof typeof READINGS;

export interface Opened {
  changes: Partial<Work>;
  reading: Reading;
  summary: string;
}

export const ACCEPTED = '.csv,.tsv,.txt,.json,.png,.svg,.jpg,.jpeg,.webp';
const MAX_MEGABYTES = 50;
const MAX_MEGAPIXELS = 120;
/** Images are shrunk to this side, and drawings rendered at it. It is finer than either model looks. */
const LONGEST_SIDE = 900;
/** In a silhouette, two colours fill at least this share of the pixels. */
const PLAIN = 0.9;

const isDrawing = ({ name }: File): boolean => /\.svg$/i.test(name);
const isImage = (file: File): boolean => file.type.startsWith('image/') || /\.(png|svg|jpe?g|webp)$/i.test(file.name);

/** The ways in which a file of this kind can be read. */
export function readingsOf(file: File): Reading[] {
  if (isDrawing(file)) return ['shape'];
  return isImage(file) ? ['shape', 'photograph'] : ['dots', 'shape'];
}

function unreadable(cause: unknown): never {
  throw new Error('The image is damaged, or is not a PNG, SVG, JPEG or WebP.', { cause });
}

/** The browser turns it upright by its EXIF orientation. In an image element, an SVG runs and loads nothing. */
async function decode(file: File): Promise<{ image: ImageData; scale: number }> {
  const drawn = isDrawing(file);
  const element = new Image();
  await new Promise((resolve, reject) => {
    const src = URL.createObjectURL(drawn ? new Blob([file], { type: 'image/svg+xml' }) : file);
    Object.assign(element, { onload: resolve, onerror: reject, src });
  })
    .catch(unreadable)
    .finally(() => URL.revokeObjectURL(element.src));
  const sides = [element.naturalWidth, element.naturalHeight];
  if (!drawn && sides[0] * sides[1] > MAX_MEGAPIXELS * 1e6) {
    throw new Error(`The image has ${sides.map(count).join(' × ')} pixels; the limit is ${MAX_MEGAPIXELS} megapixels.`);
  }
  const scale = Math.min(drawn ? Infinity : 1, LONGEST_SIDE / Math.max(...sides));
  const [width, height] = sides.map((side) => Math.ceil(side * scale) || LONGEST_SIDE);
  // A bitmap is decoded off the page's thread.
  const source = drawn ? element : await createImageBitmap(file).catch(unreadable);
  const canvas = Object.assign(document.createElement('canvas'), { width, height });
  const context = canvas.getContext('2d') as CanvasRenderingContext2D;
  context.imageSmoothingQuality = 'high';
  context.drawImage(source, 0, 0, width, height);
  return { image: context.getImageData(0, 0, width, height), scale };
}

function looksLikeSilhouette({ data }: ImageData): boolean {
  const counts = new Uint32Array(1 << 13);
  for (let i = 0; i < data.length; i += 4) {
    counts[data[i + 3] < 128 ? 1 << 12 : ((data[i] >> 4) << 8) | (data[i + 1] & 0xf0) | (data[i + 2] >> 4)]++;
  }
  return sum(counts.sort().slice(-2)) >= (PLAIN * data.length) / 4;
}

function overWhite({ data }: ImageData): void {
  for (let i = 0; i < data.length; i += 4) {
    for (let byte = i; byte < i + 3; byte++) data[byte] = 255 - ((255 - data[byte]) * data[i + 3]) / 255;
    data[i + 3] = 255;
  }
}

async function openImage(file: File, mode: Mode, asked?: Reading): Promise<Opened> {
  const { name } = file;
  const { image, scale } = await decode(file);
  const traced = asked ? asked === 'shape' : isDrawing(file) || (mode !== 'photograph' && looksLikeSilhouette(image));
  if (traced) {
    const { outline, notes } = await runOnce('trace', image);
    const changes = { mode: 'part', shape: framed(name, scaled(outline, 1 / scale)) } as const;
    return { changes, reading: 'shape', summary: sentences(`Traced the silhouette in ${name}.`, ...notes) };
  }
  overWhite(image);
  const summary = `Opened ${name} as a photograph, at ${image.width} × ${image.height} pixels.`;
  return { changes: { mode: 'photograph', photograph: { name, image } }, reading: 'photograph', summary };
}

async function openPoints(file: File, mode: Mode, asked?: Reading): Promise<Opened> {
  const reading = asked ?? (mode === 'part' ? 'shape' : 'dots');
  const points = await runOnce('read', { text: await file.text(), closed: reading === 'shape' });
  const figure = framed(file.name, points);
  const changes: Partial<Work> =
    reading === 'shape'
      ? { mode: 'part', shape: figure }
      : { mode: mode === 'contour' ? mode : 'cluster', dots: figure };
  const summary = `Read ${counted(points.length, 'point')} from ${file.name} as ${READINGS[reading]}.`;
  return { changes, reading, summary };
}

/** Unless one is asked for, the reading follows from the file and the mode. An error names the cause. */
export async function openFile(file: File, mode: Mode, asked?: Reading): Promise<Opened> {
  if (file.size === 0) throw new Error('The file is empty.');
  if (file.size > MAX_MEGABYTES * 1e6) throw new Error(`The file is larger than the limit of ${MAX_MEGABYTES} MB.`);
  return (isImage(file) ? openImage : openPoints)(file, mode, asked);
}
