import { readFile, stat } from 'node:fs/promises';
import type { Point } from '../../model/index.ts';
import type { GroupCommandOptions } from './run.ts';

export interface Input {
  points: Point[];
  /** Present if the points were traced from an image. */
  notes?: string[];
}

const MAX_MEGABYTES = 50;

export const isImage = (file: string): boolean => /\.(png|svg|jpe?g|webp|gif|tiff?)$/i.test(file);

async function readBytes(file: string): Promise<Buffer> {
  const entry = await stat(file).catch((cause) => {
    throw cause.code === 'ENOENT' ? new Error('There is no such file.') : cause;
  });
  if (entry.isDirectory()) throw new Error('It is a folder, not a file.');
  if (entry.size > MAX_MEGABYTES * 1e6) throw new Error(`The file is larger than the limit of ${MAX_MEGABYTES} MB.`);
  const bytes = await readFile(file);
  if (bytes.length === 0) throw new Error('The file is empty.');
  return bytes;
}

/** An error names the file and the cause. */
export async function readInput(
  file: string,
  { columns, shape }: Pick<GroupCommandOptions, 'columns' | 'shape'>,
): Promise<Input> {
  try {
    const bytes = await readBytes(file);
    if (isImage(file)) return await (await import('./silhouette.ts')).readSilhouette(bytes, shape);
    const { readPoints } = await import('../../analysis/grouping/read-points.ts');
    return { points: readPoints(new TextDecoder().decode(bytes), columns) };
  } catch (cause) {
    throw new Error(`${file}: ${(cause as Error).message}`, { cause });
  }
}
