import { writeFileSync } from 'node:fs';
import { exportStudy } from '../../analysis/archive/export.ts';
import { trialsCsv } from '../../analysis/archive/trials.ts';
import { zipped } from '../../analysis/archive/zip.ts';
import { fitStudy } from '../../analysis/fit/study.ts';
import type { Fit, FitOptions } from '../../analysis/fit/types.ts';
import { fitsCsv } from '../../analysis/report/fits-csv.ts';
import { renderFigureFiles, renderReport } from '../../analysis/report/index.ts';
import type { StudyData } from '../../analysis/study-data.ts';
import { Refused } from '../refusal.ts';
import { readStudy, type Selection } from '../studies/study-data.ts';
import { writeStudyFile } from '../studies/study-file.ts';
import type { Workspace } from '../workspace.ts';

export interface DownloadOptions extends Pick<FitOptions, 'randomSlope' | 'hyperparameters'> {
  /** Recruiters' IDs in place of pseudonyms. */
  identifiers: boolean;
}

type Chunk = string | Uint8Array;
type Content = Iterable<Chunk> | AsyncIterable<Chunk>;
type Download = (data: StudyData, options: DownloadOptions, workspace: Workspace) => Content | Promise<Content>;

export function fitModel(data: StudyData, options: FitOptions): Promise<Fit> {
  if (!data.experiment) throw new Refused('invalid', 'An external experiment has no model to fit.');
  return fitStudy(data, options);
}

const DOWNLOADS: Record<string, Download> = {
  'study.json': async ({ study }, _, { store }) => [await writeStudyFile(store, study.slug)],
  'export.zip': (data, options) => zipped((sink) => exportStudy(data, sink, options)),
  'trials.csv': trialsCsv,
  'fits.csv': async (data, options) => [fitsCsv(await fitModel(data, options))],
  'report.html': async (data, options) => [await renderReport(await fitModel(data, options))],
  'figures.zip': (data, options) =>
    zipped(async (sink) => {
      const files = await renderFigureFiles(await fitModel(data, options));
      for (const [name, bytes] of Object.entries(files)) await sink(name, [bytes]);
    }),
};

/** Writes the whole file before any of it is sent, so that a failure is an error and never a short file. */
export async function writeDownload(
  workspace: Workspace,
  selection: Selection,
  name: string,
  options: DownloadOptions,
  fd: number,
): Promise<void> {
  if (!Object.hasOwn(DOWNLOADS, name)) {
    throw new Refused('not-found', `A study's files are ${Object.keys(DOWNLOADS).join(', ')}.`);
  }
  await readStudy(workspace, selection, async (data) => {
    for await (const chunk of await DOWNLOADS[name](data, options, workspace)) writeFileSync(fd, chunk);
  });
}
