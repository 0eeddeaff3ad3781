import { createRequire } from 'node:module';
import { dirname, join } from 'node:path';

/** The path of a file under dist/, wherever the package is installed and whichever bundle asks. */
export function builtFile(path: string): string {
  return join(dirname(createRequire(import.meta.url).resolve('pragnanz/package.json')), 'dist', path);
}
