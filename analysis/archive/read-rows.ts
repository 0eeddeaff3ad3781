// From an export's rows back to the values that they were written from.
import { z } from 'zod';
import type { PlannedTrial } from '../../experiments/definition.ts';
import {
  type Answer,
  answerSchema,
  calibrationMethodSchema,
  deviceSchema,
  eventSchema,
  type RunEvent,
} from '../../experiments/messages.ts';
import { conditionsOf } from '../../experiments/study-settings.ts';
import type { RunRecord } from '../study-data.ts';
import { folded } from './columns.ts';
import { columnsOfKeys } from './external-trials.ts';
import { consentPath, type StudyFile } from './layout.ts';
import type { Row } from './row.ts';
import { demographicColumn } from './run-tables.ts';

const STATUSES = ['finished', 'unfinished', 'screened-out', 'withdrawn'] as const;
const ROLES = ['practice', 'main', 'catch'] as const;
const CALIBRATIONS = calibrationMethodSchema.options;
const INPUTS = answerSchema.shape.input.options;
const EVENTS = eventSchema.shape.type.options;
/** As we, R and pandas write one. Without its zone, a time would be read as local. */
const ZONED_TIME = /^\d{4}-\d\d-\d\d[T ][\d:.]+(Z|[+-]\d\d:?\d\d)$/;

const choicesSchema = z.array(z.string()).min(1);
const detailsSchema = z.record(z.string(), z.string());
const eventDetailSchema = z.record(z.string(), z.union([z.string(), z.number(), z.boolean(), z.null()]));
const objectSchema = z.record(z.string(), z.unknown());
const anything = z.unknown();
const countsSchema = z.object({ place: z.int32().min(0).nullable(), plannedTrials: z.int32().min(0).nullable() });
const trialSchema = eventSchema.pick({ trial: true });

export function runOf(row: Row, { kind, settings, consents }: StudyFile): RunRecord {
  const id = row.word('run');
  if (!/^\w{1,64}$/.test(id)) row.failAt('run', 'it must be letters and digits');
  const startedAt = ZONED_TIME.test(row.word('started_at')) ? Date.parse(row.word('started_at')) : Number.NaN;
  if (Number.isNaN(startedAt)) row.failAt('started_at', 'it must look like 2026-01-31T00:00:00Z');
  const status = row.oneOf('status', STATUSES);
  const endedMs = row.optional('ended_ms', row.integer);
  const consent = row.optional('consent', row.word);
  const consentVersion = consent && Object.keys(consents).find((version) => consentPath(version) === consent);
  const simulated = kind === 'simulated';
  const answers = (simulated ? [] : settings.demographics)
    .filter(({ name }) => row.has(demographicColumn(name)))
    .map(({ name }) => [name, row.text(demographicColumn(name))])
    .filter(([, answer]) => answer.trim() !== '');
  const device = (): RunRecord['device'] =>
    row.check(deviceSchema, {
      userAgent: row.word('browser'),
      screenWidth: row.number('screen_width'),
      screenHeight: row.number('screen_height'),
      pixelRatio: row.number('pixel_ratio'),
      touch: row.flag('touch'),
    });
  return {
    id,
    kind: row.oneOf('kind', [kind]),
    status: status === 'unfinished' ? 'abandoned' : status,
    condition: row.oneOf(
      'condition',
      conditionsOf(settings).map(({ name }) => name),
    ),
    ...row.check(countsSchema, {
      place: row.optional('place', row.integer),
      plannedTrials: row.optional('planned_trials', row.integer),
    }),
    seed: row.integer('run_seed'),
    recruiterId: (row.has('recruiter_id') && row.word('recruiter_id')) || null,
    recruiterDetails: row.has('recruiter_details') ? row.json('recruiter_details', detailsSchema) : {},
    consentVersion:
      consentVersion === undefined ? row.failAt('consent', 'the export has no such text') : consentVersion,
    device: simulated ? null : row.optional('screen_width', device),
    demographics: answers.length > 0 ? Object.fromEntries(answers) : null,
    calibration: row.optional('last_calibration', (column) => row.oneOf(column, CALIBRATIONS)),
    observer: simulated ? { intercept: row.number('observer_intercept'), slope: row.number('observer_slope') } : null,
    savedTrials: row.integer('trials'),
    startedAt,
    lastSeenAt: startedAt + row.integer('last_seen_ms'),
    endedAt: endedMs === null ? null : startedAt + endedMs,
  };
}

