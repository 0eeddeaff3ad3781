import { setTimeout as sleep } from 'node:timers/promises';
import type { Updateable } from 'kysely';
import type { RunContents, RunRecord } from '../../analysis/study-data.ts';
import type { PlannedTrial } from '../../experiments/definition.ts';
import type { End } from '../../experiments/messages.ts';
import type { RunKind } from '../../experiments/protocol.ts';
import { earnsPay } from '../recruiters/pay.ts';
import { Refused } from '../refusal.ts';
import { nextTrial } from './contents.ts';
import { insertCredit } from './credits.ts';
import { type Engine, inChunks } from './engine.ts';
import { insertTrials } from './insert-trials.ts';
import { freeLapsed, isFull, isHeld, lapsedRuns, lowestFreePlace } from './places.ts';
import { packPlan } from './plan-format.ts';
import { Reader } from './reader.ts';
import { eventToRow, type Run, runFromRow, runToRow, type Study, trialToRow } from './rows.ts';
import { insertConsent, lockStudy } from './studies.ts';
import type { Database, Tables } from './tables.ts';

export interface Admission {
  tokenHash: string;
  kind: 'person' | 'preview';
  recruiterId: string | null;
  consent: { version: string; text: string };
  /** Makes the run once its place is known. A preview has none. */
  deal(place: number | null): { run: RunRecord; plan: PlannedTrial[] };
}

export interface WholeRun extends RunContents {
  run: RunRecord;
}

/** Work on many runs goes in steps of so many, and lets people's trials in between. */
const LAPSES_AT_ONCE = 100;
const DELETIONS_AT_ONCE = 10;
const PAUSE_MS = 5;

async function insertRun(tx: Database, study: Study, { run, plan, trials, events }: WholeRun): Promise<Run> {
  const choices = plan[0]?.choices.length ?? null;
  const row = await tx
    .insertInto('runs')
    .values({ ...runToRow(run), studyId: study.id, choices, savedTrials: trials.length, savedEvents: events.length })
    .returningAll()
    .executeTakeFirstOrThrow();
  if (plan.length > 0)
    await tx
      .insertInto('plans')
      .values({ runId: row.id, ...packPlan(plan) })
      .execute();
  if (run.kind === 'person' && !study.frozen)
    await tx.updateTable('studies').set({ frozen: 1 }).where('id', '=', study.id).execute();
  return runFromRow(row);
}

async function placeFor(tx: Database, study: Study, recruiterId: string | null): Promise<number> {
  if (recruiterId !== null) {
    const same = tx
      .selectFrom('runs')
      .select('id')
      .where('studyId', '=', study.id)
      .where('recruiterId', '=', recruiterId);
    if (await same.executeTakeFirst()) {
      throw new Refused('already-started', 'This ID has already started the study, in another browser.');
    }
  }
  await freeLapsed(tx, lapsedRuns(tx, study.id));
  if (await isFull(tx, study)) throw new Refused('full', 'Every place in this study is taken.');
  return lowestFreePlace(tx, study.id);
}

async function change(tx: Database, { rowId }: Run, changes: Updateable<Tables['runs']>): Promise<Run> {
  const update = tx.updateTable('runs').set(changes).where('id', '=', rowId);
  const row = await update.returningAll().executeTakeFirst();
  if (!row) throw new Refused('not-found', 'This run has been erased.');
  return runFromRow(row);
}

/** A run that comes back has its old place again, unless somebody else has taken it. */
async function regainedPlace(tx: Database, run: Run): Promise<number | null> {
  if (run.place !== null) return run.place;
  const dealt = tx.selectFrom('runs').select('dealtPlace').where('id', '=', run.rowId);
  const { dealtPlace } = await dealt.executeTakeFirstOrThrow();
  return dealtPlace === null || (await isHeld(tx, run.studyId, dealtPlace)) ? null : dealtPlace;
}

/** How runs start, lapse and end. */
export class Lifecycle {
  constructor(private readonly engine: Engine) {}

