import { mkdir, writeFile } from 'node:fs/promises';
import { dirname } from 'node:path';
import sharp from 'sharp';
import { enlargeLabels, type LabelMap, relabel } from '../../model/layers/label-map.ts';
import { drawOverlay } from '../../model/layers/overlay.ts';
import { segment } from '../../model/layers/segment.ts';
import { decodeImage } from '../../server/decode-image.ts';
import type { Job } from './plan.ts';
import { describe, type Report } from './report.ts';

/** No more is ever decoded, which bounds memory. It is also the overlay's size. */
const LONGEST_SIDE = 1600;

async function writeMap({ width, height, labels }: LabelMap, path: string): Promise<void> {
  await sharp(labels, { raw: { width, height, channels: 1 } })
    .toColourspace('b-w')
    .png()
    .toFile(path);
}

/** Segments one image and writes its files. An error names the image. */
export async function segmentFile(job: Job, onProgress?: (share: number) => void): Promise<Report> {
  const { files, seed, spatialPrior } = job;
  const image = await decodeImage(job.image, LONGEST_SIDE).catch((cause: Error) => {
    throw new Error(`${job.image}: ${cause.message}`, { cause });
  });
  for (const path of Object.values(files)) await mkdir(dirname(path), { recursive: true });
  const result = segment(image, { seed, spatialPrior, onProgress });
  const { width, height } = image;
  const superpixels = enlargeLabels({ width, height, labels: result.superpixelOf }, image.original);
  const map = relabel(superpixels, result.best.segmentOf);
  const report = describe(job, result, map);

  if (files.labels) await writeMap(map, files.labels);
  if (files.superpixels) await writeMap(superpixels, files.superpixels);
  if (files.overlay) {
    await sharp(drawOverlay(image, result), { raw: { width, height, channels: 4 } })
      .removeAlpha()
      .toFile(files.overlay);
  }
  if (files.report) await writeFile(files.report, `${JSON.stringify(report)}\n`);
  return report;
}
