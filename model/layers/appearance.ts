import { cumsum } from 'd3-array';
import { gaussian } from './filters.ts';
import type { LabImage } from './image.ts';
import { quantise } from './quantise.ts';
import type { Uniform } from './random.ts';

const LEVELS = 20;
const COLOURS = 32;
const TEXTONS = 32;
const STROKES = 25;

/** Differences in CIELAB, and in the filters' responses, that are too faint to part two bins. */
const FAINTEST_COLOUR = 1.5;
const FAINTEST_TEXTON = 0.15;

/** A histogram is these channels' bins, end to end: L, a, b, colours, textons and strokes. */
const CHANNEL_BINS = [LEVELS, LEVELS, LEVELS, COLOURS, TEXTONS, STROKES];
export const CHANNELS = CHANNEL_BINS.length;
export const CHANNEL_STARTS = Int32Array.from(cumsum([0, ...CHANNEL_BINS]));
export const BINS = CHANNEL_STARTS[CHANNELS];
/** The channels that the layers' likelihood counts. */
export const [COLOUR, TEXTURE] = [3, 4];

const level = (share: number): number => Math.max(0, Math.min(LEVELS - 1, Math.floor(share * LEVELS)));

/** Finer near gray, where most of a photograph's colours lie. */
const chromaLevel = (value: number): number => level(0.525 + (0.66 * value) / (Math.abs(value) + 34));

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
  const strokes = new Uint8Array(lightness.length);
  for (let pixel = 0; pixel < lightness.length; pixel++) {
    strokes[pixel] = stroke(responses[0][pixel], responses[1][pixel]);
    let energy = 1e-9;
    for (let at = 0; at < responses.length; at++) energy += responses[at][pixel] ** 2;
    // Weber's law: without it the few strong edges would claim most of the textons.
    const gain = Math.log(1 + Math.sqrt(energy)) / Math.sqrt(energy);
    for (let at = 0; at < responses.length; at++) responses[at][pixel] *= gain;
  }
  const textons = quantise(responses, TEXTONS, FAINTEST_TEXTON, random);
  // Lightness counts half, since shading varies it within an object.
  const colours = quantise([lightness.map((value) => value / 2), a, b], COLOURS, FAINTEST_COLOUR, random);

  const bins = new Uint8Array(lightness.length * CHANNELS);
  for (let pixel = 0, at = 0; pixel < lightness.length; pixel++, at += CHANNELS) {
    bins[at] = level(lightness[pixel] / 100);
    bins[at + 1] = CHANNEL_STARTS[1] + chromaLevel(a[pixel]);
    bins[at + 2] = CHANNEL_STARTS[2] + chromaLevel(b[pixel]);
    bins[at + 3] = CHANNEL_STARTS[3] + colours[pixel];
    bins[at + 4] = CHANNEL_STARTS[4] + textons[pixel];
    bins[at + 5] = CHANNEL_STARTS[5] + strokes[pixel];
  }
  return bins;
}

/** Square roots of a histogram's shares. L, a and b are smoothed first, since their neighbouring bins are alike. */
export function rootShares(
  counts: Float32Array,
  pixels: number,
  roots: Float32Array = new Float32Array(BINS),
): Float32Array {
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
