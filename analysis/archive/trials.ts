import type { RunContents, RunRecord, StudyData } from '../study-data.ts';
import { cells, csvOf, type Table, type Variable, variablesOf } from './columns.ts';
import { ExternalTrials } from './external-trials.ts';
import { type Disclosure, disclosed } from './privacy.ts';
import { TaskTables } from './task-trials.ts';
import { RECRUITER_ID, RUN_COLUMNS } from './trial-columns.ts';

/** Gives the part of each trial's row that follows its run's columns. */
export interface TrialWriter {
  variables: Variable[];
  /** `excludedBy` has the rules that leave the whole run out. */
  rowsOf(run: RunRecord, contents: RunContents): Promise<{ lines: string[]; excludedBy: string[] }>;
}

export async function trialWriterOf(data: StudyData): Promise<TaskTables | ExternalTrials> {
  return data.experiment ? new TaskTables(data, data.experiment) : ExternalTrials.of(data);
}

export function trialsTable(
  data: StudyData,
  writer: TrialWriter,
  { identifiers }: Disclosure,
  onRun?: (run: RunRecord, contents: RunContents, excludedBy: string[]) => void,
): Table {
  const columns = identifiers ? [...RUN_COLUMNS, RECRUITER_ID] : RUN_COLUMNS;
  async function* batches(): AsyncGenerator<string[]> {
    for (const run of data.runs) {
      const contents = await data.contentsOf(run);
      const { lines, excludedBy } = await writer.rowsOf(run, contents);
      onRun?.(run, contents, excludedBy);
      const start = cells(columns, run);
      yield lines.map((line) => `${start},${line}`);
    }
  }
  return { variables: variablesOf(columns, writer.variables), batches: batches() };
}

/** One row a trial, a run at a time. It is the same table as an export's. */
export async function* trialsCsv(study: StudyData, disclosure: Disclosure = {}): AsyncGenerator<string> {
  const data = disclosed(study, disclosure);
  yield* csvOf(trialsTable(data, await trialWriterOf(data), disclosure));
}
