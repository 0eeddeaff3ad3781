import sharp from 'sharp';
import { type Random, seededRandom } from '../../stimuli/random.ts';
import type { Photograph } from './photographs.ts';

/** Two things differ by at least this distance in sRGB bytes. */
const MIN_CONTRAST = 50;

interface Thing {
  colour: number[];
  covers(x: number, y: number): boolean;
  /** What shading and texture add to each channel. */
  relief(x: number, y: number): number;
}

function newColour(things: Thing[], random: Random): number[] {
  const colour = [0, 1, 2].map(() => Math.max(0, Math.min(255, random.uniform(-40, 295))));
  if (random.uniform() < 0.25) colour.fill(colour[0]);
  const contrasts = things.map((thing) => Math.hypot(...colour.map((value, at) => value - thing.colour[at])));
  return Math.min(...contrasts) < MIN_CONTRAST ? newColour(things, random) : colour;
}

/** An ellipse, a rectangle or a half plane, which may be shaded or grainy. The first thing covers everything. */
function newThing(behind: Thing[], width: number, height: number, random: Random): Thing {
  const [cx, cy] = [width, height].map((side) => side * random.uniform(0.15, 0.85));
  const [long, short] = [0, 1].map(() => Math.min(width, height) * random.uniform(0.08, 0.35));
  const angle = random.pick([0, Math.PI / 2, random.uniform(0, 2 * Math.PI)]);
  const along = (x: number, y: number): number => (x - cx) * Math.cos(angle) + (y - cy) * Math.sin(angle);
  const across = (x: number, y: number): number => (y - cy) * Math.cos(angle) - (x - cx) * Math.sin(angle);
  const outline = random.pick<Thing['covers']>([
    (x, y) => Math.hypot(along(x, y) / long, across(x, y) / short) < 1,
    (x, y) => Math.abs(along(x, y)) < long && Math.abs(across(x, y)) < short,
    (x, y) => along(x, y) > 0,
  ]);
  const slope = random.pick([0, 0, random.uniform(0, 200) / Math.max(width, height)]);
  const grain = random.pick([0, 0, random.uniform(0, 15)]);
  return {
    colour: newColour(behind, random),
    covers: behind.length === 0 ? () => true : outline,
    relief: (x, y) => slope * across(x, y) + random.normal(0, grain),
  };
}

/**
 * A generated picture of overlapping shapes, labelled by construction. No photograph has such flat colours and crisp
 * edges, and networks that have never met them judge them wildly.
 */
export async function drawing(seed: number): Promise<Photograph> {
  const random = seededRandom(seed);
  const [width, height] = [0, 1].map(() => Math.round(random.uniform(10, 19) ** 2));
  const things: Thing[] = [];
  for (let left = 2 + random.index(4); left > 0; left--) things.push(newThing(things, width, height, random));

  const labels = new Uint8Array(width * height);
  const bytes = new Uint8ClampedArray(3 * labels.length);
  for (let y = 0, pixel = 0; y < height; y++) {
    for (let x = 0; x < width; x++, pixel++) {
      labels[pixel] = things.findLastIndex(({ covers }) => covers(x, y));
      const { colour, relief } = things[labels[pixel]];
      const added = relief(x, y);
      for (let channel = 0; channel < 3; channel++) bytes[3 * pixel + channel] = colour[channel] + added;
    }
  }
  const crisp = sharp(bytes, { raw: { width, height, channels: 3 } });
  const saved = random.pick([() => crisp.png(), () => crisp.blur(0.8).png(), () => crisp.jpeg()])();
  return {
    image: {
      width,
      height,
      data: await sharp(await saved.toBuffer())
        .raw()
        .toBuffer(),
    },
    people: [labels],
  };
}
