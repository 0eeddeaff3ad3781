import { seededUniform } from '../../../model/layers/random.ts';

export const RED = [200, 50, 40];
export const BLUE = [40, 60, 190];
export const CREAM = [235, 225, 190];

/** An image from a function of x and y, with uniform noise of the given range. */
export function paint(width, height, colourAt, noise = 0) {
  const random = seededUniform(7);
  const data = new Uint8ClampedArray(3 * width * height);
  for (let pixel = 0; pixel < width * height; pixel++) {
    const colour = colourAt(pixel % width, Math.floor(pixel / width));
    data.set(
      colour.map((value) => value + noise * (random() - 0.5)),
      3 * pixel,
    );
  }
  return { width, height, data };
}

/** Which of three things is at a point of a 160 × 120 scene: sky, ground, or a disc in front of both. */
export const thingAt = (x, y) => (Math.hypot(x - 70, y - 60) < 30 ? 2 : y < 70 ? 0 : 1);
export const discScene = (noise = 20) => paint(160, 120, (x, y) => [BLUE, CREAM, RED][thingAt(x, y)], noise);
