// Zip files, written and read as streams.
import { PassThrough } from 'node:stream';
import { pipeline } from 'node:stream/promises';
import yauzl from 'yauzl';
import yazl from 'yazl';
import type { Sink } from './export.ts';
import { BadExport } from './layout.ts';
import { rootOf, type Source } from './source.ts';

/** The tables come out a seventh larger than by default, in less than half the time. */
const COMPRESSION_LEVEL = 3;

/** The bytes of a zip of what `fill` writes. If that fails, so does the stream, before the zip's index is sent. */
export async function* zipped(fill: (sink: Sink) => Promise<unknown>): AsyncGenerator<Uint8Array> {
  const zip = new yazl.ZipFile();
  const output = zip.outputStream as PassThrough;
  const readerGone = new AbortController();
  const filled = fill((path, content) => {
    const entry = new PassThrough();
    zip.addReadStream(entry, path, { compressionLevel: COMPRESSION_LEVEL });
    return pipeline(content, entry, { signal: readerGone.signal });
  }).then(
    () => zip.end(),
    (error) => output.destroy(error),
  );
  try {
    yield* output;
  } finally {
    readerGone.abort();
    await filled;
  }
}

export interface ZipEntry {
  /** When unzipped. A read fails if the entry proves larger. */
  size: number;
  read(): AsyncIterable<Uint8Array>;
}

/** The files of a zip by their paths, from its bytes or from an open file that the caller closes. */
export async function zipEntries(from: Uint8Array | number): Promise<Map<string, ZipEntry>> {
  const zip = await (typeof from === 'number'
    ? yauzl.fromFdPromise(from)
    : yauzl.fromBufferPromise(Buffer.from(from.buffer, from.byteOffset, from.length)));
  const entries = new Map<string, ZipEntry>();
  for await (const entry of zip.eachEntry()) {
    // macOS writes names in UTF-8 without saying so, and some Windows tools write backslashes.
    const path = String(entry.fileNameRaw).replaceAll('\\', '/');
    if (path.endsWith('/')) continue;
    entries.set(path, {
      size: entry.uncompressedSize,
      async *read() {
        yield* await zip.openReadStreamPromise(entry);
      },
    });
  }
  return entries;
}

/** The export in an open zip file. */
export async function zipSource(fd: number): Promise<Source> {
  const entries = await zipEntries(fd).catch((error: Error) => {
    throw new BadExport(`This is not a zip file, or it is damaged or cut short (${error.message.split('.')[0]}).`);
  });
  const root = rootOf([...entries.keys()]);
  return {
    has: (path) => entries.has(root + path),
    async *read(path) {
      try {
        yield* (entries.get(root + path) as ZipEntry).read();
      } catch (error) {
        throw new BadExport(`${path} cannot be unzipped: ${(error as Error).message}.`);
      }
    },
  };
}
