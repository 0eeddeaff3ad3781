import type { Engine } from './engine.ts';
import { type Run, runFromRow } from './rows.ts';
import type { CreditState } from './tables.ts';

export interface Credit {
  state: CreditState;
  attempts: number;
  lastError: string | null;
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
        .where('state', '!=', 'granted')
        .where('runId', 'in', tx.selectFrom('runs').select('id').where('studyId', '=', studyId))
        .execute(),
    );
  }

  /** By run ID. */
  async ofStudy(studyId: number): Promise<Map<string, Credit>> {
    const rows = await this.engine.db
      .selectFrom('credits')
      .innerJoin('runs', 'runs.id', 'credits.runId')
      .select(['publicId', 'state', 'attempts', 'lastError'])
      .where('studyId', '=', studyId)
      .execute();
    return new Map(
      rows.map(({ publicId, state, attempts, lastError }) => [
        publicId,
        { state, attempts, lastError: JSON.parse(lastError) },
      ]),
    );
  }
}
