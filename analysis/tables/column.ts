import { type DecimalMark, isMissing, looksNumeric, parseNumber } from './cells.ts';

/** A column holds each distinct text once, so a million rows take a few megabytes and are parsed only once each. */
export interface Column {
  name: string;
  texts: string[];
  /** Row r holds `texts[codes[r]]`. */
  codes: Uint32Array;
  /** Each row's number in the file, from 1. */
  rowNumbers: Uint32Array;
  delimiter: string;
}

/** An error about one of a column's texts, which names the first row that holds it. */
export function cellError({ name, texts, codes, rowNumbers }: Column, code: number, problem: string): Error {
  const text = texts[code].length > 40 ? `${texts[code].slice(0, 40)}…` : texts[code];
  return new Error(`Row ${rowNumbers[codes.indexOf(code)]}, column ${name}: “${text}” ${problem}`);
}

/** The number for each of the column's `texts`, and NaN for a missing one. The whole column decides the decimal mark. */
export function numbersOf(column: Column): Float64Array {
  const { texts, delimiter } = column;
  const read = (mark: DecimalMark): { values: Float64Array; unread: number } => {
    const values = new Float64Array(texts.map((text) => parseNumber(text, mark)));
    return { values, unread: texts.findIndex((text, code) => Number.isNaN(values[code]) && !isMissing(text)) };
  };
  const point = read('.');
  const firstComma = texts.findIndex((text) => text.includes(','));
  if (point.unread < 0 && firstComma < 0) return point.values;

  const comma = read(',');
  if (point.unread < 0 && comma.unread < 0) {
    // Semicolons are the delimiter where the comma is the decimal mark.
    if (delimiter === ';') return comma.values;
    throw cellError(
      column,
      firstComma,
      'may have a decimal comma or a thousands separator. Save it with a decimal point.',
    );
  }
  if (point.unread < 0) return point.values;
  if (comma.unread < 0) return comma.values;
  const word = texts.findIndex((text) => !isMissing(text) && !looksNumeric(text));
  if (word >= 0) throw cellError(column, word, 'is not a finite number.');
  throw cellError(column, Math.max(point.unread, comma.unread), 'has another decimal mark than the rows above it.');
}
