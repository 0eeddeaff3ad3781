import type { Generated, Kysely } from 'kysely';
import type { Answer, CalibrationMethod, RunEvent } from '../../experiments/messages.ts';
import type { RunKind, RunStatus } from '../../experiments/protocol.ts';

/** Both engines get the same plain types: JSON as text, truth as 0 or 1, times as milliseconds since 1970. */
type Json = string;
type Flag = number;

export type StudyStatus = 'draft' | 'open' | 'paused' | 'closed';

export type CreditState = 'due' | 'granted' | 'failed';

type AnswerColumns = { [Field in keyof Answer]: (Answer[Field] extends boolean ? Flag : Answer[Field]) | null };

/** How many such rows the run had before this one's commit. By it, a run can be read as it was at any earlier moment. */
type Arrival = { runId: number; savedBefore: number };

export interface Tables {
  installation: { name: string; value: string };
  studies: {
    id: Generated<number>;
    slug: string;
    experiment: string;
    status: StudyStatus;
    settings: Json;
    design: Json;
    /** Repeats a setting, so that SQL can tell which runs have lapsed. */
    resumeMs: number;
    previewKey: string;
    frozen: Flag;
    revision: number;
    stoppedAt: number | null;
    fullAt: number | null;
    createdAt: number;
  };
  stimuli: { studyId: number; position: number; stimulus: Json };
  consents: { studyId: number; version: string; text: Json };
  hostedFiles: { studyId: number; path: string; bytes: Buffer };
  turnAways: { studyId: number; outcome: string; count: number };
  /** Kept by triggers: each free place that has been held, or that follows one that has. */
  openings: { studyId: number; place: number };
  /** Kept by triggers. The trials of active runs are not in it. */
  tallies: {
    studyId: number;
    kind: RunKind;
    status: RunStatus;
    condition: string;
    runs: number;
    trials: number;
    /** Rises whenever a run joins or leaves. */
    changes: number;
  };
  runs: {
    id: Generated<number>;
    publicId: string;
    studyId: number;
    kind: RunKind;
    status: RunStatus;
    condition: string;
    dealtPlace: number | null;
    /** Null once the place is freed. A unique index keeps two runs out of one place, across servers too. */
    heldPlace: number | null;
    seed: number;
    recruiterId: string | null;
    recruiterDetails: Json;
    consentVersion: string | null;
    device: Json;
    demographics: Json;
    observer: Json;
    calibration: CalibrationMethod | null;
    /** How many choices a trial has. Null in an external experiment. */
    choices: number | null;
    plannedTrials: number | null;
    savedTrials: number;
    savedEvents: number;
    /** The length of an external experiment's rows. */
    savedBytes: number;
    startedAt: number;
    lastSeenAt: number;
    endedAt: number | null;
  };
  tokens: { hash: string; runId: number };
  plans: { runId: number; trials: Json; placements: Json };
  trials: Arrival & { index: number; receivedAt: number; data: Json | null } & AnswerColumns;
  events: Arrival & { id: string; detail: Json } & Omit<RunEvent, 'detail'>;
  credits: { runId: number; studyId: number; state: CreditState; attempts: number; dueAt: number; lastError: Json };
  predictors: { cacheKey: string; values: Json };
  images: { id: string; png: Buffer };
  segmentations: { cacheKey: string; bytes: Buffer };
  backups: { path: string; createdAt: number };
}

export type Database = Kysely<Tables>;
