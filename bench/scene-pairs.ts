// Usage: npx tsx bench/scene-pairs.ts PHOTOS
// PHOTOS holds ID.jpg and ID.humanK.png, a label map for each person who segmented it. Makes a `scenes` study of the
// photographs, and prints how often those people put each kind of pair in one segment.
import { readdir } from 'node:fs/promises';
import { join } from 'node:path';
import { groups, mean, sort } from 'd3-array';
import { experiments, isCatch, type Raster, seededRandom } from 'pragnanz/experiments';
import sharp from 'sharp';
import { imagesInMemory } from '../scripts/images-in-memory.ts';

const folder = process.argv[2];
const task = experiments.find(({ name }) => name === 'scenes');
if (!folder || !task) throw new Error('Usage: npx tsx bench/scene-pairs.ts PHOTOS');

async function read(file: string): Promise<Raster> {
  const { data, info } = await sharp(join(folder, file)).raw().toBuffer({ resolveWithObject: true });
  return { width: info.width, height: info.height, data };
}

const files = await readdir(folder);
const images = imagesInMemory();
const rows: { kind: string; together: number }[] = [];
for (const photo of files.filter((file) => file.endsWith('.jpg'))) {
  const people = await Promise.all(files.filter((file) => file.startsWith(photo.replace('jpg', 'human'))).map(read));
  const options = task.options.parse({ images: [await images.save(await read(photo))] });
  for (const stimulus of await task.stimuli(options, { random: seededRandom(1), images })) {
    const { x1_px, y1_px, x2_px, y2_px } = stimulus.features as Record<string, number>;
    const joined = ({ data, width }: Raster): boolean =>
      data[3 * (y1_px * width + x1_px)] === data[3 * (y2_px * width + x2_px)];
    const logOdds = await task.predictors.log_posterior_ratio.compute(stimulus.geometry, {
      hyperparameters: {},
      images,
    });
    const fifth = Math.floor(5 / (1 + Math.exp(-logOdds)));
    const kind = isCatch(stimulus) ? stimulus.level : `model ${20 * fifth} to ${20 * fifth + 20}%`;
    rows.push({ kind, together: people.filter(joined).length / people.length });
  }
}
for (const [kind, pairs] of sort(
  groups(rows, ({ kind }) => kind),
  ([kind]) => kind,
)) {
  console.log(
    `${kind}: ${pairs.length} pairs, together for ${mean(pairs, ({ together }) => 100 * together)?.toFixed(0)}%`,
  );
}
