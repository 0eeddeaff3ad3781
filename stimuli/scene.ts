import { range, sum } from 'd3-array';
import { type HCLColor, hcl } from 'd3-color';
import { polar } from './geometry.ts';
import type { Random } from './random.ts';

/** 8-bit sRGB, three bytes a pixel, row by row. */
export interface Raster {
  width: number;
  height: number;
  data: Uint8Array;
}

/** Positions are in scene widths. */
type Field = (x: number, y: number) => number;

interface Surface {
  colour: HCLColor;
  /** Multiplies the colour. */
  light: Field;
}

/** The widest blur of an edge. */
const SOFTEST = 0.1;

function randomWave(cycles: number, random: Random): Field {
  const [fx, fy] = polar(2 * Math.PI * cycles, random.uniform(0, 360));
  const phase = random.uniform(0, 2 * Math.PI);
  return (x, y) => Math.sin(fx * x + fy * y + phase);
}

/** How far a dented ellipse covers each place, from 0 to 1. Its edge is sharp in places, and may melt in others. */
function randomBlob(aspect: number, pixel: number, random: Random): Field {
  const [cx, cy] = [random.uniform(0.1, 0.9), aspect * random.uniform(0.1, 0.9)];
  const [long, short] = [random.uniform(0.2, 0.4), random.uniform(0.1, 0.18)];
  const [cos, sin] = polar(1, random.uniform(0, 180));
  const dents = range(3).map(() => randomWave(random.uniform(1.5, 3.5), random));
  const melting = randomWave(random.uniform(1, 2), random);
  return (x, y) => {
    const [along, across] = [(x - cx) * cos + (y - cy) * sin, (y - cy) * cos - (x - cx) * sin];
    const depth = short * (1 - Math.sqrt((along / long) ** 2 + (across / short) ** 2));
    if (depth < -SOFTEST) return 0;
    const dented = depth + 0.014 * sum(dents, (dent) => dent(x, y));
    const blur = pixel + SOFTEST * Math.max(0, melting(x, y)) ** 2;
    return Math.min(1, Math.max(0, 0.5 + dented / blur));
  };
}

/** Slow shading over stripes, a weave or nothing, and grain. */
function randomSurface(random: Random): Surface {
  const shading = randomWave(random.uniform(0.6, 1.6), random);
  const threads = range(random.index(3)).map(() => randomWave(random.uniform(25, 45), random));
  const grain = random.uniform(0.03, 0.08);
  return {
    colour: hcl(random.uniform(0, 360), random.uniform(12, 32), random.uniform(42, 68)),
    light: (x, y) =>
      1 + 0.16 * shading(x, y) + 0.05 * sum(threads, (thread) => thread(x, y)) + random.uniform(-grain, grain),
  };
}

function lookAlike({ colour: { h, c, l }, light }: Surface, random: Random): Surface {
  return { colour: hcl(h + random.uniform(-20, 20), c, l + random.pick([-1, 1]) * random.uniform(3, 10)), light };
}

/**
 * Shaded and textured blobs that cover each other and a background. Every other one resembles a layer behind it, and
 * edges come and go, so that some places are neither plainly one thing nor plainly two.
 */
export function randomScene(width: number, height: number, blobs: number, random: Random): Raster {
  const surfaces: Surface[] = [];
  const pixels = new Uint8ClampedArray(3 * width * height);
  for (const layer of range(blobs + 1)) {
    const surface = layer % 2 === 0 ? randomSurface(random) : lookAlike(random.pick(surfaces), random);
    surfaces.push(surface);
    const coverAt = layer === 0 ? () => 1 : randomBlob(height / width, 1 / width, random);
    const { r, g, b } = surface.colour.rgb().clamp();
    const colour = [r, g, b];
    for (let pixel = 0; pixel < width * height; pixel++) {
      const [x, y] = [(pixel % width) / width, Math.floor(pixel / width) / width];
      const cover = coverAt(x, y);
      if (cover === 0) continue;
      const lit = surface.light(x, y);
      for (let k = 0; k < 3; k++) pixels[3 * pixel + k] += cover * (lit * colour[k] - pixels[3 * pixel + k]);
    }
  }
  return { width, height, data: new Uint8Array(pixels.buffer) };
}
