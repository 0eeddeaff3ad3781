// Between the tables' rows and the values that the rest of the code uses.
import type { Selectable } from 'kysely';
import type { RunRecord, SavedTrial, StudyRecord } from '../../analysis/study-data.ts';
import type { Answer, RunEvent } from '../../experiments/messages.ts';
import type { StudyStatus, Tables } from './tables.ts';

/** What follows from a task and its options. */
export interface Design {
  /** Each condition's stimuli, as positions in the study's list. */
  stimulusSets: Record<string, number[]>;
  /** Of the largest condition. */
  size: number;
  trials: number;
  minutes: number;
  previewMinutes: number;
}

/** Ends the slug of a study until its import is whole. No real slug has a dot. */
export const IMPORTING = '.importing';

export interface Study extends StudyRecord {
  id: number;
  status: StudyStatus;
  /** Null for an external experiment. */
  design: Design | null;
  previewKey: string;
  /** A person has started it. */
  frozen: boolean;
  /** Rises with each change, so that a write based on an older reading can be refused. */
  revision: number;
  /** When it was last paused or closed, having been open. */
  stoppedAt: number | null;
  /** About when somebody was last told that it is full. */
  fullAt: number | null;
}

export interface Run extends RunRecord {
  rowId: number;
  studyId: number;
  savedEvents: number;
}

export function studyFromRow({ resumeMs: _, settings, design, frozen, ...row }: Selectable<Tables['studies']>): Study {
  return { ...row, settings: JSON.parse(settings), design: JSON.parse(design), frozen: frozen === 1 };
}

export function runFromRow(row: Selectable<Tables['runs']>): Run {
  const { id, publicId, heldPlace, dealtPlace: _dealt, choices: _choices, savedBytes: _bytes, ...same } = row;
  return {
    ...same,
    rowId: id,
    id: publicId,
    place: heldPlace,
    recruiterDetails: JSON.parse(row.recruiterDetails),
    device: JSON.parse(row.device),
    demographics: JSON.parse(row.demographics),
    observer: JSON.parse(row.observer),
  };
}

export function runRecord({ rowId: _row, studyId: _study, savedEvents: _events, ...record }: Run): RunRecord {
  return record;
}

export function runToRow(run: RunRecord): Omit<Tables['runs'], 'id' | 'studyId' | 'choices' | 'savedEvents'> {
  const { id, place, ...same } = run;
  return {
    ...same,
    publicId: id,
    savedBytes: 0,
    dealtPlace: place,
    heldPlace: place,
    recruiterDetails: JSON.stringify(run.recruiterDetails),
    device: JSON.stringify(run.device),
    demographics: JSON.stringify(run.demographics),
    observer: JSON.stringify(run.observer),
  };
}

export function eventToRow(runId: number, savedBefore: number, id: string, event: RunEvent): Tables['events'] {
  return { ...event, runId, savedBefore, id, detail: JSON.stringify(event.detail) };
}

export type TrialRow = Tables['trials'];

export function trialToRow(runId: number, savedBefore: number, trial: SavedTrial): TrialRow {
  const answer: Partial<Answer> = 'data' in trial ? {} : trial;
  const flag = (value?: boolean): number | null => (value === undefined ? null : Number(value));
  return {
    runId,
    index: trial.index,
    savedBefore,
    receivedAt: trial.receivedAt,
    choice: answer.choice ?? null,
    rtMs: answer.rtMs ?? null,
    input: answer.input ?? null,
    intendedFrames: answer.intendedFrames ?? null,
    shownFrames: answer.shownFrames ?? null,
    shownMs: answer.shownMs ?? null,
    droppedFrames: answer.droppedFrames ?? null,
    refreshHz: answer.refreshHz ?? null,
    pixelsPerDegree: answer.pixelsPerDegree ?? null,
    calibration: answer.calibration ?? null,
    focusLost: flag(answer.focusLost),
    fullscreenChanged: flag(answer.fullscreenChanged),
    zoomChanged: flag(answer.zoomChanged),
    seenBefore: flag(answer.seenBefore),
    data: 'data' in trial ? JSON.stringify(trial.data) : null,
  };
}
