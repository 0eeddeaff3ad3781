import { type Engine, insertOnce } from './engine.ts';
import { type Run, runFromRow } from './rows.ts';
import type { CreditState, Database } from './tables.ts';

export interface Credit {
  state: CreditState;
  attempts: number;
  lastError: string | null;
}

/** A run gets one credit, however often it earns it. */
export async function insertCredit(tx: Database, { rowId, studyId }: Run): Promise<void> {
  await insertOnce(tx, 'credits', {
    runId: rowId,
    studyId,
    state: 'due',
    attempts: 0,
    dueAt: Date.now(),
    lastError: 'null',
  });
}

/** The queue of runs whose recruiter must be told, by the server, that they finished. */
export class Credits {
  constructor(private readonly engine: Engine) {}

  /** Takes one due credit and puts off its next turn, so that no other server takes it meanwhile. */
  async claim(leaseMs: number): Promise<{ run: Run; attempts: number } | undefined> {
    const { db } = this.engine;
    const now = Date.now();
    const oldest = db.selectFrom('credits').select('runId').where('state', '=', 'due').where('dueAt', '<=', now);
    const due = await oldest.orderBy('dueAt').limit(1).executeTakeFirst();
    if (!due) return undefined;
    return this.engine.write(async (tx) => {
      const claimed = await tx
        .updateTable('credits')
        .set((eb) => ({ dueAt: now + leaseMs, attempts: eb('attempts', '+', 1) }))
        .where('runId', '=', due.runId)
        .where('state', '=', 'due')
        .where('dueAt', '<=', now)
        .returning('attempts')
        .executeTakeFirst();
      if (!claimed) return undefined;
      const row = await tx.selectFrom('runs').selectAll().where('id', '=', due.runId).executeTakeFirstOrThrow();
      return { run: runFromRow(row), attempts: claimed.attempts };
    });
  }

  async settle({ rowId }: Run, state: CreditState, lastError: string | null, dueAt: number): Promise<void> {
    const changes = { state, dueAt, lastError: JSON.stringify(lastError) };
    await this.engine.write((tx) => tx.updateTable('credits').set(changes).where('runId', '=', rowId).execute());
  }

  /** Makes every credit of the study that is not yet granted due at once. */
  async retry(studyId: number): Promise<void> {
    await this.engine.write((tx) =>
      tx
        .updateTable('credits')
        .set({ state: 'due', attempts: 0, dueAt: Date.now() })
        .where('studyId', '=', studyId)
        .where('state', 'in', ['due', 'failed'])
        .execute(),
    );
  }

  async counts(studyId: number): Promise<Record<CreditState, number>> {
    const counts = { due: 0, granted: 0, failed: 0 };
    for (const state of Object.keys(counts) as CreditState[]) {
      const query = this.engine.db.selectFrom('credits').select(({ fn }) => fn.countAll<number>().as('count'));
      const ofState = query.where('state', '=', state).where('studyId', '=', studyId);
      counts[state] = (await ofState.executeTakeFirstOrThrow()).count;
    }
    return counts;
  }

  async of({ rowId }: Run): Promise<Credit | null> {
    const query = this.engine.db.selectFrom('credits').select(['state', 'attempts', 'lastError']);
    const row = await query.where('runId', '=', rowId).executeTakeFirst();
    return row ? { ...row, lastError: JSON.parse(row.lastError) } : null;
  }
}
