// What a participant's browser sends. Pages import only the types, so zod stays out of their bundles.
import { z } from 'zod';

const milliseconds = z.number().min(0).max(1e10);
const frames = z.int().min(0).max(1e9);
const pixels = z.number().positive().max(100_000);

/** The parameters of the link that the participant followed. */
const query = z.record(z.string().max(100), z.string().max(2000));

/**
 * `assumed` is 40 pixels a degree by the study's choice; `declined` and `failed` fall back on it or on the card.
 * `shrunk` is a preview's, in a window that is too small for the study.
 */
export const calibrationMethodSchema = z.enum(['assumed', 'lab', 'measured', 'declined', 'failed', 'shrunk']);

export const deviceSchema = z.strictObject({
  userAgent: z.string().max(1000),
  screenWidth: pixels,
  screenHeight: pixels,
  pixelRatio: z.number().positive().max(100),
  touch: z.boolean(),
});

export const startSchema = z.strictObject({ query, consentVersion: z.string().max(64), device: deviceSchema });

export const turnAwaySchema = z.strictObject({ query, outcome: z.enum(['no-consent', 'screened-out', 'full']) });

export const answerSchema = z.strictObject({
  /** The position of the choice in the view. */
  choice: z.int().min(0).max(1000),
  /** From the frame on which the stimulus appeared. */
  rtMs: milliseconds,
  input: z.enum(['keyboard', 'mouse', 'touch', 'simulated']),
  /** Null where the stimulus stays until the answer. */
  intendedFrames: frames.nullable(),
  shownFrames: frames,
  shownMs: milliseconds,
  /** Frames that the browser missed while a flashed stimulus was due, or by which its length was off. */
  droppedFrames: frames,
  refreshHz: z.number().positive().max(10_000),
  /** In CSS pixels. */
  pixelsPerDegree: pixels,
  calibration: calibrationMethodSchema,
  focusLost: z.boolean(),
  fullscreenChanged: z.boolean(),
  zoomChanged: z.boolean(),
  /** The stimulus had been flashed already, before a reload. */
  seenBefore: z.boolean(),
});

/** A row of a researcher's own jsPsych experiment. */
export const externalTrialSchema = z.strictObject({ data: z.record(z.string(), z.unknown()) });

export const eventSchema = z.strictObject({
  type: z.enum(['calibration', 'refresh-rate', 'resume', 'focus', 'fullscreen', 'zoom', 'refused']),
  /** The participant's clock, in milliseconds since 1970. */
  at: z.int().min(0).max(1e14),
  /** The index of the trial that was on screen or came next. */
  trial: z.int().min(0).max(1e6),
  detail: z.record(z.string().max(50), z.union([z.string().max(500), z.number(), z.boolean(), z.null()])),
});

export const demographicsSchema = z.record(z.string().max(40), z.string().max(1000));

export const endSchema = z.strictObject({
  outcome: z.enum(['finished', 'screened-out', 'withdrawn']),
  /** How many trials an external experiment made. A built-in task's number is the server's own. */
  trials: z.int().min(0).optional(),
});

export type CalibrationMethod = z.infer<typeof calibrationMethodSchema>;
export type Device = z.infer<typeof deviceSchema>;
export type Start = z.infer<typeof startSchema>;
export type TurnAway = z.infer<typeof turnAwaySchema>;
export type Answer = z.infer<typeof answerSchema>;
export type ExternalTrial = z.infer<typeof externalTrialSchema>;
export type RunEvent = z.infer<typeof eventSchema>;
export type Demographics = z.infer<typeof demographicsSchema>;
export type End = z.infer<typeof endSchema>;
