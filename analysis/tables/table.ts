// Reads delimited text as people save it: any common delimiter, titles above the header, blank rows, any letter case.
import { greatest, mode } from 'd3-array';
import Papa from 'papaparse';
import { unescapeFormula } from '../csv.ts';
import { looksNumeric } from './cells.ts';
import type { Column } from './column.ts';
import { sumRowTest } from './totals.ts';

export interface Table {
  /** From the header. A table that starts with two numbers or more has none, and its columns are named 1, 2, 3 and so on. */
  names: string[];
  /** The column with this name, in any letter case and with any spaces, hyphens or underscores. */
  find(name: string): string | undefined;
  /** Reads these columns in one pass. It throws if one is missing, and lists those that exist. */
  read(names: string[]): Column[];
}

interface Layout {
  delimiter: string;
  names: string[];
  /** How many rows come before the data. */
  skip: number;
}

// Of equally good readings the first is taken, since commas may be decimal marks.
const DELIMITERS = ['\t', ';', '|', ','];
const PREVIEW_ROWS = 200;
const MAX_NAMES_LISTED = 60;
const NOT_UTF8 = 'The table is not UTF-8 text. Save it as “CSV UTF-8”.';

const simplified = (name: string): string =>
  name
    .normalize()
    .toLowerCase()
    .replace(/[\s_-]+/g, '');

const filled = (row: string[]): number => row.filter(isFilled).length;

const isFilled = (cell: string): boolean => cell.trim() !== '';

function layoutFor(text: string, delimiter: string, expected: Set<string>): Layout & { merit: number } {
  const preview = Papa.parse<string[]>(text, { delimiter, newline: '\n', preview: PREVIEW_ROWS, fastMode: false });
  const rows = preview.data.map((row) => row.map((cell) => unescapeFormula(cell).trim()));
  const used = rows.filter((row) => filled(row) > 0);
  const matches = (row: string[]): number => new Set(row.map(simplified).filter((name) => expected.has(name))).size;
  const usualFill =
    Math.max(...used.map(filled)) > 1
      ? mode(
          used.filter((row) => filled(row) > 1),
          filled,
        )
      : 1;

  // The header has the most names that were asked for. Failing that, it is the first row as full as the data.
  const named = greatest(used, (a, b) => matches(a) - matches(b) || filled(a) - filled(b)) as string[];
  const full = used.find((row) => filled(row) >= usualFill || (row[0] === '' && filled(row) === usualFill - 1));
  const header = matches(named) > 0 ? named : (full as string[]);
  const alike = used.filter(({ length }) => length > 1 && length === header.length).length;
  const numbers = header.filter(looksNumeric).length;
  const headed = matches(header) > 0 || numbers < Math.min(2, filled(header));
  return {
    delimiter,
    names: headed ? header : header.map((_, i) => String(i + 1)),
    skip: rows.indexOf(header) + Number(headed),
    merit: matches(header) * (PREVIEW_ROWS + 1) + alike,
  };
}

function indicesOf(names: string[], name: string): number[] {
  const where = (isMatch: (other: string) => boolean): number[] =>
    names.flatMap((other, i) => (isMatch(other) ? i : []));
  const exact = where((other) => other === name);
  return exact.length > 0 ? exact : where((other) => simplified(other) === simplified(name));
}

function requireColumn(names: string[], name: string): number {
  const indices = indicesOf(names, name);
  if (indices.length > 1)
    throw new Error(`The table has ${indices.length} columns named “${name}”. Rename all but one.`);
  if (indices.length === 1) return indices[0];
  if (names.some((other) => other.includes('\uFFFD'))) throw new Error(NOT_UTF8);
  const listed = names.filter(Boolean).map((other) => other.slice(0, 60));
  const more = listed.length > MAX_NAMES_LISTED ? ` and ${listed.length - MAX_NAMES_LISTED} more` : '';
  throw new Error(`The table has no column “${name}”. It has: ${listed.slice(0, MAX_NAMES_LISTED).join(', ')}${more}.`);
}

function readColumns(text: string, { delimiter, names, skip }: Layout, wanted: string[]): Column[] {
  const indices = wanted.map((name) => requireColumn(names, name));
  let capacity = 1;
  for (let at = text.indexOf('\n'); at >= 0; at = text.indexOf('\n', at + 1)) capacity++;
  const seen = indices.map(() => new Map<string, number>());
  const texts = indices.map((): string[] => []);
  const codes = indices.map(() => new Uint32Array(capacity));
  const rowNumbers = new Uint32Array(capacity);
  let [rowNumber, rows] = [0, 0];

  // As in files that were joined end to end.
  const isRepeatedHeader = (cells: string[]): boolean =>
    names.every((name, i) => cells[i]?.trim() === name) && !names.every(looksNumeric);

  function add(cells: string[]): void {
    const last = cells.findLastIndex(isFilled);
    if (last >= names.length) {
      throw new Error(
        `Row ${rowNumber} has ${last + 1} cells, but the header has ${names.length}. A cell that holds the delimiter needs quotation marks.`,
      );
    }
    for (let i = 0; i < indices.length; i++) {
      const cell = cells[indices[i]]?.trim() ?? '';
      let code = seen[i].get(cell);
      if (code === undefined) {
        // Names that differ only in letters which could not be read would pass for one.
        if (cell.includes('\uFFFD')) throw new Error(`Row ${rowNumber}: ${NOT_UTF8}`);
        code = texts[i].push(unescapeFormula(cell)) - 1;
        seen[i].set(cell, code);
      }
      codes[i][rows] = code;
    }
    rowNumbers[rows++] = rowNumber;
  }

  const isSumRow = sumRowTest(indices.length, (row, i) => texts[i][codes[i][row]]);

  Papa.parse<string[]>(text, {
    delimiter,
    newline: '\n',
    fastMode: false,
    step({ data: cells, errors }) {
      if (++rowNumber <= skip) return;
      if (errors.length > 0)
        throw new Error(`Row ${rowNumber} has a quotation mark that is not closed or is out of place.`);
      if (!cells.some(isFilled) || isRepeatedHeader(cells)) return;
      if (!isSumRow(cells[0], () => indices.map((index) => cells[index]?.trim() ?? ''), rows)) add(cells);
    },
  });
  return indices.map((index, i) => ({
    name: names[index],
    texts: texts[i],
    codes: codes[i].subarray(0, rows),
    rowNumbers: rowNumbers.subarray(0, rows),
    delimiter,
  }));
}

/** `expected` holds names that the header may have. They help to tell it from the titles above it. */
export function openTable(content: string, expected: string[] = []): Table {
  if (content.includes('\0')) throw new Error(NOT_UTF8);
  const text = content.replace(/\r\n?/g, '\n');
  if (!/[^\s,;|"]/.test(text.split('\n', PREVIEW_ROWS).join(''))) throw new Error('The table is empty.');
  const wanted = new Set(expected.map(simplified));
  const layouts = DELIMITERS.map((delimiter) => layoutFor(text, delimiter, wanted));
  const layout = greatest(layouts, ({ merit }) => merit) as Layout;
  return {
    names: layout.names,
    find: (name) => layout.names[indicesOf(layout.names, name)[0]],
    read: (names) => readColumns(text, layout, names),
  };
}
