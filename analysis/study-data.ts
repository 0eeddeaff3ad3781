// A study's rows, as the analysis takes them. The server provides them from its store.
import type { Experiment, ImageLibrary, PlannedTrial, Stimulus } from '../experiments/definition.ts';
import type {
  Answer,
  CalibrationMethod,
  Demographics,
  Device,
  ExternalTrial,
  RunEvent,
} from '../experiments/messages.ts';
import type { RunKind, RunStatus } from '../experiments/protocol.ts';
import type { StudySettings } from '../experiments/study-settings.ts';

export interface StudyRecord {
  slug: string;
  experiment: string;
  settings: StudySettings;
  /** Times are milliseconds since 1970. */
  createdAt: number;
}

/** The rule that a simulated run answered by. */
export interface Observer {
  intercept: number;
  slope: number;
}

export interface RunRecord {
  /** Random, so it serves as the person's pseudonym. */
  id: string;
  kind: RunKind;
  status: RunStatus;
  condition: string;
  /** The place in the study's quota that the run holds, if any. */
  place: number | null;
  seed: number;
  recruiterId: string | null;
  /** The recruiter's other parameters from the link. */
  recruiterDetails: Record<string, string>;
  consentVersion: string | null;
  device: Device | null;
  demographics: Demographics | null;
  /** The method of the latest calibration. */
  calibration: CalibrationMethod | null;
  observer: Observer | null;
  /** Null for an external experiment until it finishes. */
  plannedTrials: number | null;
  savedTrials: number;
  startedAt: number;
  lastSeenAt: number;
  endedAt: number | null;
}

/** A trial as it was received. */
export type SavedTrial = { index: number; receivedAt: number } & (Answer | ExternalTrial);

/** What a fit needs of a trial: a million of these are read in about a second. */
export interface AnswerRow
  extends Pick<PlannedTrial, 'stimulus' | 'role' | 'correct'>,
    Pick<Answer, 'rtMs' | 'droppedFrames' | 'focusLost' | 'seenBefore'> {
  answer: string;
}

/** All that is stored of a run. `plan[trial.index]` is what a trial showed; an external experiment has no plan. */
export interface RunContents {
  plan: PlannedTrial[];
  trials: SavedTrial[];
  events: RunEvent[];
}

/** The stored files that an export carries along. */
export interface StudyFiles {
  /** Of the uploaded folder of a researcher's own experiment. */
  hostedPaths(): Promise<string[]>;
  hosted(path: string): Promise<Uint8Array>;
  /** Null if no image has this id. */
  png(id: string): Promise<Uint8Array | null>;
}

/** One kind of run of one study, at one moment. Runs are read one at a time, so that memory stays flat. */
export interface StudyData {
  study: StudyRecord;
  /** Null for a researcher's own jsPsych experiment, which has no model. */
  experiment: Experiment | null;
  kind: RunKind;
  /** Every condition's stimuli, each once. A trial's `stimulus` is an index into these. */
  stimuli: Stimulus[];
  /** Each condition's stimulus set, in its order, as indices into `stimuli`. */
  stimulusSets: Record<string, number[]>;
  /** The consent texts that runs agreed to, by version. */
  consents: Record<string, string>;
  /** Oldest first. A withdrawn run is listed, but gives no answers or contents. */
  runs: RunRecord[];
  images: ImageLibrary;
  answersOf(run: RunRecord): Promise<AnswerRow[]>;
  contentsOf(run: RunRecord): Promise<RunContents>;
  /** The same as `contentsOf(run).events`, without reading the trials. */
  eventsOf?(run: RunRecord): Promise<RunEvent[]>;
  files?: StudyFiles;
  /** Every predictor of these stimuli. They are cached, but slow the first time: ask only for those in use. */
  predictorsOf(stimuli: number[]): Promise<Record<string, number>[]>;
}
