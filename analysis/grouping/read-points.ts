// Reads dots or an outline from the text of a CSV or JSON file.
import { zip } from 'd3-array';
import type { Point } from '../../model/index.ts';
import { looksNumeric, parseNumber } from '../tables/cells.ts';
import { type Column, cellError, numbersOf } from '../tables/column.ts';
import { openTable, type Table } from '../tables/table.ts';
import { list } from '../wording.ts';

const isRecord = (value: unknown): value is Record<string, unknown> =>
  typeof value === 'object' && value !== null && !Array.isArray(value);

function parseJson(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch (cause) {
    throw new Error(`The JSON is not valid: ${(cause as Error).message.replace(/\s+/g, ' ')}.`, { cause });
  }
}

/** The list of points in a JSON value. */
function entriesOf(value: unknown): unknown[] {
  if (Array.isArray(value)) return value;
  const { points, outline, x, y } = value as Record<string, unknown>;
  if (points && outline) throw new Error('The JSON has both “points” and “outline”. Keep one.');
  const entries = points ?? outline;
  if (Array.isArray(entries)) return entries;
  if (Array.isArray(x) && Array.isArray(y)) {
    if (x.length !== y.length) throw new Error(`The JSON has ${x.length} values of x but ${y.length} of y.`);
    return zip(x, y);
  }
  throw new Error('The JSON must be a list of points, or have one under “points” or “outline”.');
}

function jsonPoints(text: string): Point[] {
  return entriesOf(parseJson(text)).map((entry, index) => {
    const pair = isRecord(entry) ? [entry.x ?? entry.X, entry.y ?? entry.Y] : entry;
    const numbers = [pair].flat().map((value) => (typeof value === 'string' ? parseNumber(value, '.') : value));
    if (numbers.length === 2 && numbers.every(Number.isFinite)) return numbers as Point;
    const shown = JSON.stringify(entry).slice(0, 60);
    throw new Error(`Point ${index} must be two numbers, as [x, y] or {"x": x, "y": y}, not ${shown}.`);
  });
}

/** As R, pandas and spreadsheets number their rows. */
const countsRows = ({ texts, codes }: Column): boolean =>
  ['0', '1'].includes(texts[0]) && codes.every((code, row) => texts[code] === String(Number(texts[0]) + row));

/** Those named x and y, or else the only two that hold numbers other than the rows' own. */
function coordinateColumns(table: Table): Column[] {
  if (table.find('x') && table.find('y')) return table.read(['x', 'y']);
  const columns = table.read(table.names.filter(Boolean));
  const numeric = columns.filter(({ texts }) => columns.length === 2 || texts.some(looksNumeric));
  if (numeric.length === 3 && countsRows(numeric[0])) numeric.shift();
  if (numeric.length === 2) return numeric;
  if (numeric.length < 2) throw new Error('The table needs two columns of numbers, x and y.');
  const names = list(numeric.slice(0, 8).map(({ name }) => name.slice(0, 40)));
  throw new Error(`The table has ${numeric.length} columns of numbers (${names}). Name two of them x and y.`);
}

function valuesOf(column: Column): number[] {
  const numbers = numbersOf(column);
  const missing = numbers.findIndex(Number.isNaN);
  if (missing >= 0) throw cellError(column, missing, 'is not a number, and every point needs two.');
  return Array.from(column.codes, (code) => numbers[code]);
}

function tablePoints(text: string, names?: string[]): Point[] {
  // NumPy and MATLAB part their columns with spaces, and NumPy starts a header with #.
  const bare = text.replace(/^#\s*/, '');
  const spaced = /[,;|\t]/.test(bare) ? bare : bare.replace(/(?<=\S) +/g, '\t');
  const table = openTable(spaced, names?.filter((name) => !looksNumeric(name)) ?? ['x', 'y']);
  const isNumbered = table.names.every((name, index) => name === String(index + 1));
  if (!isNumbered && !names && !table.find('x') && table.names.some(looksNumeric)) {
    throw new Error(
      'The first row mixes numbers and text, so it may be a header or a point. Add a header with x and y.',
    );
  }
  const [xs, ys] = (names ? table.read(names) : coordinateColumns(table)).map(valuesOf);
  return zip(xs, ys) as Point[];
}

/** `columns` names a table's x and y, by header or, if it has none, by number. An error names the cause. */
export function readPoints(text: string, columns?: string[]): Point[] {
  const points = /^\s*[[{]/.test(text) ? jsonPoints(text) : tablePoints(text, columns);
  if (points.length === 0) throw new Error('There are no points.');
  return points;
}
