import { readdirSync } from 'node:fs';
import { extname, join, parse } from 'node:path';
import { group } from 'd3-array';
import { refuseOverwrites } from '../overwrites.ts';

export interface SegmentCommandOptions {
  out?: string;
  labels?: string;
  overlay?: string;
  json?: boolean;
  seed: number;
  spatialPrior: boolean;
  jobs?: number;
}

/** One image, and the files to write for it. */
export interface Job {
  image: string;
  files: { labels?: string; overlay?: string; superpixels?: string; report?: string };
  seed: number;
  spatialPrior: boolean;
}

const IMAGE_NAME = /^[^.].*\.(jpe?g|jfif|png|webp)$/is;

function filesIn(folder: string, stem: string): Job['files'] {
  return {
    labels: join(folder, `${stem}.labels.png`),
    overlay: join(folder, `${stem}.overlay.jpg`),
    superpixels: join(folder, `${stem}.superpixels.png`),
    report: join(folder, `${stem}.segments.json`),
  };
}

function checked(jobs: Job[]): Job[] {
  const outputs = jobs.flatMap(({ files }) => Object.values(files));
  refuseOverwrites(
    jobs.map(({ image }) => image),
    outputs,
  );
  return jobs;
}

export function planImage(
  image: string,
  { out, labels, overlay, json, seed, spatialPrior }: SegmentCommandOptions,
): Job {
  if (!(out || labels || overlay || json)) throw new Error('Say what to write: --labels, --overlay, --out or --json.');
  if (labels && extname(labels).toLowerCase() !== '.png') {
    throw new Error(`--labels must name a .png file, not ${labels}.`);
  }
  if (overlay && !/\.(jpe?g|png|webp)$/i.test(overlay)) {
    throw new Error(`--overlay must name a .jpg, .png or .webp file, not ${overlay}.`);
  }
  const files = { ...(out && filesIn(out, parse(image).name)), ...(labels && { labels }), ...(overlay && { overlay }) };
  return checked([{ image, files, seed, spatialPrior }])[0];
}

/** A job for each image directly in a folder. Images whose names differ only in the extension keep it. */
export function planFolder(folder: string, { out, labels, overlay, seed, spatialPrior }: SegmentCommandOptions): Job[] {
  if (!out || labels || overlay) {
    throw new Error(`${folder} is a folder, which takes --out DIR, and not --labels or --overlay.`);
  }
  const names = readdirSync(folder, { withFileTypes: true })
    .filter((entry) => !entry.isDirectory() && IMAGE_NAME.test(entry.name))
    .map(({ name }) => name)
    .sort();
  if (names.length === 0) throw new Error(`${folder} holds no JPEG, PNG or WebP files.`);
  const stemOf = (name: string): string => parse(name).name;
  const namesakes = group(names, (name) => stemOf(name).toLowerCase());
  return checked(
    names.map((name) => {
      const isAlone = namesakes.get(stemOf(name).toLowerCase())?.length === 1;
      return { image: join(folder, name), files: filesIn(out, isAlone ? stemOf(name) : name), seed, spatialPrior };
    }),
  );
}