  /** Starting again with the same token gives the same run. */
  start(study: Study, { tokenHash, kind, recruiterId, consent, deal }: Admission): Promise<Run> {
    return this.engine.write(async (tx) => {
      await lockStudy(tx, study);
      const started = await new Reader(tx).runOfToken(tokenHash);
      if (started) return started;
      const dealt = deal(kind === 'person' ? await placeFor(tx, study, recruiterId) : null);
      const run = await insertRun(tx, study, { ...dealt, trials: [], events: [] });
      await tx.insertInto('tokens').values({ hash: tokenHash, runId: run.rowId }).execute();
      await insertConsent(tx, study.id, consent.version, consent.text);
      return run;
    });
  }

  /** Stores runs that were simulated or imported. */
  add(study: Study, runs: WholeRun[]): Promise<void> {
    return this.engine.write(async (tx) => {
      await lockStudy(tx, study);
      for (const run of runs) {
        const { rowId } = await insertRun(tx, study, run);
        const trialRows = run.trials.map((trial, i) => trialToRow(rowId, i, trial));
        const eventRows = run.events.map((event, i) => eventToRow(rowId, i, String(i), event));
        await insertTrials(this.engine, tx, trialRows);
        for (const rows of inChunks(eventRows)) await tx.insertInto('events').values(rows).execute();
      }
    });
  }

  isFull(study: Study): Promise<boolean> {
    return isFull(this.engine.db, study);
  }

  /** Brings the statuses of a study's runs up to date. It writes only if one has lapsed. */
  async abandonLapsed({ id }: Study): Promise<void> {
    while (await lapsedRuns(this.engine.db, id).limit(1).executeTakeFirst()) {
      await this.engine.write((tx) => freeLapsed(tx, lapsedRuns(tx, id).limit(LAPSES_AT_ONCE)));
    }
  }

  /** A sign of life, which keeps the place unless it comes too late. */
  touch(run: Run): Promise<Run> {
    return this.engine.write(async (tx) => {
      await freeLapsed(tx, [run.rowId]);
      return change(tx, run, { lastSeenAt: Date.now() });
    });
  }

  /** Gives the run one more token, and lets it go on if it had lapsed. */
  reopen(study: Study, stale: Run, tokenHash: string): Promise<Run> {
    return this.#changing(study, stale, async (tx, run) => {
      await tx.insertInto('tokens').values({ hash: tokenHash, runId: run.rowId }).execute();
      if (run.status !== 'abandoned') return run;
      return change(tx, run, { status: 'active', heldPlace: await regainedPlace(tx, run) });
    });
  }

  /** A run ends once, whatever is sent afterwards, but may always be withdrawn. */
  end(study: Study, stale: Run, { outcome, trials }: End, creditDue: boolean): Promise<Run> {
    return this.#changing(study, stale, async (tx, run) => {
      const ended = run.status !== 'active' && run.status !== 'abandoned';
      if (ended && outcome !== 'withdrawn') return run;
      const endedAt = run.endedAt ?? Date.now();
      if (creditDue && earnsPay(outcome, run)) await insertCredit(tx, run);
      if (outcome !== 'finished') return change(tx, run, { status: outcome, heldPlace: null, endedAt });

      const plannedTrials = run.plannedTrials ?? trials;
      if (plannedTrials === undefined) throw new Refused('invalid', 'trials: say how many trials the run made.');
      const next = await nextTrial(tx, run);
      if (next < plannedTrials) throw new Refused('trials-missing', `Trial ${next} has not arrived yet.`);
      return change(tx, run, {
        status: outcome,
        plannedTrials: next,
        heldPlace: await regainedPlace(tx, run),
        endedAt,
      });
    });
  }

  /** Runs `work` on the run as it is now, with its study locked. */
  #changing(study: Study, stale: Run, work: (tx: Database, run: Run) => Promise<Run>): Promise<Run> {
    return this.engine.write(async (tx) => {
      await lockStudy(tx, study);
      return work(tx, await change(tx, stale, { lastSeenAt: Date.now() }));
    });
  }

  /** Deletes every run of a kind. People's go only with an import that failed. */
  async discard({ id }: Study, kind: RunKind): Promise<void> {
    const some = this.engine.db.selectFrom('runs').select('id').where('studyId', '=', id).where('kind', '=', kind);
    while (await some.limit(1).executeTakeFirst()) {
      await this.engine.write((tx) => tx.deleteFrom('runs').where('id', 'in', some.limit(DELETIONS_AT_ONCE)).execute());
      await sleep(PAUSE_MS);
    }
  }
}
