import { groups, sum } from 'd3-array';
import type { SavedTrial } from '../../analysis/study-data.ts';
import type { Demographics, RunEvent } from '../../experiments/messages.ts';
import { LIMITS } from '../limits.ts';
import { Refused, unknownToken } from '../refusal.ts';
import { type Engine, insertOnce } from './engine.ts';
import { insertTrials } from './insert-trials.ts';
import { freeLapsed } from './places.ts';
import { eventToRow, type TrialRow, trialToRow } from './rows.ts';
import type { Database, Tables } from './tables.ts';

/** So small a row is always taken: the extension sends one in place of a refused row, so that the run can finish. */
const MARKER_BYTES = 100;

const SENDER = ['id', 'status', 'choices', 'plannedTrials', 'savedTrials', 'savedEvents', 'savedBytes'] as const;

/** What is needed of a run to judge what is sent for it. */
export type Sender = { id: number } & Pick<Tables['runs'], Exclude<(typeof SENDER)[number], 'id'>>;

export interface Submission {
  tokenHash: string;
  /** Throws a refusal if what was sent does not fit the run. */
  trialFor(sender: Sender): SavedTrial;
}

const bytesOf = ({ data }: TrialRow): number => (data === null ? 0 : Buffer.byteLength(data));

const keyOf = ({ runId, index }: Pick<TrialRow, 'runId' | 'index'>): string => `${runId} ${index}`;

function admitted(sender: Sender | undefined): Sender {
  if (!sender) throw unknownToken();
  if (sender.status === 'withdrawn') throw new Refused('ended', 'This run has been withdrawn.');
  return sender;
}

/** The rows that this transaction has just inserted. Of two with one key, that is the first. */
async function newAmong(tx: Database, rows: TrialRow[]): Promise<TrialRow[]> {
  const [runIds, indices] = [rows.map(({ runId }) => runId), rows.map(({ index }) => index)];
  const uncounted = await tx
    .selectFrom('trials')
    .innerJoin('runs', 'runs.id', 'trials.runId')
    .select(['runId', 'index'])
    .where('runId', 'in', runIds)
    .where('index', 'in', indices)
    .whereRef('savedBefore', '=', 'savedTrials')
    .execute();
  const keys = new Set(uncounted.map(keyOf));
  return rows.filter((row) => keys.delete(keyOf(row)));
}

/** Why a row that did not go in gets no receipt. Null if the very same is stored already. */
async function refusalOf(tx: Database, row: TrialRow): Promise<Refused | null> {
  const query = tx.selectFrom('trials').selectAll().where('runId', '=', row.runId).where('index', '=', row.index);
  const stored = await query.executeTakeFirst();
  if (!stored) return new Refused('too-large', `A run's rows may hold ${LIMITS.bytesInRun} bytes in all.`);
  const resent = { ...row, savedBefore: stored.savedBefore, receivedAt: stored.receivedAt };
  const same = (Object.keys(row) as (keyof TrialRow)[]).every((field) => resent[field] === stored[field]);
  return same ? null : new Refused('conflict', `Trial ${row.index} is already stored with another answer.`);
}

/** Updates the runs' counts, with one statement for all the runs that gained alike. */
async function countNew(tx: Database, rows: TrialRow[]): Promise<void> {
  const gains = groups(rows, ({ runId }) => runId).map(([runId, gained]) => ({
    runId,
    trials: gained.length,
    bytes: sum(gained, bytesOf),
    calibration: gained[gained.length - 1].calibration,
  }));
  await freeLapsed(
    tx,
    gains.map(({ runId }) => runId),
  );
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

  /** The runs of these tokens, which nothing else can change until the transaction ends. */
  async #senders(tx: Database, tokenHashes: string[]): Promise<Map<string, Sender>> {
    const senders = await tx
      .selectFrom('tokens')
      .innerJoin('runs', 'runs.id', 'tokens.runId')
      .select(['hash', ...SENDER])
      .where('hash', 'in', tokenHashes)
      .$if(this.engine.name === 'postgres', (query) => query.orderBy('id').forNoKeyUpdate('runs'))
      .execute();
    return new Map(senders.map((sender) => [sender.hash, sender]));
  }

  /** One transaction for all. Gives, for each, why it was refused, or null if it is stored. */
  trials(submissions: Submission[]): Promise<(Refused | null)[]> {
    return this.engine.write(async (tx) => {
      const senders = await this.#senders(
        tx,
        submissions.map(({ tokenHash }) => tokenHash),
      );
      const fitting: TrialRow[] = [];
      const judged = submissions.map(({ tokenHash, trialFor }): TrialRow | Refused => {
        try {
          const sender = admitted(senders.get(tokenHash));
          const row = trialToRow(sender.id, sender.savedTrials, trialFor(sender));
          const bytes = bytesOf(row);
          if (bytes > MARKER_BYTES && sender.savedBytes + bytes > LIMITS.bytesInRun) return row;
          sender.savedBytes += bytes;
          fitting.push(row);
          return row;
        } catch (error) {
          if (error instanceof Refused) return error;
          throw error;
        }
      });

      const allNew = (await insertTrials(this.engine, tx, fitting)) === fitting.length;
      const fresh = new Set(allNew ? fitting : await newAmong(tx, fitting));
      if (fresh.size > 0) await countNew(tx, [...fresh]);
      const refusals: (Refused | null)[] = [];
      for (const one of judged) {
        refusals.push(one instanceof Refused ? one : fresh.has(one) ? null : await refusalOf(tx, one));
      }
      return refusals;
    });
  }

  event(tokenHash: string, name: string, event: RunEvent): Promise<void> {
    return this.engine.write(async (tx) => {
      const { id, savedEvents } = admitted((await this.#senders(tx, [tokenHash])).get(tokenHash));
      if (!(await insertOnce(tx, 'events', eventToRow(id, savedEvents, name, event)))) return;
      if (savedEvents >= LIMITS.eventsInRun) {
        throw new Refused('too-large', `A run keeps at most ${LIMITS.eventsInRun} events.`);
      }
      await tx
        .updateTable('runs')
        .set({ savedEvents: savedEvents + 1 })
        .where('id', '=', id)
        .execute();
    });
  }

  /** The first answers stand. */
  demographics(tokenHash: string, answers: Demographics): Promise<void> {
    const demographics = JSON.stringify(answers);
    return this.engine.write(async (tx) => {
      const { id } = admitted((await this.#senders(tx, [tokenHash])).get(tokenHash));
      const update = tx.updateTable('runs').set({ demographics }).where('id', '=', id);
      const stored = await update
        .where('demographics', 'in', ['null', demographics])
        .returning('id')
        .executeTakeFirst();
      if (!stored) throw new Refused('conflict', 'This run has already given other answers.');
    });
  }
}
