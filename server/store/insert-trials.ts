import { CompiledQuery } from 'kysely';
import type { Engine } from './engine.ts';
import type { TrialRow } from './rows.ts';
import type { Database } from './tables.ts';

const MOST_ROWS = 128;

export type TrialKey = Pick<TrialRow, 'runId' | 'index'>;

const statements = new Map<string, string>();

/**
 * Inserts the rows whose keys are free, and gives those keys. Building a statement takes longer than running it, and a
 * prepared one is large, so rows go in powers of two, through a few statements that are built once.
 */
export async function insertTrials({ name }: Engine, tx: Database, rows: TrialRow[]): Promise<TrialKey[]> {
  const inserted: TrialKey[] = [];
  for (let done = 0; done < rows.length; ) {
    const count = Math.min(MOST_ROWS, 2 ** Math.floor(Math.log2(rows.length - done)));
    const chunk = rows.slice(done, done + count);
    const key = `${name} ${count}`;
    const text =
      statements.get(key) ??
      tx
        .insertInto('trials')
        .values(chunk)
        .onConflict((on) => on.doNothing())
        .returning(['runId', 'index'])
        .compile().sql;
    statements.set(key, text);
    const parameters: unknown[] = [];
    for (const row of chunk) parameters.push(...Object.values(row));
    inserted.push(...(await tx.executeQuery<TrialKey>(CompiledQuery.raw(text, parameters))).rows);
    done += count;
  }
  return inserted;
}
