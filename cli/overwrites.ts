import { statSync } from 'node:fs';
import { resolve } from 'node:path';

/** The same for every path to one file: through a link, or in another case where the disk ignores case. */
function identity(path: string): string {
  const file = statSync(path, { bigint: true, throwIfNoEntry: false });
  return file ? `${file.dev}:${file.ino}` : resolve(path);
}

/** Throws if a result would be written over an input or over another result. */
export function refuseOverwrites(inputs: string[], outputs: string[]): void {
  const read = new Set(inputs.map(identity));
  const written = new Set<string>();
  for (const path of outputs) {
    const file = identity(path);
    if (read.has(file)) throw new Error(`${path} is an input, and would be overwritten. Write somewhere else.`);
    if (written.has(file)) throw new Error(`Two results would be written to ${path}.`);
    written.add(file);
  }
}
