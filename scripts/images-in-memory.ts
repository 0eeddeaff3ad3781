import { createHash } from 'node:crypto';
import type { ImageLibrary, Raster } from '../experiments/definition.ts';

/** For running tasks without a database: in scripts, benchmarks and tests. */
export function imagesInMemory(): ImageLibrary {
  const stored = new Map<string, Raster>();
  return {
    async load(id) {
      const image = stored.get(id);
      if (!image) throw new Error(`No image has the id ${id}.`);
      return image;
    },
    async save(image) {
      const id = createHash('sha256').update(`${image.width} `).update(image.data).digest('hex');
      stored.set(id, image);
      return id;
    },
  };
}
