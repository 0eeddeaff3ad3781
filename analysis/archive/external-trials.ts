// The trials of a researcher's own jsPsych experiment: a column for each key that any row has.
import type { ExternalTrial } from '../../experiments/messages.ts';
import type { CsvValue } from '../csv.ts';
import type { RunContents, RunRecord, SavedTrial, StudyData } from '../study-data.ts';
import { cell, namesBeside, type Variable, variablesOf } from './columns.ts';
import { RECEIVED, RECRUITER_ID, RUN_COLUMNS, TRIAL } from './trial-columns.ts';
import type { TrialWriter } from './trials.ts';

/** One row with endless keys must not widen all the others. */
const MAX_KEYS = 1000;

const TYPES: Variable = [
  'value_types',
  'A letter for each column of the experiment’s own, which tells "1" from 1: text, number, boolean, json, z for null, x for absent.',
];
const MORE: Variable = ['more_data', `Keys beyond the first ${MAX_KEYS}, or unfit for a header, as JSON.`];
const OWN = variablesOf(RUN_COLUMNS, [RECRUITER_ID, TRIAL, RECEIVED, TYPES, MORE]);

/** What UTF-8 or a reader of CSV would lose: half a surrogate pair, and control characters other than white space. */
const UNWRITABLE = /\p{Cs}|[^\P{Cc}\t\n\r]/u;

const FIT_FOR_HEADER = /^[^\p{Cs}\p{Cc}]{0,200}$/u;

function typed(value: unknown): [letter: string, cell: CsvValue] {
  if (value === undefined) return ['x', null];
  if (value === null) return ['z', null];
  if (typeof value === 'number') return ['n', value];
  if (typeof value === 'boolean') return ['b', String(value)];
  return typeof value === 'string' && !UNWRITABLE.test(value) ? ['t', value] : ['j', JSON.stringify(value)];
}

/** The column that holds each key. */
export function columnsOfKeys(keys: string[]): string[] {
  const nameFor = namesBeside(OWN);
  return keys.map((key) => nameFor(key, 'data_'));
}

const rowsOf = ({ trials }: RunContents): (SavedTrial & ExternalTrial)[] => trials.filter((trial) => 'data' in trial);

export class ExternalTrials implements TrialWriter {
  readonly variables: Variable[];

  private constructor(
    /** In the order of their first appearance. */
    readonly keys: string[],
    private readonly overflows: boolean,
  ) {
    const own = columnsOfKeys(keys).map((name): Variable => [name, 'Saved by the experiment. Nested values are JSON.']);
    this.variables = [TRIAL, ...own, ...(overflows ? [MORE] : []), RECEIVED, TYPES];
  }

  static async of({ runs, contentsOf }: StudyData): Promise<ExternalTrials> {
    const keys = new Set<string>();
    let overflows = false;
    for (const run of runs) {
      for (const key of rowsOf(await contentsOf(run)).flatMap(({ data }) => Object.keys(data))) {
        if (keys.has(key)) continue;
        if (keys.size < MAX_KEYS && FIT_FOR_HEADER.test(key)) keys.add(key);
        else overflows = true;
      }
    }
    return new ExternalTrials([...keys], overflows);
  }

  async rowsOf(run: RunRecord, contents: RunContents): Promise<{ lines: string[]; excludedBy: string[] }> {
    const known = new Set(this.keys);
    const lines = rowsOf(contents).map(({ index, receivedAt, data }) => {
      const values = this.keys.map((key) => typed(Object.hasOwn(data, key) ? data[key] : undefined));
      const row: CsvValue[] = [index, ...values.map(([, value]) => value)];
      if (this.overflows) {
        const more = Object.entries(data).filter(([key]) => !known.has(key));
        row.push(more.length > 0 ? JSON.stringify(Object.fromEntries(more)) : null);
      }
      return [...row, receivedAt - run.startedAt, values.map(([letter]) => letter).join('')].map(cell).join();
    });
    return { lines, excludedBy: [] };
  }
}
