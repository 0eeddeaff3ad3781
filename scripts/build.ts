import { readFile, rm, writeFile } from 'node:fs/promises';
import { promisify } from 'node:util';
import { brotliCompress, constants, gzip } from 'node:zlib';
import { type BuildOptions, build } from 'esbuild';
import { globSync } from 'tinyglobby';
import manifest from '../package.json' with { type: 'json' };
import { restoreConstants } from './restore-constants.ts';

const shared: BuildOptions = { bundle: true, logLevel: 'warning', legalComments: 'external', outbase: '.' };

/** Installed for their types alone: unbundled, they take longer to load than a command takes to run. */
const BUNDLED = ['ml-matrix', 'zod'];

/** The libraries, the command and its workers. Development dependencies are bundled, so that start-up is quick. */
const forNode: BuildOptions = {
  ...shared,
  entryPoints: [
    '{model,stimuli,experiments,analysis,analysis/archive}/index.ts',
    'cli/main.ts',
    '{cli,server}/**/*.worker.ts',
  ].flatMap((pattern) => globSync(pattern)),
  outdir: 'dist',
  platform: 'node',
  target: 'node20',
  format: 'esm',
  splitting: true,
  chunkNames: 'chunks/[name]-[hash]',
  external: Object.keys(manifest.dependencies).filter((name) => !BUNDLED.includes(name)),
};

/** Each page is built apart from the others, so that a participant never downloads the console's code or the model. */
const forBrowser = (folder: string, format: 'esm' | 'iife', entryPoints: Record<string, string>): BuildOptions => ({
  ...shared,
  entryPoints,
  outdir: `dist/web/${folder}`,
  target: ['chrome100', 'firefox100', 'safari15.4'],
  format,
  splitting: format === 'esm',
  chunkNames: '[name]-[hash]',
  minify: true,
});

const pages: BuildOptions[] = [
  forBrowser('console', 'esm', { entry: 'console/entry.tsx', worker: 'console/playground/worker.ts' }),
  forBrowser('participant', 'esm', { entry: 'experiments/runtime/entry.ts' }),
  forBrowser('extension', 'iife', { pragnanz: 'experiments/runtime/extension/pragnanz.ts' }),
];

/** Compressed here once, so that the server only picks a file. */
async function precompress(path: string): Promise<void> {
  const bytes = await readFile(path);
  const quality = { params: { [constants.BROTLI_PARAM_QUALITY]: 9 } };
  await writeFile(`${path}.br`, await promisify(brotliCompress)(bytes, quality));
  await writeFile(`${path}.gz`, await promisify(gzip)(bytes, { level: 9 }));
}

await rm('dist', { recursive: true, force: true });
await Promise.all([forNode, ...pages].map((options) => build(options)));
await Promise.all(globSync('dist/**/*.js', { ignore: 'dist/web' }).map(restoreConstants));
await Promise.all(globSync('dist/web/**/*.{js,css}').map(precompress));
