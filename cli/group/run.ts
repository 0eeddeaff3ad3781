import { mkdir, writeFile } from 'node:fs/promises';
import { dirname } from 'node:path';
import { counted } from '../../analysis/wording.ts';
import { complete, type Grouping, group, type Options, occlude, type Point } from '../../model/index.ts';
import { refuseOverwrites } from '../overwrites.ts';
import { showProgress } from '../progress.ts';
import { isImage, readInput } from './input.ts';

export interface GroupCommandOptions
  extends Pick<Options, 'preset' | 'search' | 'neighbours' | 'unit' | 'samples' | 'alpha'> {
  objects: 'cluster' | 'contour' | 'part';
  variance?: number;
  columns?: string[];
  shape?: number;
  occluder?: string;
  yUp?: boolean;
  json?: boolean;
  out?: string;
  svg?: string;
}

function checkUsage(file: string, options: GroupCommandOptions): void {
  const { objects, variance, columns, shape, occluder, out, svg } = options;
  if (isImage(file) && objects !== 'part') throw new Error('An image is read as a silhouette: use --objects part.');
  if (isImage(file) && columns) throw new Error('--columns applies only to a table.');
  if (!isImage(file) && shape) throw new Error('--shape applies only to an image.');
  if (objects === 'cluster' && variance !== undefined)
    throw new Error('--variance applies only to contours and parts.');
  if (occluder && objects !== 'part') throw new Error('--occluder applies only to parts.');
  if (occluder && isImage(occluder)) throw new Error('--occluder must be a polygon, as CSV or JSON.');
  const given = (...paths: (string | undefined)[]): string[] => paths.filter((path) => path !== undefined);
  refuseOverwrites(given(file, occluder), given(out, svg));
}

/** The labels of a completion belong to the points of its `visible` arcs. */
function completed(outline: Point[], occluder: Point[], model: Options): Grouping & { visible: Point[][] } {
  const visible = occlude(outline, occluder);
  return { ...complete(visible, occluder, model), visible };
}

async function save(path: string, text: string): Promise<void> {
  await mkdir(dirname(path), { recursive: true });
  await writeFile(path, text);
}

export async function runGroup(file: string, options: GroupCommandOptions): Promise<void> {
  checkUsage(file, options);
  const { variance, columns, shape, occluder: occluderFile, yUp, json, out, svg, ...settings } = options;
  const { points, notes } = await readInput(file, { columns, shape });
  const occluder = occluderFile ? (await readInput(occluderFile, {})).points : undefined;
  for (const note of notes ?? []) console.error(`note: ${note}`);

  const progress = showProgress('Grouping');
  const model = { ...settings, prior: { variance }, onProgress: progress.update };
  const grouping = occluder ? completed(points, occluder, model) : group(points, model);
  progress.end();
  // The labels of a traced outline mean nothing without its vertices.
  const result = json || out ? JSON.stringify(notes ? { ...grouping, outline: points } : grouping) : '';
  const isShape = model.objects === 'part';
  const source = isShape ? `an outline of ${counted(points.length, 'point')}` : counted(points.length, 'point');
  const title = `${counted(grouping.groups.length, model.objects)} in ${source}`;

  if (out) await save(out, result);
  if (svg) {
    const { groupingSvg } = await import('../../analysis/grouping/sheet.tsx');
    await save(svg, groupingSvg(grouping, { title, outline: isShape ? points : undefined, occluder, yUp }));
  }
  if (json) return console.log(result);
  const { summaryOf } = await import('./summary.ts');
  console.log(summaryOf(grouping, title));
  for (const path of [out, svg]) if (path) console.log(`Wrote ${path}`);
}
