// Puts each run together again from the runs, trials, unanswered and events tables, which list runs in one order.
import type { RunContents, RunRecord } from '../study-data.ts';
import { runChecksum } from './checksum.ts';
import { BadExport, type StudyFile } from './layout.ts';
import { answerOf, dataReader, eventOf, planReader, runOf } from './read-rows.ts';
import type { TableReader } from './read-table.ts';
import type { Row } from './row.ts';

export interface RunTables {
  runs: TableReader;
  trials: TableReader;
  events: TableReader;
  /** An external experiment has no plans. */
  unanswered?: TableReader;
}

export interface RunLimits {
  trialsInRun: number;
  eventsInRun: number;
}

interface Listed {
  run: RunRecord;
  row: Row;
}

async function listRuns(table: TableReader, study: StudyFile): Promise<Listed[]> {
  const listed: Listed[] = [];
  const seen = new Set<string>();
  await table.take(
    () => true,
    (row) => {
      const run = runOf(row, study);
      for (const [column, value] of Object.entries({ run: run.id, place: run.place, recruiter_id: run.recruiterId })) {
        if (value !== null && seen.has(`${column} ${value}`)) row.failAt(column, 'an earlier run has the same');
        seen.add(`${column} ${value}`);
      }
      listed.push({ run, row });
    },
  );
  return listed;
}

export async function* readRuns(
  tables: RunTables,
  study: StudyFile,
  stimuli: number,
  limits: RunLimits,
): AsyncGenerator<RunContents & { run: RunRecord }> {
  const readPlan = planReader(stimuli);
  const readData = study.dataKeys && dataReader(study.dataKeys);
  const listed = await listRuns(tables.runs, study);
  const toCome = new Set(listed.map(({ run }) => run.id));
  const kinds = [study.kind];
  const stray = (row: Row): never => row.failAt('run', `${tables.runs.path} has no such run at this point`);

  for (const { run, row: runRow } of listed) {
    const { plan, trials, events }: RunContents = { plan: [], trials: [], events: [] };
    const lines: number[] = [];
    const ofRun = (row: Row): boolean => {
      row.oneOf('kind', kinds);
      const id = row.word('run');
      if (id !== run.id && !toCome.has(id)) stray(row);
      return id === run.id;
    };
    const most = Math.min(limits.trialsInRun, readData ? Infinity : (run.plannedTrials ?? 0));
    const taken = new Set<number>();
    const indexOf = (row: Row): number => {
      const index = row.integer('trial');
      if (index < 0 || index >= most) row.failAt('trial', `it must be from 0 to ${most - 1}`);
      if (taken.has(index)) row.failAt('trial', 'the run has that trial already');
      taken.add(index);
      return index;
    };

    await tables.trials.take(ofRun, (row) => {
      const [index, receivedAt] = [indexOf(row), run.startedAt + row.integer('received_ms')];
      if (!readData) plan[index] = readPlan(row);
      trials.push(
        readData ? { index, receivedAt, data: readData(row) } : { index, receivedAt, ...answerOf(row, plan[index]) },
      );
      lines.push(row.line);
    });
    await tables.unanswered?.take(ofRun, (row) => {
      plan[indexOf(row)] = readPlan(row);
    });
    await tables.events.take(ofRun, (row) => {
      if (events.push(eventOf(row, run)) > limits.eventsInRun)
        row.fail(`a run has at most ${limits.eventsInRun} events.`);
    });
    toCome.delete(run.id);

    if (trials.length !== run.savedTrials)
      runRow.failAt('trials', `${tables.trials.path} has ${trials.length} of them`);
    if (!readData && run.status !== 'withdrawn' && taken.size !== run.plannedTrials) {
      runRow.failAt('planned_trials', `the tables have ${taken.size} of them`);
    }
    if (runChecksum(run, { plan, trials }) !== runRow.word('checksum')) {
      const where = lines.length > 0 ? `${tables.trials.path}, lines ${lines[0]} to ${lines.at(-1)}, or ` : '';
      throw new BadExport(
        `${where}${tables.runs.path}, line ${runRow.line}: run ${run.id} has been changed since it was exported. Import an unedited copy.`,
      );
    }
    yield { run, plan, trials, events };
  }

  for (const table of [tables.trials, tables.unanswered, tables.events]) {
    await table?.take(() => true, stray);
  }
}
