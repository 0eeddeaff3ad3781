import { groups, sum } from 'd3-array';
import type { Demographics, RunEvent } from '../../experiments/messages.ts';
import type { RunStatus } from '../../experiments/protocol.ts';
import { LIMITS } from '../limits.ts';
import { Refused } from '../refusal.ts';
import type { Engine } from './engine.ts';
import { freeLapsed } from './places.ts';
import type { Run, TrialRow } from './rows.ts';
import type { Database } from './tables.ts';

/** What is needed of a run to judge a trial that is sent for it. */
export interface Sender {
  hash: string;
  runId: number;
  status: RunStatus;
  choices: number | null;
  plannedTrials: number | null;
  savedBytes: number;
}

export const bytesOf = ({ data }: TrialRow): number => (data === null ? 0 : Buffer.byteLength(data));

const keyOf = ({ runId, index }: Pick<TrialRow, 'runId' | 'index'>): number => runId * LIMITS.trialsInRun + index;

async function matchesStored(tx: Database, row: TrialRow): Promise<boolean> {
  const query = tx.selectFrom('trials').selectAll().where('runId', '=', row.runId).where('index', '=', row.index);
  const stored = await query.executeTakeFirstOrThrow();
  return (Object.keys(row) as (keyof TrialRow)[]).every(
    (field) => field === 'receivedAt' || row[field] === stored[field],
  );
}

/** Updates the runs' counts, with one statement for all the runs that gained alike. */
async function countNew(tx: Database, rows: TrialRow[]): Promise<void> {
  const gains = groups(rows, ({ runId }) => runId).map(([runId, gained]) => ({
    runId,
    trials: gained.length,
    bytes: sum(gained, bytesOf),
    calibration: gained[gained.length - 1].calibration,
  }));
  await freeLapsed(tx, { runIds: gains.map(({ runId }) => runId) });
  for (const [, alike] of groups(gains, ({ trials, bytes, calibration }) => `${trials} ${bytes} ${calibration}`)) {
    const [{ trials, bytes, calibration }] = alike;
    const runIds = alike.map(({ runId }) => runId);
    await tx
      .updateTable('runs')
      .set((eb) => ({ savedTrials: eb('savedTrials', '+', trials), savedBytes: eb('savedBytes', '+', bytes) }))
      .set({ calibration, lastSeenAt: Date.now() })
      .where('id', 'in', runIds)
      .execute();
  }
}

/** Stores what participants send. Each promise resolves only when that is on disk, and sending twice changes nothing. */
export class Receipts {
  constructor(private readonly engine: Engine) {}

  senders(tokenHashes: string[]): Promise<Sender[]> {
    return this.engine.db
      .selectFrom('tokens')
      .innerJoin('runs', 'runs.id', 'tokens.runId')
      .select(['hash', 'runId', 'status', 'choices', 'plannedTrials', 'savedBytes'])
      .where('hash', 'in', tokenHashes)
      .execute();
  }

  /** One commit for all the rows. Gives, for each, whether it is now stored: false if another holds its key. */
  trials(rows: TrialRow[]): Promise<boolean[]> {
    return this.engine.write(async (tx) => {
      const insert = tx
        .insertInto('trials')
        .values(rows)
        .onConflict((on) => on.doNothing());
      const inserted = new Set((await insert.returning(['runId', 'index']).execute()).map(keyOf));
      // Of two rows with one key, the first is the one that went in.
      const isNew = rows.map((row) => inserted.delete(keyOf(row)));
      if (isNew.includes(true))
        await countNew(
          tx,
          rows.filter((_, i) => isNew[i]),
        );
      const stored: boolean[] = [];
      for (const [i, row] of rows.entries()) stored.push(isNew[i] || (await matchesStored(tx, row)));
      return stored;
    });
  }

  event({ rowId }: Run, id: string, event: RunEvent): Promise<void> {
    return this.engine.write(async (tx) => {
      const row = { ...event, runId: rowId, id, detail: JSON.stringify(event.detail) };
      await tx
        .insertInto('events')
        .values(row)
        .onConflict((on) => on.doNothing())
        .execute();
      const counted = tx.selectFrom('events').select(({ fn }) => fn.countAll<number>().as('count'));
      const { count } = await counted.where('runId', '=', rowId).executeTakeFirstOrThrow();
      if (count > LIMITS.eventsInRun)
        throw new Refused('too-large', `A run keeps at most ${LIMITS.eventsInRun} events.`);
    });
  }

  /** The first answers stand. */
  demographics({ rowId }: Run, answers: Demographics): Promise<void> {
    const demographics = JSON.stringify(answers);
    return this.engine.write(async (tx) => {
      const update = tx.updateTable('runs').set({ demographics }).where('id', '=', rowId);
      const stored = await update
        .where('demographics', 'in', ['null', demographics])
        .returning('id')
        .executeTakeFirst();
      if (!stored) throw new Refused('conflict', 'This run has already given other answers.');
    });
  }
}
