// A study's quota is a row of numbered places. A newcomer takes the lowest free one, and its number decides the
// condition and the share of the stimuli. So refilling the places of people who quit is what balances completions.
// Nothing here takes longer in a study with more runs.
import { type Expression, type ExpressionBuilder, type SelectQueryBuilder, type SqlBool, sql } from 'kysely';
import type { Study } from './rows.ts';
import type { Database, Tables } from './tables.ts';

/** A literal, without which the index of active runs cannot be chosen when a statement is prepared. */
export const IS_ACTIVE = sql<SqlBool>`runs.status = 'active'`;

function lapsed(eb: ExpressionBuilder<Tables, 'runs'>, studyId: Expression<number>): Expression<SqlBool> {
  const window = eb.selectFrom('studies').select('resumeMs').where('studies.id', '=', studyId);
  return eb.and([IS_ACTIVE, eb('lastSeenAt', '<', sql<number>`${Date.now()} - ${window}`)]);
}

/** The runs that are marked as active, though their resume window has passed. */
export function lapsedRuns(db: Database, studyId: number): SelectQueryBuilder<Tables, 'runs', { id: number }> {
  const ofStudy = db.selectFrom('runs').select('id').where('studyId', '=', studyId);
  return ofStudy.where((eb) => lapsed(eb, eb.val(studyId)));
}

/** Marks as abandoned, and frees the place of, each of these runs whose resume window has passed. */
export async function freeLapsed(tx: Database, runIds: number[] | ReturnType<typeof lapsedRuns>): Promise<void> {
  await tx
    .updateTable('runs')
    .set({ status: 'abandoned', heldPlace: null })
    .where('id', 'in', runIds)
    .where((eb) => lapsed(eb, eb.ref('runs.studyId')))
    .execute();
}

export async function isFull(db: Database, { id, settings: { target } }: Study): Promise<boolean> {
  if (target === null) return false;
  const leavers = lapsedRuns(db, id).where('kind', '=', 'person').clearSelect().select(db.fn.countAll().as('count'));
  const { taken } = await db
    .selectFrom('tallies')
    .select(sql<number>`coalesce(sum(runs), 0) - ${leavers}`.as('taken'))
    .where('studyId', '=', id)
    .where('kind', '=', 'person')
    .where('status', 'in', ['active', 'finished'])
    .executeTakeFirstOrThrow();
  return taken >= target;
}

export async function isHeld(db: Database, studyId: number, place: number): Promise<boolean> {
  const holder = db.selectFrom('runs').select('id').where('studyId', '=', studyId).where('heldPlace', '=', place);
  return (await holder.executeTakeFirst()) !== undefined;
}

export async function lowestFreePlace(db: Database, studyId: number): Promise<number> {
  if (!(await isHeld(db, studyId, 0))) return 0;
  const openings = db.selectFrom('openings').select('place').where('studyId', '=', studyId);
  return (await openings.orderBy('place').limit(1).executeTakeFirstOrThrow()).place;
}
