// Sorts and groups a table's rows. The work is done on each column's distinct values, of which there are usually few.
import { ascending, bisectLeft, range } from 'd3-array';
import { type Column, numbersOf } from './column.ts';

/** Row r has the number `values[codes[r]]`, which is NaN if it is missing. */
export interface Key {
  codes: Uint32Array;
  values: Float64Array;
}

export const valueAt = ({ codes, values }: Key, row: number): number => values[codes[row]];

export const numericKey = (column: Column): Key => ({ codes: column.codes, values: numbersOf(column) });

export function alphabeticalKey({ texts, codes }: Column): Key {
  const values = new Float64Array(texts.length);
  const order = range(texts.length).sort((a, b) => ascending(texts[a], texts[b]));
  for (const [rank, code] of order.entries()) values[code] = rank;
  return { codes, values };
}

export function valuesAt({ codes, values }: Key, rows: Uint32Array): Float64Array {
  const found = new Float64Array(rows.length);
  for (let i = 0; i < rows.length; i++) found[i] = values[codes[rows[i]]];
  return found;
}

/** Numbers below `values.length` that are in the order of the values, and equal where they are. */
function ranksOf(values: Float64Array): Float64Array {
  const sorted = values.toSorted();
  const end = sorted.findLastIndex((value) => !Number.isNaN(value)) + 1;
  const ranks = new Float64Array(values.length);
  for (let i = 0; i < values.length; i++) ranks[i] = bisectLeft(sorted, values[i], 0, end);
  return ranks;
}

export const ranked = ({ codes, values }: Key): Key => ({ codes, values: ranksOf(values) });

interface Groups {
  /** For each of the rows that were grouped. */
  numbers: Uint32Array;
  /** A row of each group. */
  examples: Uint32Array;
}

/** Numbers the distinct combinations of keys in ascending order. The keys' values are ranks, below the table's length. */
export function groupsBy(rows: Uint32Array, keys: Key[]): Groups {
  const bound = Math.max(1, ...keys.map(({ codes }) => codes.length));
  const [first = new Float64Array(rows.length), ...others] = keys.map((key) => valuesAt(key, rows));
  const ranks = others.reduce((major, minor) => ranksOf(major.map((rank, i) => rank * bound + minor[i])), first);

  const numberOf = new Uint32Array(bound);
  for (let i = 0; i < rows.length; i++) numberOf[ranks[i]] = 1;
  let groups = 0;
  for (let rank = 0; rank < bound; rank++) if (numberOf[rank]) numberOf[rank] = groups++;
  const numbers = new Uint32Array(rows.length);
  const examples = new Uint32Array(groups);
  for (let i = 0; i < rows.length; i++) {
    numbers[i] = numberOf[ranks[i]];
    examples[numbers[i]] = rows[i];
  }
  return { numbers, examples };
}
