import { readdir } from 'node:fs/promises';
import { basename, join } from 'node:path';
import sharp from 'sharp';
import type { RgbImage } from '../../model/layers/image.ts';
import { decodeImage } from '../../server/decode-image.ts';

export interface Photograph {
  image: RgbImage;
  /** For each person who segmented it, a label for each pixel. */
  people: Uint8Array[];
}

/** Reads each ID.jpg in a folder, with its 8-bit label maps ID.human1.png, ID.human2.png, … */
export async function* readPhotographs(folder: string): AsyncGenerator<Photograph> {
  const names = (await readdir(folder)).sort();
  const photographs = names.filter((name) => name.endsWith('.jpg'));
  if (photographs.length === 0) throw new Error(`${folder} holds no .jpg photographs.`);
  for (const photograph of photographs) {
    const maps = names.filter((name) => name.startsWith(`${basename(photograph, '.jpg')}.human`));
    if (maps.length === 0) throw new Error(`${photograph} has no human label maps.`);
    yield {
      image: await decodeImage(join(folder, photograph)),
      people: await Promise.all(maps.map((name) => sharp(join(folder, name)).extractChannel(0).raw().toBuffer())),
    };
  }
}
