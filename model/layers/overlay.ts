import type { RgbImage } from './image.ts';
import type { LabelMap } from './label-map.ts';

const TINT = 0.35;
const GOLDEN_ANGLE = Math.PI * (3 - Math.sqrt(5));
/** Outlines gain a pixel in width for every so many pixels of the image's longer side. */
const PIXELS_PER_STROKE = 700;

/** Hues a golden angle apart, so that no two segments look alike until there are many. */
const TINTS = Array.from({ length: 256 }, (_, label) =>
  [0, 1, 2].map((channel) => 140 + 115 * Math.cos(label * GOLDEN_ANGLE - (channel * 2 * Math.PI) / 3)),
);

/** The image with each segment tinted and outlined, as opaque RGBA. The map must have the image's size. */
export function drawOverlay(image: RgbImage, { width, height, labels }: LabelMap): Uint8ClampedArray<ArrayBuffer> {
  const bytes = image.data.length / labels.length;
  const stroke = Math.ceil(Math.max(width, height) / PIXELS_PER_STROKE);
  const overlay = new Uint8ClampedArray(4 * labels.length).fill(255);
  for (let y = 0, pixel = 0; y < height; y++) {
    for (let x = 0; x < width; x++, pixel++) {
      const label = labels[pixel];
      const differs = (dx: number, dy: number): boolean =>
        label !== labels[Math.max(0, Math.min(height - 1, y + dy)) * width + Math.max(0, Math.min(width - 1, x + dx))];
      // White on one side of a boundary and black on the other shows against anything.
      if (differs(stroke, 0) || differs(0, stroke)) continue;
      const shade = differs(-stroke, 0) || differs(0, -stroke) ? 0.2 : 1;
      for (let channel = 0; channel < 3; channel++) {
        overlay[4 * pixel + channel] =
          shade * ((1 - TINT) * image.data[bytes * pixel + channel] + TINT * TINTS[label][channel]);
      }
    }
  }
  return overlay;
}
