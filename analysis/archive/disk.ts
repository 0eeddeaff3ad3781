// An export on the disk, as a folder or a zip file.
import { createReadStream, createWriteStream, existsSync, readdirSync, rmSync, statSync } from 'node:fs';
import { mkdir, mkdtemp, open, readdir, rename, writeFile } from 'node:fs/promises';
import { basename, dirname, join, resolve } from 'node:path';
import { pipeline } from 'node:stream/promises';
import type { Bytes, Sink } from './export.ts';
import { BadExport, PATHS } from './layout.ts';
import { rootOf, type Source } from './source.ts';
import { zipped, zipSource } from './zip.ts';

const store = (path: string, content: Bytes, signal?: AbortSignal): Promise<void> =>
  pipeline(content, createWriteStream(path, { flags: 'wx', flush: true }), { signal });

type Fill<T> = (sink: Sink) => Promise<T>;

async function intoZip<T>(file: string, fill: Fill<T>, signal?: AbortSignal): Promise<T> {
  let result: T | undefined;
  await store(
    file,
    zipped(async (sink) => {
      result = await fill(sink);
    }),
    signal,
  );
  return result as T;
}

function intoFolder<T>(folder: string, fill: Fill<T>, signal?: AbortSignal): Promise<T> {
  return fill(async (path, content) => {
    await mkdir(dirname(join(folder, path)), { recursive: true });
    await store(join(folder, path), content, signal);
  });
}

function requireFree(out: string, isZip: boolean): void {
  const found = statSync(out, { throwIfNoEntry: false });
  if (found && (isZip || !found.isDirectory() || readdirSync(out).length > 0)) {
    throw new Error(`${out} already exists, and an export never overwrites. Choose another name.`);
  }
  if (resolve(out) === process.cwd()) throw new Error('An export makes a folder of its own. Name one inside this one.');
}

/**
 * Saves what `fill` writes as the folder `out`, or as a zip file if the name ends in .zip. It is made under a hidden
 * name and renamed last, so it appears whole or not at all. An empty folder may stand in its place.
 */
export async function saveExport<T>(out: string, fill: Fill<T>, signal?: AbortSignal): Promise<T> {
  const isZip = /\.zip$/i.test(out);
  requireFree(out, isZip);
  const target = resolve(out);
  await mkdir(dirname(target), { recursive: true });
  const workshop = await mkdtemp(join(dirname(target), `.${basename(target)}.partial-`));
  const draft = join(workshop, 'export');
  try {
    const result = await (isZip ? intoZip : intoFolder)(draft, fill, signal);
    // The name may have been taken meanwhile, and a rename would replace a file without a word.
    requireFree(out, isZip);
    if (isZip) await writeFile(target, '', { flag: 'wx' });
    await rename(draft, target);
    return result;
  } finally {
    rmSync(workshop, { recursive: true, force: true });
  }
}

async function folderSource(folder: string): Promise<Source> {
  const inner = (await readdir(folder)).map((name) => `${name}/${PATHS.manifest}`);
  const root = join(folder, rootOf([PATHS.manifest, ...inner].filter((path) => existsSync(join(folder, path)))));
  return {
    has: (path) => statSync(join(root, path), { throwIfNoEntry: false })?.isFile() ?? false,
    read: (path) => createReadStream(join(root, path)),
  };
}

/** Lends `work` the export in a folder or a zip file. */
export async function withSource<T>(path: string, work: (source: Source) => Promise<T>): Promise<T> {
  const found = statSync(path, { throwIfNoEntry: false });
  if (!found) throw new BadExport(`There is no file or folder ${path}.`);
  if (found.isDirectory()) return work(await folderSource(path));
  const file = await open(path);
  try {
    return await work(await zipSource(file.fd));
  } finally {
    await file.close();
  }
}
