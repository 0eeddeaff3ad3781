import { type RawBuilder, sql } from 'kysely';
import type { AnswerRow, RunContents, SavedTrial } from '../../analysis/study-data.ts';
import type { PlannedTrial } from '../../experiments/definition.ts';
import type { RunEvent } from '../../experiments/messages.ts';
import type { Engine } from './engine.ts';
import { type PlannedTrials, unpackPlan } from './plan-format.ts';
import type { Run, TrialRow } from './rows.ts';
import type { Database } from './tables.ts';

type Columns<Name extends keyof TrialRow> = { [Column in Name]: NonNullable<TrialRow[Column]>[] };

const FITTED = ['index', 'choice', 'rtMs', 'droppedFrames', 'focusLost', 'seenBefore'] as const;
const SHOWN = ['intendedFrames', 'shownFrames', 'shownMs', 'refreshHz', 'pixelsPerDegree', 'calibration'] as const;
const ALL = [...FITTED, ...SHOWN, 'receivedAt', 'input', 'fullscreenChanged', 'zoomChanged', 'data'] as const;

/** The positions of the indices, in their order. SQL promises none within an aggregate. */
const inOrder = (indices: number[]): number[] => [...indices.keys()].sort((a, b) => indices[a] - indices[b]);

/** The first index that has no trial. */
export async function nextTrial(db: Database, { rowId, savedTrials }: Run): Promise<number> {
  const indices = db
    .selectFrom('trials')
    .select('index')
    .where('runId', '=', rowId)
    .where('savedBefore', '<', savedTrials);
  const last = await indices.orderBy('index', 'desc').limit(1).executeTakeFirst();
  if ((last?.index ?? -1) < savedTrials) return savedTrials;
  return (await indices.orderBy('index').execute()).findIndex(({ index }, position) => index !== position);
}

/**
 * What is stored of a run, as it was when the run itself was read. So a long job sees one moment without holding a
 * transaction open.
 */
export class Contents {
  constructor(private readonly engine: Engine) {}

  /** Each column comes as one JSON array, which is nearly twice as quick as the driver's rows. */
  async #columns<Name extends keyof TrialRow>(run: Run, names: readonly Name[]): Promise<Columns<Name>> {
    const asJson = (name: Name): RawBuilder<string | null> =>
      this.engine.name === 'sqlite' ? sql`json_group_array(${sql.ref(name)})` : sql`json_agg(${sql.ref(name)})::text`;
    const texts: Record<string, string | null> = await this.engine.db
      .selectFrom('trials')
      .select(names.map((name) => asJson(name).as<string>(name)))
      .where('runId', '=', run.rowId)
      .where('savedBefore', '<', run.savedTrials)
      .executeTakeFirstOrThrow();
    return Object.fromEntries(names.map((name) => [name, JSON.parse(texts[name] ?? '[]')])) as Columns<Name>;
  }

  nextTrial(run: Run): Promise<number> {
    return nextTrial(this.engine.db, run);
  }

  async plan({ rowId }: Run): Promise<PlannedTrial[]> {
    const stored = await this.engine.db.selectFrom('plans').selectAll().where('runId', '=', rowId).executeTakeFirst();
    return stored ? unpackPlan(stored) : [];
  }

  async answers(run: Run): Promise<AnswerRow[]> {
    const query = this.engine.db.selectFrom('plans').select('trials').where('runId', '=', run.rowId);
    const plan = await query.executeTakeFirst();
    if (!plan) return [];
    const { stimuli, formOf, forms }: PlannedTrials = JSON.parse(plan.trials);
    const { index, choice, rtMs, droppedFrames, focusLost, seenBefore } = await this.#columns(run, FITTED);
    return inOrder(index).map((i) => {
      const { role, choices, correct } = forms[formOf[index[i]]];
      return {
        stimulus: stimuli[index[i]],
        role,
        correct,
        answer: choices[choice[i]],
        rtMs: rtMs[i],
        droppedFrames: droppedFrames[i],
        focusLost: focusLost[i] === 1,
        seenBefore: seenBefore[i] === 1,
      };
    });
  }

  async trials(run: Run): Promise<SavedTrial[]> {
    const stored = await this.#columns(run, ALL);
    return inOrder(stored.index).map((i) => {
      const [index, receivedAt] = [stored.index[i], stored.receivedAt[i]];
      if (stored.data[i] !== null) return { index, receivedAt, data: JSON.parse(stored.data[i]) };
      return {
        index,
        receivedAt,
        choice: stored.choice[i],
        rtMs: stored.rtMs[i],
        input: stored.input[i],
        intendedFrames: stored.intendedFrames[i],
        shownFrames: stored.shownFrames[i],
        shownMs: stored.shownMs[i],
        droppedFrames: stored.droppedFrames[i],
        refreshHz: stored.refreshHz[i],
        pixelsPerDegree: stored.pixelsPerDegree[i],
        calibration: stored.calibration[i],
        focusLost: stored.focusLost[i] === 1,
        fullscreenChanged: stored.fullscreenChanged[i] === 1,
        zoomChanged: stored.zoomChanged[i] === 1,
        seenBefore: stored.seenBefore[i] === 1,
      };
    });
  }

  async events({ rowId, savedEvents }: Run): Promise<RunEvent[]> {
    if (savedEvents === 0) return [];
    const rows = await this.engine.db
      .selectFrom('events')
      .select(['type', 'at', 'trial', 'detail'])
      .where('runId', '=', rowId)
      .where('savedBefore', '<', savedEvents)
      .orderBy('at')
      .orderBy('savedBefore')
      .execute();
    return rows.map((row) => ({ ...row, detail: JSON.parse(row.detail) }));
  }

  async all(run: Run): Promise<RunContents> {
    return { plan: await this.plan(run), trials: await this.trials(run), events: await this.events(run) };
  }
}
