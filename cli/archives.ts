// What the export and import commands do.
import { saveExport, withSource } from '../analysis/archive/disk.ts';
import { type Exported, exportStudy } from '../analysis/archive/export.ts';
import type { RunKind } from '../experiments/protocol.ts';
import { openExport, restoreStudy } from '../server/studies/restore.ts';
import { keepHeapSmall } from './heap.ts';
import { interruptible } from './interrupt.ts';
import { showProgress } from './progress.ts';
import { type DataOptions, withAnyWorkspace, withStudyData } from './study-access.ts';

export interface ExportRequest extends DataOptions {
  out: string;
  simulated?: boolean;
  previews?: boolean;
  identifiers?: boolean;
  json?: boolean;
}

export interface ImportRequest extends DataOptions {
  slug?: string;
  json?: boolean;
}

const RUNS: Record<RunKind, string> = { person: 'runs', preview: 'PREVIEW runs', simulated: 'SIMULATED runs' };

const counted = (kind: RunKind, { runs, trials }: Exported): string => `${runs} ${RUNS[kind]} with ${trials} trials`;

export async function runExport(slug: string, options: ExportRequest): Promise<void> {
  keepHeapSmall();
  const { out, identifiers = false } = options;
  const kind = options.simulated ? 'simulated' : options.previews ? 'preview' : 'person';
  const progress = showProgress('Exporting');
  const exported = await withStudyData(options, slug, kind, (data) =>
    interruptible((signal) =>
      saveExport(out, (sink) => exportStudy(data, sink, { identifiers, onProgress: progress.update }), signal),
    ),
  ).finally(progress.end);
  const text = [
    `Exported ${counted(kind, exported)} to ${out}.`,
    ...(identifiers ? ['It identifies people. Do not share it.'] : []),
    ...(exported.runs === 0 && kind === 'person' ? ['For other runs, add --simulated or --previews.'] : []),
  ];
  console.log(options.json ? JSON.stringify({ out, kind, identifiers, ...exported }) : text.join('\n'));
}

export async function runImport(path: string, options: ImportRequest): Promise<void> {
  keepHeapSmall();
  const progress = showProgress('Importing');
  const restored = await withSource(path, async (source) => {
    const archive = await openExport(source);
    return interruptible((signal) =>
      withAnyWorkspace(options, (workspace) =>
        restoreStudy(workspace, archive, { slug: options.slug, onProgress: progress.update, signal }),
      ),
    );
  }).finally(progress.end);
  const { slug, kind, notes } = restored;
  const text = [`Imported "${slug}", closed to participants: ${counted(kind, restored)}.`, ...notes];
  console.log(options.json ? JSON.stringify(restored) : text.join('\n'));
}
