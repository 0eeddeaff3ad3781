import { type SqlBool, sql } from 'kysely';
import type { PlannedTrial, Stimulus } from '../../experiments/definition.ts';
import type { RunKind, RunStatus } from '../../experiments/protocol.ts';
import { Refused } from '../refusal.ts';
import { IS_ACTIVE } from './places.ts';
import { IMPORTING, type Run, runFromRow, type Study, studyFromRow } from './rows.ts';
import type { Database, Tables } from './tables.ts';

export type RunTally = Tables['tallies'];

export interface RunFilter {
  kind: RunKind;
  status?: RunStatus;
  /** Part of a run's ID or of a recruiter's. */
  search: string;
  offset: number;
  limit: number;
}

/** The queries about studies and runs that change nothing, over the live database or within a transaction. */
export class Reader {
  constructor(private readonly db: Database) {}

  async studies(): Promise<Study[]> {
    const whole = this.db.selectFrom('studies').selectAll().where('slug', 'not like', `%${IMPORTING}`);
    return (await whole.orderBy('id').execute()).map(studyFromRow);
  }

  async studyIfAny(slug: string): Promise<Study | undefined> {
    const row = await this.db.selectFrom('studies').selectAll().where('slug', '=', slug).executeTakeFirst();
    return row && studyFromRow(row);
  }

  async study(slug: string): Promise<Study> {
    const study = await this.studyIfAny(slug);
    if (!study) throw new Refused('not-found', `There is no study named "${slug}".`);
    return study;
  }

  async studyOf({ studyId }: Run): Promise<Study> {
    return studyFromRow(
      await this.db.selectFrom('studies').selectAll().where('id', '=', studyId).executeTakeFirstOrThrow(),
    );
  }

  /** All of a study's stimuli in order, or only those of some trials, in a sparse array. */
  async stimuli(studyId: number, trials?: PlannedTrial[]): Promise<Stimulus[]> {
    if (trials?.length === 0) return [];
    let query = this.db.selectFrom('stimuli').select(['position', 'stimulus']).where('studyId', '=', studyId);
    if (trials) query = query.where('position', 'in', [...new Set(trials.map(({ stimulus }) => stimulus))]);
    const stimuli: Stimulus[] = [];
    for (const { position, stimulus } of await query.orderBy('position').execute())
      stimuli[position] = JSON.parse(stimulus);
    return stimuli;
  }

  async consents(studyId: number): Promise<Record<string, string>> {
    const rows = await this.db
      .selectFrom('consents')
      .selectAll()
      .where('studyId', '=', studyId)
      .orderBy('version')
      .execute();
    return Object.fromEntries(rows.map(({ version, text }) => [version, JSON.parse(text)]));
  }

  async turnAways(studyId: number): Promise<Record<string, number>> {
    const rows = await this.db.selectFrom('turnAways').selectAll().where('studyId', '=', studyId).execute();
    return Object.fromEntries(rows.map(({ outcome, count }) => [outcome, count]));
  }

  /** It takes as long with any number of trials, or of runs that are over. */
  async tallies(studyId: number): Promise<RunTally[]> {
    const live = this.db
      .selectFrom('runs')
      .select(({ fn }) => ['kind', 'condition', fn.sum<number>('savedTrials').as('trials')])
      .where('studyId', '=', studyId)
      .where(IS_ACTIVE)
      // The other way round, SQLite would prefer the index of all runs, which is in order of kind.
      .groupBy(['condition', 'kind']);
    const kept = this.db.selectFrom('tallies').selectAll().where('studyId', '=', studyId);
    const [tallies, active] = [
      await kept.orderBy('kind').orderBy('status').orderBy('condition').execute(),
      await live.execute(),
    ];
    return tallies.map((tally) => {
      const alike = active.find(({ kind, condition }) => kind === tally.kind && condition === tally.condition);
      return tally.status === 'active' ? { ...tally, trials: alike?.trials ?? 0 } : tally;
    });
  }

  /** Newest first. */
  async runPage(studyId: number, filter: RunFilter): Promise<{ total: number; runs: Run[] }> {
    const { kind, status, search, offset, limit } = filter;
    const pattern = `%${search.toLowerCase().replace(/[!%_]/g, '!$&')}%`;
    let matching = this.db.selectFrom('runs').where('studyId', '=', studyId).where('kind', '=', kind);
    if (status) matching = matching.where('status', '=', status);
    if (search) {
      const ids = sql`lower("publicId" || ' ' || coalesce("recruiterId", ''))`;
      matching = matching.where(sql<SqlBool>`${ids} like ${pattern} escape '!'`);
    }
    const { total } = await matching.select(({ fn }) => fn.countAll<number>().as('total')).executeTakeFirstOrThrow();
    const rows = await matching.selectAll().orderBy('id', 'desc').limit(limit).offset(offset).execute();
    return { total, runs: rows.map(runFromRow) };
  }

  async runs(studyId: number, kind: RunKind): Promise<Run[]> {
    const query = this.db.selectFrom('runs').selectAll().where('studyId', '=', studyId).where('kind', '=', kind);
    return (await query.orderBy('id').execute()).map(runFromRow);
  }

  async run(study: Study, publicId: string): Promise<Run> {
    const query = this.db
      .selectFrom('runs')
      .selectAll()
      .where('studyId', '=', study.id)
      .where('publicId', '=', publicId);
    const row = await query.executeTakeFirst();
    if (!row) throw new Refused('not-found', `The study "${study.slug}" has no run ${publicId}.`);
    return runFromRow(row);
  }

  /** Every run, in any study, that has this run ID or recruiter's ID. */
  async runsOfPerson(id: string): Promise<Run[]> {
    const query = this.db.selectFrom('runs').selectAll();
    return (await query.where((eb) => eb('publicId', '=', id).or('recruiterId', '=', id)).execute()).map(runFromRow);
  }

  async runOfToken(tokenHash: string): Promise<Run | undefined> {
    const query = this.db.selectFrom('tokens').innerJoin('runs', 'runs.id', 'tokens.runId').selectAll('runs');
    const row = await query.where('hash', '=', tokenHash).executeTakeFirst();
    return row && runFromRow(row);
  }

  async exists({ rowId }: Run): Promise<boolean> {
    return (await this.db.selectFrom('runs').select('id').where('id', '=', rowId).executeTakeFirst()) !== undefined;
  }
}
