import { CompiledQuery } from 'kysely';
import type { Engine } from './engine.ts';
import type { TrialRow } from './rows.ts';
import type { Database } from './tables.ts';

const MOST_ROWS = 128;

const statements = new Map<string, string>();

/**
 * Inserts the rows whose keys are free, and counts them. Building a statement takes longer than running it, and a
 * prepared one is large, so rows go in powers of two, through a few statements that are built once.
 */
export async function insertTrials({ name }: Engine, tx: Database, rows: TrialRow[]): Promise<number> {
  let inserted = 0;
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
        .compile().sql;
    statements.set(key, text);
    const parameters: unknown[] = [];
    for (const row of chunk) parameters.push(...Object.values(row));
    inserted += Number((await tx.executeQuery(CompiledQuery.raw(text, parameters))).numAffectedRows);
    done += count;
  }
  return inserted;
}
