import { BadExport, PATHS } from './layout.ts';

/** The files of an export that is being read, by their paths in it. */
export interface Source {
  has(path: string): boolean;
  read(path: string): AsyncIterable<Uint8Array>;
}

/** The folder that the manifest is in. Zipping and unzipping often wrap an export in one more. */
export function rootOf(paths: string[]): string {
  const roots = paths
    .filter((path) => `/${path}`.endsWith(`/${PATHS.manifest}`) && !path.includes(PATHS.hosted))
    .map((path) => path.slice(0, -PATHS.manifest.length));
  if (roots.includes('')) return '';
  if (roots.length === 1) return roots[0];
  throw new BadExport(
    roots.length === 0
      ? `This is not a pragnanz export: it has no ${PATHS.manifest}.`
      : `There are ${roots.length} exports here (${roots.join(', ')}). Import one at a time.`,
  );
}
