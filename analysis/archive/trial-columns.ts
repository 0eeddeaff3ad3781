// The columns that several tables have in common, and those of a built-in task's trials.

import type { PlannedTrial } from '../../experiments/definition.ts';
import type { Answer } from '../../experiments/messages.ts';
import { calibrationMethodSchema } from '../../experiments/messages.ts';
import type { RunRecord } from '../study-data.ts';
import type { Column, Variable } from './columns.ts';

export const KIND: Variable = ['kind', 'Who answered: a person, a researcher in a preview, or a simulated observer.'];

/** An active run would lapse while the export lay on a shelf, so it is not told from an abandoned one. */
export const exportedStatus = ({ status }: RunRecord): string =>
  status === 'active' || status === 'abandoned' ? 'unfinished' : status;

export const RUN_COLUMNS: Column<RunRecord>[] = [
  [...KIND, ({ kind }) => kind],
  ['run', 'One pass through the study. The ID is random, and is the participant’s pseudonym.', ({ id }) => id],
  ['condition', 'The condition that the run was assigned.', ({ condition }) => condition],
  [
    'status',
    'How the run ended: finished, unfinished, screened-out or withdrawn. A withdrawn run’s answers are not exported.',
    exportedStatus,
  ],
];

export const RECRUITER_ID: Column<RunRecord> = [
  'recruiter_id',
  'The participant’s ID at the recruiter. It identifies a person.',
  ({ recruiterId }) => recruiterId,
];

export const TRIAL: Variable = ['trial', 'The trial’s position in its run, from 0.'];
export const RECEIVED: Variable = ['received_ms', 'When the server stored the trial, in ms after the run started.'];
export const STIMULUS: Variable = ['stimulus', 'The stimulus’s number in the stimuli table and in stimuli.json.'];
export const EXCLUDED_BY: Variable = [
  'excluded_by',
  'The study’s exclusion rules that are broken, with spaces between them. A run’s rules apply to all its trials.',
];

export const PLAN_COLUMNS: Column<PlannedTrial>[] = [
  ['role', 'Practice, main or catch. Only main trials are fitted.', ({ role }) => role],
  ['mirrored', '1 if the stimulus was mirrored in x, before it was turned.', ({ placement }) => placement.mirrored],
  ['rotation_deg', 'How far it was turned, before it was moved.', ({ placement }) => placement.rotationDeg],
  ['offset_x_deg', 'How far it was moved in x, in degrees of visual angle.', ({ placement }) => placement.offset[0]],
  ['offset_y_deg', 'How far it was moved in y, in degrees of visual angle.', ({ placement }) => placement.offset[1]],
  ['trial_seed', 'The seed of what is drawn beside the stimulus, such as a mask.', ({ placement }) => placement.seed],
  ['correct', 'The right answer. Empty if there is none.', ({ correct }) => correct],
];

export const CHOICES: Variable = ['choices', 'The answers on offer, in their order on the screen, as JSON.'];

export const ANSWER_COLUMNS: Column<Answer>[] = [
  ['choice', 'The position of the answer among the choices, from 0.', (trial) => trial.choice],
  ['rt_ms', 'The response time, from the frame on which the stimulus appeared.', (trial) => trial.rtMs],
  ['input', 'Keyboard, mouse, touch or simulated.', (trial) => trial.input],
  ['intended_frames', 'How many frames a flash was to last. Empty if the stimulus stayed.', (t) => t.intendedFrames],
  ['shown_frames', 'How many frames the stimulus was on the screen.', (trial) => trial.shownFrames],
  ['shown_ms', 'How long the stimulus was on the screen.', (trial) => trial.shownMs],
  ['dropped_frames', 'Frames missed during a flash, or by which its length was off.', (trial) => trial.droppedFrames],
  ['refresh_hz', 'The screen’s measured refresh rate.', (trial) => trial.refreshHz],
  ['pixels_per_degree', 'CSS pixels to a degree of visual angle.', (trial) => trial.pixelsPerDegree],
  [
    'calibration',
    `How that was found: one of ${calibrationMethodSchema.options.join(', ')}.`,
    (trial) => trial.calibration,
  ],
  ['focus_lost', '1 if the page lost focus during the trial.', (trial) => trial.focusLost],
  ['fullscreen_changed', '1 if full screen was left or entered during the trial.', (trial) => trial.fullscreenChanged],
  ['zoom_changed', '1 if the zoom changed during the trial.', (trial) => trial.zoomChanged],
  ['seen_before', '1 if the stimulus had been flashed already, before a reload.', (trial) => trial.seenBefore],
];
