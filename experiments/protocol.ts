// What the server sends to a participant's browser. messages.ts has the other direction, docs/http-api.md the routes.
import type { StudySettings } from './study-settings.ts';
import type { InstructionPage, TrialView } from './view.ts';

export type RunKind = 'person' | 'preview' | 'simulated';

/** `abandoned` is an active run whose resume window has passed. Its late trials are still stored. */
export type RunStatus = 'active' | 'abandoned' | 'finished' | 'screened-out' | 'withdrawn';

export type Outcome = 'finished' | 'no-consent' | 'screened-out' | 'full' | 'withdrawn';

/** `missing-id`: the study has a recruiter, and the link lacks its ID. */
export type Availability = 'open' | 'paused' | 'closed' | 'full' | 'missing-id';

/** Embedded as JSON in the page at /s/SLUG. */
export interface StudyPage
  extends Pick<StudySettings, 'title' | 'contact' | 'language' | 'demographics' | 'calibration' | 'fullscreen'> {
  slug: string;
  preview: boolean;
  availability: Availability;
  /** From the link. Tokens are kept by it, so that people who share a browser do not share a run. */
  recruiterId: string | null;
  consent: { version: string; html: string };
  /** The runtime's and the task's texts, with the study's replacements. */
  wording: Record<string, string>;
  /** The square that must fit on the screen, in degrees, and the expected length. Null for an external experiment. */
  task: { size: number; minutes: number } | null;
}

export interface Exit {
  outcome: Outcome;
  code: string | null;
  /** Where the recruiter wants the participant next. */
  url: string | null;
  /** Whether the server itself grants credit for this run. */
  credited: boolean;
  debriefHtml: string;
}

export interface RunState {
  /** Random, and safe to quote to the researcher: it opens nothing. */
  id: string;
  kind: RunKind;
  status: RunStatus;
  /** The first index that the server lacks. */
  nextTrial: number;
  demographicsAnswered: boolean;
  /** Where an external experiment is served. */
  externalUrl: string | null;
  /** For an external experiment, whose own code acts on it. */
  condition: StudySettings['conditions'][number] | null;
  /** Present once the run has ended. */
  exit: Exit | null;
}

export interface Session {
  instructions: { html: string; figures: InstructionPage['figures'] }[];
  /** How many of the first trials are practice. Catch trials cannot be told from the others. */
  practiceTrials: number;
  breakEvery: number;
  trials: TrialView[];
}

/** The body of every 4xx and 5xx reply. A client should retry 429 and 5xx, and nothing else. */
export interface Refusal {
  error: {
    code: RefusalCode;
    message: string;
    /** For `invalid`: each field at fault, with a dotted path. */
    fields?: { path: string; message: string }[];
  };
}

export type RefusalCode =
  | Exclude<Availability, 'open'>
  | 'invalid'
  | 'unauthorised'
  | 'forbidden'
  | 'not-found'
  | 'too-large'
  | 'too-many'
  | 'conflict'
  | 'frozen'
  | 'already-started'
  | 'consent-changed'
  | 'trials-missing'
  | 'ended'
  | 'unavailable';
