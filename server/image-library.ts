import type { ImageLibrary, Raster } from '../experiments/definition.ts';
import { Refused } from './refusal.ts';
import { sha256 } from './secrets.ts';
import type { Store } from './store/store.ts';

/** Larger than any screen shows a stimulus, and small enough for participants to download. */
const LONGEST_SIDE = 800;

async function decode(bytes: Uint8Array, longestSide?: number): Promise<Raster> {
  const { decodeImage } = await import('./decode-image.ts');
  const { width, height, data } = await decodeImage(bytes, longestSide).catch((error: Error) => {
    throw new Refused('invalid', `The image cannot be used: ${error.message}.`);
  });
  return { width, height, data };
}

export interface StoredImages extends ImageLibrary {
  /** Stores a JPEG, PNG or WebP file, shrunk if it is large, and returns its id. */
  add(file: Uint8Array): Promise<string>;
  /** Stores a PNG that came from another installation, and checks that it is the image that `id` names. */
  restore(id: string, png: Uint8Array): Promise<void>;
}

/** Loads each image once. `onProgress` hears what share of the segmentations that were asked for is done. */
export function imageLibrary(store: Store, onProgress?: (share: number) => void): StoredImages {
  const { images } = store;
  const loaded = new Map<string, Promise<Raster>>();
  const segmentations = { asked: 0, done: 0 };
  const load = (id: string): Promise<Raster> => {
    const image = loaded.get(id) ?? images.png(id).then((png) => decode(png));
    loaded.set(id, image);
    return image;
  };
  const save = async ({ width, height, data }: Raster): Promise<string> => {
    const { default: sharp } = await import('sharp');
    const id = sha256(`${width} ${height} ${sha256(data)}`).slice(0, 32);
    await images.put(
      id,
      await sharp(data, { raw: { width, height, channels: 3 } })
        .png()
        .toBuffer(),
    );
    return id;
  };
  return {
    save,
    load,
    async segment(id) {
      segmentations.asked++;
      const { cachedSegmentation } = await import('./segmentations.ts');
      const segmentation = await cachedSegmentation(store, id, () => load(id));
      onProgress?.(++segmentations.done / segmentations.asked);
      return segmentation;
    },
    add: async (file) => save(await decode(file, LONGEST_SIDE)),
    async restore(id, png) {
      if ((await save(await decode(png))) !== id) throw new Refused('invalid', `The image ${id} has been altered.`);
    },
  };
}
