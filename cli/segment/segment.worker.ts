import type { Job } from './plan.ts';
import { segmentFile } from './segment-file.ts';

/** Gives the number of segments. */
export default async function segmentInWorker(job: Job): Promise<number> {
  return (await segmentFile(job)).segments.length;
}
