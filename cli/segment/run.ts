import { statSync } from 'node:fs';
import { mkdir } from 'node:fs/promises';
import { availableParallelism } from 'node:os';
import { counted } from '../../analysis/wording.ts';
import { builtFile } from '../../server/built-files.ts';
import { showProgress } from '../progress.ts';
import { type Job, planFolder, planImage, type SegmentCommandOptions } from './plan.ts';
// This also loads sharp on the main thread, without which it could be unloaded under the workers.
import { segmentFile } from './segment-file.ts';

type Outcome = { image: string } & ({ segments: number; files: Job['files'] } | { error: string });

async function runImage(image: string, options: SegmentCommandOptions): Promise<void> {
  const progress = showProgress('Segmenting');
  const report = await segmentFile(planImage(image, options), progress.update).finally(progress.end);
  if (options.json) return console.log(JSON.stringify(report));
  const layers = new Set(report.segments.map(({ layer }) => layer)).size;
  console.log(`${image}: ${counted(report.segments.length, 'segment')} in ${counted(layers, 'layer')}`);
  for (const path of Object.values(report.files)) console.log(`Wrote ${path}`);
}

async function runFolder(folder: string, options: SegmentCommandOptions): Promise<void> {
  const jobs = planFolder(folder, options);
  await mkdir(options.out as string, { recursive: true });
  const { Piscina } = await import('piscina');
  const threads = Math.min(options.jobs ?? availableParallelism(), jobs.length);
  const pool = new Piscina<Job, number>({
    filename: builtFile('cli/segment/segment.worker.js'),
    minThreads: threads,
    maxThreads: threads,
  });
  const progress = showProgress(`Segmenting ${counted(jobs.length, 'image')}`);
  let finished = 0;
  const attempt = async (job: Job): Promise<Outcome> => {
    try {
      return { image: job.image, segments: await pool.run(job), files: job.files };
    } catch (error) {
      const { message } = error as Error;
      progress.end();
      console.error(`error: ${message}`);
      return { image: job.image, error: message };
    } finally {
      progress.update(++finished / jobs.length);
    }
  };
  const outcomes = await Promise.all(jobs.map(attempt));
  progress.end();
  await pool.destroy();

  const failures = outcomes.filter((outcome) => 'error' in outcome).length;
  const summary = `Segmented ${jobs.length - failures} of ${counted(jobs.length, 'image')} into ${options.out}`;
  console.log(options.json ? JSON.stringify(outcomes) : summary);
  if (failures > 0) process.exitCode = 1;
}

export async function runSegment(input: string, options: SegmentCommandOptions): Promise<void> {
  const entry = statSync(input, { throwIfNoEntry: false });
  if (!entry) throw new Error(`${input}: no such file or folder`);
  await (entry.isDirectory() ? runFolder : runImage)(input, options);
}
