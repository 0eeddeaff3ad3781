import { availableParallelism } from 'node:os';
import { deserialize, serialize } from 'node:v8';
import { Piscina } from 'piscina';
import type { Raster } from '../experiments/definition.ts';
import type { Segmentation } from '../model/index.ts';
import manifest from '../package.json' with { type: 'json' };
import { builtFile } from './built-files.ts';
import type { Store } from './store/store.ts';

/** Each takes about 200 MB while it works. */
const MOST_THREADS = 8;

const threads = new Piscina<Raster, Segmentation>({
  filename: builtFile('server/jobs/segment.worker.js'),
  minThreads: 0,
  maxThreads: Math.min(MOST_THREADS, availableParallelism()),
  idleTimeout: 2000,
});

/** An image takes seconds to segment, and the draft, the study, its predictors and its pictures all need the result. */
export async function cachedSegmentation(
  { images }: Store,
  id: string,
  load: () => Promise<Raster>,
): Promise<Segmentation> {
  // An older V8 cannot read what a newer one wrote.
  const key = `${id} ${manifest.version} ${process.versions.v8}`;
  const stored = await images.segmentation(key);
  if (stored) return deserialize(stored);
  const segmentation = await threads.run(await load());
  await images.putSegmentation(key, serialize(segmentation));
  return segmentation;
}