/** Reads plans of a study with so many stimuli. */
export function planReader(stimuli: number): (row: Row) => PlannedTrial {
  const choicesOf = new Map<string, string[]>();
  return (row) => {
    const stimulus = row.integer('stimulus');
    if (stimulus < 0 || stimulus >= stimuli) row.failAt('stimulus', `the study has only stimuli 0 to ${stimuli - 1}`);
    const choices = choicesOf.get(row.text('choices')) ?? row.json('choices', choicesSchema);
    choicesOf.set(row.text('choices'), choices);
    return {
      stimulus,
      role: row.oneOf('role', ROLES),
      choices,
      correct: choices.includes(row.text('correct'))
        ? row.text('correct')
        : row.optional('correct', (column) => row.oneOf(column, choices)),
      placement: {
        mirrored: row.flag('mirrored'),
        rotationDeg: row.number('rotation_deg'),
        offset: [row.number('offset_x_deg'), row.number('offset_y_deg')],
        seed: row.integer('trial_seed'),
      },
    };
  };
}

export function answerOf(row: Row, { choices }: PlannedTrial): Answer {
  const choice = row.integer('choice');
  if (choices[choice] === undefined) row.failAt('choice', `it must be from 0 to ${choices.length - 1}`);
  if (row.oneOf('answer', choices) !== choices[choice])
    row.failAt('answer', `choice ${choice} was "${choices[choice]}"`);
  return row.check(answerSchema, {
    choice,
    rtMs: row.number('rt_ms'),
    input: row.oneOf('input', INPUTS),
    intendedFrames: row.optional('intended_frames', row.integer),
    shownFrames: row.integer('shown_frames'),
    shownMs: row.number('shown_ms'),
    droppedFrames: row.integer('dropped_frames'),
    refreshHz: row.number('refresh_hz'),
    pixelsPerDegree: row.number('pixels_per_degree'),
    calibration: row.oneOf('calibration', CALIBRATIONS),
    focusLost: row.flag('focus_lost'),
    fullscreenChanged: row.flag('fullscreen_changed'),
    zoomChanged: row.flag('zoom_changed'),
    seenBefore: row.flag('seen_before'),
  });
}

const READ_AS: Record<string, (row: Row, column: string) => unknown> = {
  t: (row, column) => row.text(column),
  n: (row, column) => row.number(column),
  b: (row, column) => row.flag(column),
  j: (row, column) => row.json(column, anything),
  z: () => null,
};

/** Reads the rows of an external experiment that has these keys. */
export function dataReader(keys: string[]): (row: Row) => Record<string, unknown> {
  const columns = columnsOfKeys(keys).map(folded);
  const letters = new RegExp(`^[tnbjzx]{${keys.length}}$`);
  return (row) => {
    const types = row.word('value_types');
    if (!letters.test(types)) row.failAt('value_types', `it must be ${keys.length} of the letters t, n, b, j, z and x`);
    const entries = keys.flatMap((key, i) => (types[i] === 'x' ? [] : [[key, READ_AS[types[i]](row, columns[i])]]));
    const more = row.has('more_data') && row.optional('more_data', (column) => row.json(column, objectSchema));
    return { ...Object.fromEntries(entries), ...more };
  };
}

export function eventOf(row: Row, { startedAt }: RunRecord): RunEvent {
  return {
    type: row.oneOf('event', EVENTS),
    at: startedAt + row.integer('at_ms'),
    ...row.check(trialSchema, { trial: row.integer('trial') }),
    detail: row.json('detail', eventDetailSchema),
  };
}
