import { gaussian } from './filters.ts';
import type { LabImage } from './image.ts';
import { quantise } from './quantise.ts';
import type { Uniform } from './random.ts';

const LEVELS = 20;
const COLOURS = 32;
const TEXTONS = 32;
const STROKES = 25;

/** A histogram is these channels' bins, end to end: L, a, b, colours, textons and strokes. */
const CHANNEL_BINS = [LEVELS, LEVELS, LEVELS, COLOURS, TEXTONS, STROKES];
export const CHANNELS = CHANNEL_BINS.length;
export const CHANNEL_STARTS = [0, 20, 40, 60, 92, 124, 149];
export const BINS = CHANNEL_STARTS[CHANNELS];
/** The channels that the layers' likelihood counts. */
export const [COLOUR, TEXTURE] = [3, 4];

const level = (share: number): number => Math.max(0, Math.min(LEVELS - 1, Math.floor(share * LEVELS)));

/** Finer near gray, where most of a photograph's colours lie. */
const chromaLevel = (value: number): number => level(0.5 + Math.asinh(value / 12) / 5);

/** Flat, or one of six orientations at one of four contrasts. */
function stroke(dx: number, dy: number): number {
  const contrast = Math.min(3, Math.floor(Math.log2((dx * dx + dy * dy) / 0.1) / 2.6));
  return contrast < 0 ? 0 : 1 + 6 * contrast + (Math.round((Math.atan2(dy, dx) / Math.PI + 1) * 6) % 6);
}

/** Each pixel's histogram bin in each channel, pixel by pixel. */
export function binPixels(image: LabImage, random: Uniform): Uint8Array {
  const [lightness, a, b] = image.planes;
  const responses = [0.8, 1.8].flatMap((sigma) => [
    gaussian(lightness, image, sigma, 1, 0),
    gaussian(lightness, image, sigma, 0, 1),
    gaussian(lightness, image, sigma, 2, 0),
    gaussian(lightness, image, sigma, 0, 2),
    gaussian(lightness, image, sigma, 1, 1),
  ]);
  const [dx, dy] = responses.slice(0, 2).map((plane) => plane.slice());
  // Weber's law: without it the few strong edges would claim most of the textons.
  for (let pixel = 0; pixel < lightness.length; pixel++) {
    let energy = 1e-9;
    for (const plane of responses) energy += plane[pixel] * plane[pixel];
    const gain = Math.log1p(Math.sqrt(energy) / 1) / Math.sqrt(energy);
    for (const plane of responses) plane[pixel] *= gain;
  }
  const textons = quantise(responses, TEXTONS, random);
  const colours = quantise([lightness.map((value) => value / 2), a, b], COLOURS, random);

  const bins = new Uint8Array(lightness.length * CHANNELS);
  for (let pixel = 0, at = 0; pixel < lightness.length; pixel++, at += CHANNELS) {
    bins[at] = level(lightness[pixel] / 100);
    bins[at + 1] = CHANNEL_STARTS[1] + chromaLevel(a[pixel]);
    bins[at + 2] = CHANNEL_STARTS[2] + chromaLevel(b[pixel]);
    bins[at + 3] = CHANNEL_STARTS[3] + colours[pixel];
    bins[at + 4] = CHANNEL_STARTS[4] + textons[pixel];
    bins[at + 5] = CHANNEL_STARTS[5] + stroke(dx[pixel], dy[pixel]);
  }
  return bins;
}

/** Square roots of a histogram's shares. L, a and b are smoothed first, since their neighbouring bins are alike. */
export function rootShares(counts: Float32Array, pixels: number, roots = new Float32Array(BINS)): Float32Array {
  const scale = 1 / pixels;
  for (let start = 0; start < 3 * LEVELS; start += LEVELS) {
    const last = start + LEVELS - 1;
    for (let bin = start; bin <= last; bin++) {
      const beside = counts[bin === start ? bin : bin - 1] + counts[bin === last ? bin : bin + 1];
      roots[bin] = Math.sqrt((0.6 * counts[bin] + 0.2 * beside) * scale);
    }
  }
  for (let bin = 3 * LEVELS; bin < BINS; bin++) roots[bin] = Math.sqrt(counts[bin] * scale);
  return roots;
}

/** The Hellinger distance, from 0 to 1, between two histograms in one channel. */
export function hellinger(first: Float32Array, second: Float32Array, channel: number): number {
  let overlap = 0;
  for (let bin = CHANNEL_STARTS[channel], end = CHANNEL_STARTS[channel + 1]; bin < end; bin++) {
    overlap += first[bin] * second[bin];
  }
  return Math.sqrt(Math.max(0, 1 - overlap));
}
