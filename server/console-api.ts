// What the console's routes send: the one file of the server that the console imports. Types only.
import type { Exclusions } from '../analysis/fit/types.ts';
import type { RunRecord } from '../analysis/study-data.ts';
import type { Placement, TrialRole } from '../experiments/definition.ts';
import type { Answer, CalibrationMethod, ExternalTrial, RunEvent } from '../experiments/messages.ts';
import type { Refusal, RunKind, RunStatus } from '../experiments/protocol.ts';
import type { StudySettings } from '../experiments/study-settings.ts';
import type { TrialView } from '../experiments/view.ts';
import type { Drawing } from '../stimuli/drawing.ts';
import type { Credit } from './store/credits.ts';
import type { Design } from './store/rows.ts';
import type { StudyStatus } from './store/tables.ts';

export type { Simulated } from './runs/simulate.ts';
export type { Restored } from './studies/restore.ts';
export type { Credit, StudyStatus };

/** A slow route sends these, one a line, to a client that accepts application/x-ndjson. */
export type ProgressLine<T> = { progress: number } | { result: T } | Refusal;

/** JSON Schema, with each field's title, description, default and bounds. */
export type FormSchema = Record<string, unknown>;

export interface TaskInfo {
  name: string;
  title: string;
  summary: string;
  /** An example from the task's instructions. */
  picture: Drawing | null;
  options: FormSchema;
  /** The English of every text that a study of this task can replace. */
  wording: Record<string, string>;
  /** Whether the model has settings that can be fitted to answers. */
  hyperparameters: boolean;
  /** Null for an external experiment, as is all that needs a model. */
  typicalObserver: { intercept: number; slope: number } | null;
}

export interface Installation {
  version: string;
  /** Null where links should use the console's own origin. */
  publicUrl: string | null;
  tasks: TaskInfo[];
  settings: FormSchema;
  frozenSettings: readonly string[];
  /** Changing one discards the study's previews and simulations. */
  designSettings: readonly string[];
}

export type Counts = Record<RunStatus | 'started' | 'trials', number>;

export interface StudySummary {
  slug: string;
  experiment: string;
  title: string;
  status: StudyStatus;
  createdAt: number;
  target: number | null;
  frozen: boolean;
  /** The participants' path holds the recruiter's placeholders. */
  paths: { participant: string; preview: string };
  counts: Record<RunKind, Counts>;
}

export interface StudyDetail extends StudySummary {
  settings: StudySettings;
  design: Omit<Design, 'stimulusSets'> | null;
  /** Of people only. */
  conditions: Record<string, Counts>;
  /** By outcome: people who left before consent, of whom nothing else is kept. */
  turnedAway: Record<string, number>;
  credits: Record<Credit['state'], number>;
  hostedFiles: string[];
}

export interface Draft {
  experiment: string;
  settings: StudySettings;
}

/** What settings would give, before they are saved. */
export interface DraftPreview {
  design: StudyDetail['design'];
  stimulusCount: number;
  /** Trials from across the first condition's stimuli, as a participant would see them. */
  samples: { key: string; view: TrialView }[];
}

export interface RunSummary
  extends Pick<RunRecord, 'id' | 'status' | 'condition' | 'recruiterId' | 'calibration'>,
    Pick<RunRecord, 'plannedTrials' | 'savedTrials' | 'startedAt' | 'lastSeenAt'> {
  credit: Credit | null;
}

/** Newest first. */
export interface RunPage {
  total: number;
  runs: RunSummary[];
}

export interface Quality {
  trials: number;
  droppedFrames: number;
  focusLost: number;
  seenBefore: number;
}

/** How collection is going. It reads every trial, so it is slower than the counts. */
export interface Review {
  quality: Quality;
  /** For each abandoned run, how many trials it gave. */
  dropouts: number[];
  /** By run ID, the labels of the rules that leave the whole person out. */
  excluded: Record<string, string[]>;
  /** How many runs found their scale by each method. */
  calibration: Partial<Record<CalibrationMethod, number>>;
  /** From consent to the end, of finished runs. */
  medianMs: number | null;
}

/** The fit in brief. */
export interface Glance {
  sample: string;
  finding: string;
  verdict: string | null;
  figure: { svg: string; caption: string } | null;
  exclusions: Exclusions | null;
}

export type TrialDetail = { index: number; receivedAt: number } & (
  | ExternalTrial
  | (Answer & { role: TrialRole; stimulus: string; answer: string; correct: string | null })
);

export interface RunDetail {
  run: RunRecord;
  credit: Credit | null;
  trials: TrialDetail[];
  events: RunEvent[];
}

export interface TrialPictures {
  index: number;
  view: TrialView;
  /** The stimulus, unplaced, as the model groups it. */
  grouping: Drawing;
  placement: Placement;
  /** The headline's predictor. */
  prediction: { description: string; value: number };
}

/** What an erasure would remove. */
export interface Person extends Pick<Erasure, 'backups'> {
  runs: (Pick<RunRecord, 'id' | 'savedTrials' | 'startedAt'> & { study: string })[];
}

export interface Erasure {
  runs: number;
  /** Backups made since the person started. They still hold the data. */
  backups: string[];
}
