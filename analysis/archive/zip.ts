// An export as one zip file, written and read as a stream.
import { PassThrough } from 'node:stream';
import { pipeline } from 'node:stream/promises';
import yauzl from 'yauzl';
import yazl from 'yazl';
import type { Sink } from './export.ts';
import { BadExport } from './layout.ts';
import { rootOf, type Source } from './source.ts';

/** Nearly as small as the default, in a third of the time. */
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

/** The export in an open zip file. The caller closes it. */
export async function zipSource(fd: number): Promise<Source> {
  const entries = new Map<string, yauzl.Entry>();
  let zip: yauzl.ZipFile;
  try {
    zip = await yauzl.fromFdPromise(fd);
    // macOS writes names in UTF-8 without saying so.
    for await (const entry of zip.eachEntry()) entries.set(String(entry.fileNameRaw).replaceAll('\\', '/'), entry);
  } catch (error) {
    throw new BadExport(`This is not a zip file, or it is damaged or cut short. ${(error as Error).message}`);
  }
  const root = rootOf([...entries.keys()]);
  return {
    has: (path) => entries.has(root + path),
    async *read(path) {
      try {
        yield* await zip.openReadStreamPromise(entries.get(root + path) as yauzl.Entry);
      } catch (error) {
        throw new BadExport(`${path} cannot be unzipped: ${(error as Error).message}.`);
      }
    },
  };
}
