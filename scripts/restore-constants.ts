import { readFile, writeFile } from 'node:fs/promises';

/** esbuild heads each module of a bundle with its path. */
const BEFORE_MODULE = /^(?=\/\/ \S+\n)/m;

/**
 * Bundling turns each top-level `const` into a `var`, which V8 must read and check at every use. The models' inner
 * loops are full of such sizes and buffers, and take about 1.4 times as long unless they are constants again.
 */
export async function restoreConstants(bundle: string): Promise<void> {
  const modules = (await readFile(bundle, 'utf8')).split(BEFORE_MODULE);
  await writeFile(bundle, (await Promise.all(modules.map(restoreModule))).join(''));
}

async function restoreModule(code: string): Promise<string> {
  const path = code.match(/^\/\/ (model\/\S+\.ts)\n/)?.[1];
  if (!path) return code;
  const source = await readFile(path, 'utf8');
  const constants = new Set(source.match(/(?<=^(export )?const )\w+/gm));
  // A name that two modules share gets a number in the bundle.
  return code.replace(/^var (\w+) =/gm, (declaration, name: string) =>
    constants.has(name) || constants.has(name.replace(/\d+$/, '')) ? `const ${name} =` : declaration,
  );
}
