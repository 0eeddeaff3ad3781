import type { AnswerRow, RunContents, SavedTrial } from '../../analysis/study-data.ts';
import type { PlannedTrial, Stimulus } from '../../experiments/definition.ts';
import type { RunEvent } from '../../experiments/messages.ts';
import type { RunKind, RunStatus } from '../../experiments/protocol.ts';
import { Refused } from '../refusal.ts';
import { type PlannedTrials, unpackPlan } from './plan-format.ts';
import { IMPORTING, type Run, runFromRow, type Study, studyFromRow, trialFromRow } from './rows.ts';
import type { Database } from './tables.ts';

export interface RunTally {
  studyId: number;
  kind: RunKind;
  status: RunStatus;
  condition: string;
  runs: number;
  trials: number;
  /** Changes when a run is added or erased. */
  idSum: number;
}

/** The queries that change nothing, over the live database or a snapshot of it. */
export class Reader {
  constructor(private readonly db: Database) {}

  async studies(): Promise<Study[]> {
    const whole = this.db.selectFrom('studies').selectAll().where('slug', 'not like', `%${IMPORTING}`);
    return (await whole.orderBy('id').execute()).map(studyFromRow);
  }

  async study(slug: string): Promise<Study> {
    const row = await this.db.selectFrom('studies').selectAll().where('slug', '=', slug).executeTakeFirst();
    if (!row) throw new Refused('not-found', `There is no study named "${slug}".`);
    return studyFromRow(row);
  }

  async studyOf({ studyId }: Run): Promise<Study> {
    return studyFromRow(
      await this.db.selectFrom('studies').selectAll().where('id', '=', studyId).executeTakeFirstOrThrow(),
    );
  }

  /** All of a study's stimuli in order, or only those at `positions`, in a sparse array. */
  async stimuli(studyId: number, positions?: number[]): Promise<Stimulus[]> {
    let query = this.db.selectFrom('stimuli').select(['position', 'stimulus']).where('studyId', '=', studyId);
    if (positions) query = query.where('position', 'in', [...new Set(positions)]);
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

  /** Counted from the runs alone, so it is as quick with a million trials as with none. */
  tallies(studyId?: number): Promise<RunTally[]> {
    const runs = this.db.selectFrom('runs');
    return (studyId === undefined ? runs : runs.where('studyId', '=', studyId))
      .select(['studyId', 'kind', 'status', 'condition'])
      .select(({ fn }) => [
        fn.countAll<number>().as('runs'),
        fn.sum<number>('savedTrials').as('trials'),
        fn.sum<number>('id').as('idSum'),
      ])
      .groupBy(['studyId', 'kind', 'status', 'condition'])
      .orderBy('status')
      .orderBy('condition')
      .execute();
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

  /** The first index that has no trial. */
  async nextTrial({ rowId }: Run): Promise<number> {
    const rows = await this.db
      .selectFrom('trials')
      .select('index')
      .where('runId', '=', rowId)
      .orderBy('index')
      .execute();
    const gap = rows.findIndex(({ index }, position) => index !== position);
    return gap < 0 ? rows.length : gap;
  }

  async plan({ rowId }: Run): Promise<PlannedTrial[]> {
    const stored = await this.db.selectFrom('plans').selectAll().where('runId', '=', rowId).executeTakeFirst();
    return stored ? unpackPlan(stored) : [];
  }

  async answers({ rowId }: Run): Promise<AnswerRow[]> {
    const plan = await this.db.selectFrom('plans').select('trials').where('runId', '=', rowId).executeTakeFirst();
    if (!plan) return [];
    const { stimuli, formOf, forms }: PlannedTrials = JSON.parse(plan.trials);
    const rows = await this.db
      .selectFrom('trials')
      .select(['index', 'choice', 'rtMs', 'droppedFrames', 'focusLost', 'seenBefore'])
      .where('runId', '=', rowId)
      .orderBy('index')
      .$narrowType<{ choice: number; rtMs: number; droppedFrames: number }>()
      .execute();
    return rows.map(({ index, choice, rtMs, droppedFrames, focusLost, seenBefore }) => {
      const { role, choices, correct } = forms[formOf[index]];
      return {
        stimulus: stimuli[index],
        role,
        correct,
        answer: choices[choice],
        rtMs,
        droppedFrames,
        focusLost: focusLost === 1,
        seenBefore: seenBefore === 1,
      };
    });
  }

  async trials({ rowId }: Run): Promise<SavedTrial[]> {
    const rows = await this.db.selectFrom('trials').selectAll().where('runId', '=', rowId).orderBy('index').execute();
    return rows.map(trialFromRow);
  }

  async events({ rowId }: Run): Promise<RunEvent[]> {
    const query = this.db.selectFrom('events').select(['type', 'at', 'trial', 'detail']).where('runId', '=', rowId);
    const rows = await query.orderBy('at').orderBy('id').execute();
    return rows.map((row) => ({ ...row, detail: JSON.parse(row.detail) }));
  }

  async contents(run: Run): Promise<RunContents> {
    return { plan: await this.plan(run), trials: await this.trials(run), events: await this.events(run) };
  }
}
