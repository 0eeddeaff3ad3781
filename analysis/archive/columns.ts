// A table is a list of columns, each of which gives its header, its entry in the codebook and its cells.
import { type CsvValue, csvRows } from '../csv.ts';

export type Variable = [name: string, description: string];
export type Column<Subject> = [...Variable, value: (subject: Subject) => CsvValue];

export interface Table {
  variables: Variable[];
  /** Lines of CSV, a batch at a time. */
  batches: Iterable<string[]> | AsyncIterable<string[]>;
}

export const ROW_ID: Variable = ['row_id', 'The row’s number in its table, from 1. Sort by it to restore the order.'];

const PLAIN_TEXT = /^(\w[\w.]*)?$/;

/** Flags are 1 and 0, which no spreadsheet translates. */
export function cell(value: CsvValue): string {
  if (typeof value === 'string') return PLAIN_TEXT.test(value) ? value : csvRows([[value]]).slice(0, -1);
  if (typeof value === 'boolean') return value ? '1' : '0';
  return value == null ? '' : `${value}`;
}

export function cells<Subject>(columns: Column<Subject>[], subject: Subject): string {
  let line = cell(columns[0][2](subject));
  for (let i = 1; i < columns.length; i++) line += `,${cell(columns[i][2](subject))}`;
  return line;
}

export const variablesOf = (...groups: (Variable | Column<never>)[][]): Variable[] =>
  groups.flat().map(([name, description]) => [name, description]);

/** A table with a row for each subject. */
export const tableOf = <Subject>(columns: Column<Subject>[], subjects: Subject[]): Table => ({
  variables: variablesOf(columns),
  batches: [subjects.map((subject) => cells(columns, subject))],
});

/** Names that differ only in case or in outer spaces count as one. */
export const folded = (name: string): string => name.trim().toLowerCase();

/** Hands out names for columns that a task or a researcher named, with `prefix` before any that is taken. */
export function namesBeside(variables: Variable[]): (name: string, prefix: string) => string {
  const taken = new Set(['', ROW_ID[0], ...variables.map(([name]) => name)]);
  return (wanted, prefix) => {
    let name = wanted;
    while (taken.has(folded(name))) name = prefix + name;
    taken.add(folded(name));
    return name;
  };
}

export async function* csvOf({ variables, batches }: Table, onRows?: (rows: number) => void): AsyncGenerator<string> {
  yield csvRows([[ROW_ID, ...variables].map(([name]) => name)]);
  let rows = 0;
  for await (const lines of batches) {
    let text = '';
    for (const line of lines) text += `${++rows},${line}\n`;
    onRows?.(rows);
    if (text) yield text;
  }
}
