import { range, sum } from 'd3-array';
import { hcl } from 'd3-color';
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

interface Layer {
  /** Positive inside, by about the distance to the edge. */
  depth: Field;
  colour: number[];
  /** Multiplies the colour. */
  light: Field;
}

function randomWave(cycles: number, random: Random): Field {
  const [fx, fy] = polar(2 * Math.PI * cycles, random.uniform(0, 360));
  const phase = random.uniform(0, 2 * Math.PI);
  return (x, y) => Math.sin(fx * x + fy * y + phase);
}

/** A bent and dented ellipse. */
function randomBlob(aspect: number, random: Random): Field {
  const [cx, cy] = [random.uniform(0.1, 0.9), aspect * random.uniform(0.1, 0.9)];
  const [long, short] = [random.uniform(0.17, 0.38), random.uniform(0.09, 0.17)];
  const [cos, sin] = polar(1, random.uniform(0, 180));
  const dents = range(3).map(() => randomWave(random.uniform(1.5, 3.5), random));
  return (x, y) => {
    const [along, across] = [(x - cx) * cos + (y - cy) * sin, (y - cy) * cos - (x - cx) * sin];
    const depth = short * (1 - Math.hypot(along / long, across / short));
    return depth < -0.05 ? depth : depth + 0.014 * sum(dents, (dent) => dent(x, y));
  };
}

/** Slow shading over stripes, a weave or nothing, and grain. */
function randomLight(random: Random): Field {
  const shading = randomWave(random.uniform(0.6, 1.2), random);
  const threads = range(random.index(3)).map(() => randomWave(random.uniform(25, 45), random));
  const grain = random.uniform(0.02, 0.08);
  return (x, y) =>
    1 + 0.16 * shading(x, y) + 0.06 * sum(threads, (thread) => thread(x, y)) + random.uniform(-grain, grain);
}

/**
 * Shaded and textured blobs that cover each other and a background. They share a few hues, so that some edges are
 * faint, and pieces that look alike may or may not be one thing.
 */
export function randomScene(width: number, height: number, blobs: number, random: Random): Raster {
  const firstHue = random.uniform(0, 360);
  const layers = range(blobs + 1).map((index): Layer => {
    const hue = firstHue + 100 * (index % 3) + random.uniform(-20, 20);
    const { r, g, b } = hcl(hue, random.uniform(15, 40), random.uniform(38, 72)).rgb().clamp();
    const depth = index === 0 ? () => 1 : randomBlob(height / width, random);
    return { depth, colour: [r, g, b], light: randomLight(random) };
  });
  const pixels = new Uint8ClampedArray(3 * width * height);
  for (const { depth, colour, light } of layers) {
    for (let pixel = 0; pixel < width * height; pixel++) {
      const [x, y] = [(pixel % width) / width, Math.floor(pixel / width) / width];
      const cover = Math.min(1, depth(x, y) * width + 0.5);
      if (cover <= 0) continue;
      const lit = light(x, y);
      for (let k = 0; k < 3; k++) pixels[3 * pixel + k] += cover * (lit * colour[k] - pixels[3 * pixel + k]);
    }
  }
  return { width, height, data: new Uint8Array(pixels.buffer) };
}
