// All that runs in a worker. A job takes the workspace first; its other inputs and its result are plain data.
import type { Fit, FitOptions } from '../../analysis/fit/types.ts';
import { renderReport } from '../../analysis/report/index.ts';
import type { Glance, Review } from '../console-api.ts';
import { imageLibrary } from '../image-library.ts';
import { fitModel, writeDownload } from '../researcher/downloads.ts';
import { previewDraft } from '../researcher/draft-preview.ts';
import { type Gauge, newGauge, reportingTo } from '../researcher/gauge.ts';
import { glanceAt } from '../researcher/glance.ts';
import { erasePerson, findPerson } from '../researcher/person.ts';
import { studyPower } from '../researcher/power.ts';
import { reviewStudy } from '../researcher/review.ts';
import { describeRun, listRuns, pictureTrials } from '../researcher/run-details.ts';
import { sessionOf } from '../runs/session.ts';
import { type Simulated, type Simulation, simulate } from '../runs/simulate.ts';
import type { Run } from '../store/rows.ts';
import { filesOfZip } from '../studies/hosted-folder.ts';
import { restoreUpload } from '../studies/restore.ts';
import { createStudy, hostFiles, removeStudy, updateStudy } from '../studies/save.ts';
import { readStudy, type Selection } from '../studies/study-data.ts';
import { readStudyFile } from '../studies/study-file.ts';
import type { Workspace } from '../workspace.ts';

export const jobs = {
  createStudy,
  describeRun,
  erasePerson,
  findPerson,
  listRuns,
  pictureTrials,
  previewDraft,
  readStudyFile,
  removeStudy,
  restoreUpload,
  studyPower,
  updateStudy,
  writeDownload,

  /** As text, so that the thread that takes trials neither copies nor encodes a large object. */
  sessionJson: async (workspace: Workspace, run: Run): Promise<string> =>
    JSON.stringify(await sessionOf(workspace, run)),

  addImage: ({ store }: Workspace, file: Uint8Array): Promise<string> => imageLibrary(store).add(file),

  hostZip: async (workspace: Workspace, slug: string, zip: Uint8Array): Promise<void> =>
    hostFiles(workspace, slug, await filesOfZip(zip)),

  fit: (workspace: Workspace, selection: Selection, options: FitOptions, gauge: Gauge = newGauge()): Promise<Fit> =>
    readStudy(workspace, selection, (data) => fitModel(data, { ...options, onProgress: reportingTo(gauge) })),

  simulate: (workspace: Workspace, slug: string, request: Simulation, gauge: Gauge): Promise<Simulated> =>
    simulate(workspace, slug, request, reportingTo(gauge)),

  glance: (_: Workspace, fit: Fit): Promise<Glance> => glanceAt(fit),

  report: (_: Workspace, fit: Fit): Promise<string> => renderReport(fit),

  review: (workspace: Workspace, selection: Selection): Promise<Review> => readStudy(workspace, selection, reviewStudy),
};
