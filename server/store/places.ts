// A study's quota is a row of numbered places. A newcomer takes the lowest free one, and its number decides the
// condition and the share of the stimuli. So refilling the places of people who quit is what balances completions.
import { type Expression, type ExpressionBuilder, type SqlBool, sql } from 'kysely';
import type { Study } from './rows.ts';
import type { Database, Tables } from './tables.ts';

type Runs = ExpressionBuilder<Tables, 'runs'>;

function lapsed(eb: Runs, now: number): Expression<SqlBool> {
  const window = eb.selectFrom('studies').select('resumeMs').whereRef('studies.id', '=', 'runs.studyId');
  return eb('status', '=', 'active').and(sql`"lastSeenAt" + ${window}`, '<', now);
}

/** Marks as abandoned, and frees the place of, each run in the scope whose resume window has passed. */
export async function freeLapsed(tx: Database, scope: { studyId: number } | { runIds: number[] }): Promise<void> {
  await tx
    .updateTable('runs')
    .set({ status: 'abandoned', heldPlace: null })
    .where((eb) => ('runIds' in scope ? eb('id', 'in', scope.runIds) : eb('studyId', '=', scope.studyId)))
    .where((eb) => lapsed(eb, Date.now()))
    .execute();
}

export async function studiesWithLapsedRuns(db: Database): Promise<number[]> {
  const query = db.selectFrom('runs').select('studyId').distinct();
  return (await query.where((eb) => lapsed(eb, Date.now())).execute()).map(({ studyId }) => studyId);
}

export async function isFull(db: Database, { id, settings: { target } }: Study): Promise<boolean> {
  if (target === null) return false;
  const { taken } = await db
    .selectFrom('runs')
    .select(({ fn }) => fn.countAll<number>().as('taken'))
    .where('studyId', '=', id)
    .where('kind', '=', 'person')
    .where('status', 'in', ['active', 'finished'])
    .where((eb) => eb.not(lapsed(eb, Date.now())))
    .executeTakeFirstOrThrow();
  return taken >= target;
}

export async function isHeld(db: Database, studyId: number, place: number): Promise<boolean> {
  const holder = db.selectFrom('runs').select('id').where('studyId', '=', studyId).where('heldPlace', '=', place);
  return (await holder.executeTakeFirst()) !== undefined;
}

export async function lowestFreePlace(db: Database, studyId: number): Promise<number> {
  if (!(await isHeld(db, studyId, 0))) return 0;
  const { heldPlace } = await db
    .selectFrom('runs')
    .select('heldPlace')
    .where('studyId', '=', studyId)
    .where('heldPlace', 'is not', null)
    .where(
      sql<SqlBool>`not exists (
        select 1 from runs as next where next."studyId" = runs."studyId" and next."heldPlace" = runs."heldPlace" + 1
      )`,
    )
    .orderBy('heldPlace')
    .limit(1)
    .$narrowType<{ heldPlace: number }>()
    .executeTakeFirstOrThrow();
  return heldPlace + 1;
}
