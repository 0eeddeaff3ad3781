// The runs table and the events table.
import type { RunEvent } from '../../experiments/messages.ts';
import type { RunRecord, StudyData } from '../study-data.ts';
import { type Column, cells, type Table, tableOf, variablesOf } from './columns.ts';
import { consentPath } from './layout.ts';
import type { Disclosure } from './privacy.ts';
import { EXCLUDED_BY, RECRUITER_ID, RUN_COLUMNS, TRIAL } from './trial-columns.ts';

/** A run with what writing its trials found out. */
export interface RunSummary extends RunRecord {
  excludedBy: string[];
  checksum: string;
}

const DAY_MS = 86_400_000;

export const demographicColumn = (name: string): string => `demographic_${name}`;

const IDENTIFIERS: Column<RunRecord>[] = [
  RECRUITER_ID,
  ['recruiter_details', 'The recruiter’s other parameters, as JSON.', (run) => JSON.stringify(run.recruiterDetails)],
];

// A recruiter lists each person's ID beside the second at which they started.
const timeColumns = ({ identifiers }: Disclosure): Column<RunRecord>[] => [
  [
    'started_at',
    identifiers ? 'When the run started, in UTC.' : 'The day on which the run started, in UTC. The time is withheld.',
    ({ startedAt }) => new Date(identifiers ? startedAt : startedAt - (startedAt % DAY_MS)).toISOString(),
  ],
  ['last_seen_ms', 'When the run was last heard of, in ms after it started.', (run) => run.lastSeenAt - run.startedAt],
  ['ended_ms', 'When it ended, in ms after it started.', (run) => run.endedAt && run.endedAt - run.startedAt],
];

const DESIGN: Column<RunSummary>[] = [
  ['trials', 'How many of the run’s trials are in the trials table.', (run) => run.savedTrials],
  ['planned_trials', 'How many it was dealt. Empty for an unfinished external experiment.', (run) => run.plannedTrials],
  [...EXCLUDED_BY, (run) => run.excludedBy.join(' ')],
  [
    'place',
    'The place in the quota that a finished run holds. It decides the condition.',
    (run) => (run.status === 'finished' ? run.place : null),
  ],
  ['run_seed', 'The seed from which the run’s trials were dealt.', (run) => run.seed],
  [
    'consent',
    'The file with the text that was agreed to.',
    (run) => run.consentVersion && consentPath(run.consentVersion),
  ],
  ['last_calibration', 'The method of the run’s latest calibration.', (run) => run.calibration],
];

const deviceColumns = ({ identifiers }: Disclosure): Column<RunRecord>[] => [
  [
    'browser',
    identifiers ? 'The browser’s user agent.' : 'The system and the browser’s main version. Version/N is Safari.',
    ({ device }) => device?.userAgent,
  ],
  ['screen_width', 'In CSS pixels.', ({ device }) => device?.screenWidth],
  ['screen_height', 'In CSS pixels.', ({ device }) => device?.screenHeight],
  ['pixel_ratio', 'Device pixels to a CSS pixel.', ({ device }) => device?.pixelRatio],
  ['touch', '1 for a touch screen.', ({ device }) => device?.touch],
];

const OBSERVER: Column<RunRecord>[] = [
  ['observer_intercept', 'The intercept that a simulated observer answered by.', (run) => run.observer?.intercept],
  ['observer_slope', 'The slope that a simulated observer answered by.', (run) => run.observer?.slope],
];

export function runsTable({ study, kind }: StudyData, runs: RunSummary[], disclosure: Disclosure): Table {
  const demographics = study.settings.demographics.map(
    ({ name, text, choices }): Column<RunRecord> => [
      demographicColumn(name),
      `The ${choices.length > 0 ? 'chosen' : 'typed'} answer to: ${text}`,
      ({ demographics }) => (demographics && Object.hasOwn(demographics, name) ? demographics[name] : null),
    ],
  );
  return tableOf<RunSummary>(
    [
      ...RUN_COLUMNS,
      ...(disclosure.identifiers ? IDENTIFIERS : []),
      ...timeColumns(disclosure),
      ...DESIGN,
      ...(kind === 'simulated' ? OBSERVER : [...deviceColumns(disclosure), ...demographics]),
      ['checksum', 'Of the run and its trials. An import refuses a run that no longer has it.', (run) => run.checksum],
    ],
    runs,
  );
}

const eventColumns = (startedAt: number): Column<RunEvent>[] => [
  ['event', 'What happened.', ({ type }) => type],
  [...TRIAL, ({ trial }) => trial],
  [
    'at_ms',
    'When, in ms after the run started. It is off by as much as the participant’s clock.',
    ({ at }) => at - startedAt,
  ],
  ['detail', 'What the browser measured, as JSON.', ({ detail }) => JSON.stringify(detail)],
];

export function eventsTable({ runs, eventsOf }: Required<Pick<StudyData, 'runs' | 'eventsOf'>>): Table {
  async function* batches(): AsyncGenerator<string[]> {
    for (const run of runs) {
      const columns = eventColumns(run.startedAt);
      yield (await eventsOf(run)).map((event) => `${cells(RUN_COLUMNS, run)},${cells(columns, event)}`);
    }
  }
  return { variables: variablesOf(RUN_COLUMNS, eventColumns(0)), batches: batches() };
}
