// Reads a researcher's own experiment, from a folder or a zip of one.
import { readdir, readFile, stat } from 'node:fs/promises';
import { join } from 'node:path';
import { buffer } from 'node:stream/consumers';
import { zipEntries } from '../../analysis/archive/zip.ts';
import { LIMITS } from '../limits.ts';
import { Refused } from '../refusal.ts';
import type { HostedFile } from '../store/hosted-files.ts';

/** Everything hosted is public, and hidden files are where keys and history live. */
const isHidden = (path: string): boolean => /(^|\/)(\.|__MACOSX)|\0/.test(path);

/** Counts files before they are read, so that too much is refused quickly. */
function sizeGuard(): (bytes: number) => void {
  let [files, total] = [0, 0];
  return (bytes) => {
    total += bytes;
    if (++files > LIMITS.hostedFiles || total > LIMITS.hostedBytes) {
      const limit = `${LIMITS.hostedFiles} files and ${LIMITS.hostedBytes / 2 ** 20} MB`;
      throw new Refused('too-large', `An experiment may have at most ${limit}.`);
    }
  };
}

/** Zipping a folder puts everything inside it, so the root is where the outermost index.html is. */
function fromIndex(files: HostedFile[]): HostedFile[] {
  const pages = files.map(({ path }) => path).filter((path) => /(^|\/)index\.html$/.test(path));
  const [page] = pages.sort((a, b) => a.split('/').length - b.split('/').length);
  const root = page?.slice(0, -'index.html'.length);
  if (root === undefined || !files.every(({ path }) => path.startsWith(root))) {
    throw new Refused('invalid', 'The experiment needs an index.html at the top of its folder.');
  }
  return files.map(({ path, bytes }) => ({ path: path.slice(root.length), bytes }));
}

export async function filesOfZip(zip: Uint8Array): Promise<HostedFile[]> {
  const count = sizeGuard();
  try {
    const entries = [...(await zipEntries(zip))].filter(([path]) => !isHidden(path));
    for (const [, { size }] of entries) count(size);
    const files: HostedFile[] = [];
    for (const [path, { read }] of entries) files.push({ path, bytes: await buffer(read()) });
    return fromIndex(files);
  } catch (error) {
    throw error instanceof Refused ? error : new Refused('invalid', 'The upload is not a zip file, or it is damaged.');
  }
}

export async function filesOfFolder(folder: string): Promise<HostedFile[]> {
  const count = sizeGuard();
  const files: HostedFile[] = [];
  for (const name of await readdir(folder, { recursive: true })) {
    const path = name.replaceAll('\\', '/');
    const status = isHidden(path) ? undefined : await stat(join(folder, name));
    if (!status?.isFile()) continue;
    count(status.size);
    files.push({ path, bytes: await readFile(join(folder, name)) });
  }
  return fromIndex(files);
}
