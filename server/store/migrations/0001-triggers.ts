// The triggers of the first format. They guard the trials, and keep two small tables in step with the runs.
import type { Engine } from '../engine.ts';

interface Trigger {
  name: string;
  on: string;
  when?: string;
  statements: string[];
}

/** An active run's trials are left out, or every server would queue for one row with each commit. */
const restingTrials = (run: string): string => `case ${run}.status when 'active' then 0 else ${run}."savedTrials" end`;

const TALLY_NEW = `insert into tallies
  values (new."studyId", new.kind, new.status, new.condition, 1, ${restingTrials('new')}, 1)
  on conflict ("studyId", kind, status, condition) do update
  set runs = tallies.runs + 1, trials = tallies.trials + excluded.trials, changes = tallies.changes + 1`;

const UNTALLY_OLD = `update tallies set runs = runs - 1, trials = trials - ${restingTrials('old')}, changes = changes + 1
  where "studyId" = old."studyId" and kind = old.kind and status = old.status and condition = old.condition`;

const TAKE_NEW_PLACE = [
  'delete from openings where "studyId" = new."studyId" and place = new."heldPlace"',
  `insert into openings select new."studyId", new."heldPlace" + 1 where new."heldPlace" is not null
   and not exists (select 1 from runs where "studyId" = new."studyId" and "heldPlace" = new."heldPlace" + 1)
   on conflict do nothing`,
];

/** Through `studies`, which has no row if the whole study is going. */
const FREE_OLD_PLACE = `insert into openings select id, old."heldPlace" from studies
  where id = old."studyId" and old."heldPlace" is not null on conflict do nothing`;

const BOOKKEEPING: Trigger[] = [
  { name: 'run_added', on: 'after insert on runs', statements: [TALLY_NEW, ...TAKE_NEW_PLACE] },
  { name: 'run_deleted', on: 'after delete on runs', statements: [UNTALLY_OLD, FREE_OLD_PLACE] },
  {
    name: 'run_changed',
    on: 'after update of status, "savedTrials" on runs',
    when: `old.status <> 'active' or new.status <> 'active'`,
    statements: [UNTALLY_OLD, TALLY_NEW],
  },
  {
    name: 'run_moved',
    on: 'after update of "heldPlace" on runs',
    statements: [FREE_OLD_PLACE, ...TAKE_NEW_PLACE],
  },
];

/** Trials are never rewritten, and go only with their run. */
function appendOnly(engine: Engine['name']): Trigger[] {
  const refuseIf = (test: string): string[] => [
    engine === 'sqlite'
      ? `select raise(abort, 'Trials are append-only.') where ${test}`
      : `if ${test} then raise exception 'Trials are append-only.'; end if`,
  ];
  const runRemains = 'exists (select 1 from runs where id = old."runId")';
  return [
    { name: 'trial_unchanged', on: 'before update on trials', statements: refuseIf('true') },
    { name: 'trial_kept', on: 'before delete on trials', statements: refuseIf(runRemains) },
  ];
}

export function firstTriggers(engine: Engine['name']): string[] {
  return [...BOOKKEEPING, ...appendOnly(engine)].flatMap(({ name, on, when = 'true', statements }) => {
    const head = `create trigger ${name} ${on} for each row when (${when})`;
    const body = statements.join(';\n');
    if (engine === 'sqlite') return [`${head} begin ${body}; end`];
    return [
      `create function ${name}() returns trigger language plpgsql as $$ begin ${body}; return old; end $$`,
      `${head} execute function ${name}()`,
    ];
  });
}
