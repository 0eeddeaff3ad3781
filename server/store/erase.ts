import { Refused } from '../refusal.ts';
import { type Engine, insertOnce } from './engine.ts';
import type { Run } from './rows.ts';

/** With a run's row number, marks in the installation table a deleted run whose bytes may remain. */
const UNSCRUBBED = 'unscrubbed ';

/**
 * Deletes the runs with all that hangs on them, and leaves no bytes of them in the database's files. It also finishes
 * any erasure that was cut short between those two steps. Gives the time at which each erased run had started.
 */
export async function eraseRuns(engine: Engine, runs: Run[]): Promise<number[]> {
  const unscrubbed = await engine.write(async (tx) => {
    for (const { rowId, startedAt } of runs) {
      await tx.deleteFrom('runs').where('id', '=', rowId).execute();
      await insertOnce(tx, 'installation', { name: UNSCRUBBED + rowId, value: String(startedAt) });
    }
    return tx.selectFrom('installation').selectAll().where('name', 'like', `${UNSCRUBBED}%`).execute();
  });
  if (unscrubbed.length === 0) return [];

  await engine.scrub().catch(({ message }: Error) => {
    const advice = 'Run "pragnanz erase" with the same ID to finish.';
    throw new Refused(
      'unavailable',
      `The runs are deleted, but their bytes are still on the disk (${message}). ${advice}`,
    );
  });
  const names = unscrubbed.map(({ name }) => name);
  await engine.write((tx) => tx.deleteFrom('installation').where('name', 'in', names).execute());
  return unscrubbed.map(({ value }) => Number(value));
}
