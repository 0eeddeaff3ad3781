// Writes CSV that a spreadsheet cannot take for formulas.
import Papa from 'papaparse';

export type CsvValue = string | number | boolean | null | undefined;

// Text that is already apostrophes and a formula gets one more, so that removing one always restores it.
const NEEDS_ESCAPE = /^'*[=+\-@\t\r\n]/;

/** Puts an apostrophe before text that starts like a formula. */
export const escapeFormula = (text: string): string => (NEEDS_ESCAPE.test(text) ? `'${text}` : text);

/** Undoes `escapeFormula`. */
export const unescapeFormula = (text: string): string =>
  text.startsWith("'") && NEEDS_ESCAPE.test(text) ? text.slice(1) : text;

/** Rows as CSV, each ending in a newline, so that batches can be streamed. Null is empty, and numbers are untouched. */
export function csvRows(rows: CsvValue[][]): string {
  if (rows.length === 0) return '';
  const safe = rows.map((row) => row.map((value) => (typeof value === 'string' ? escapeFormula(value) : value)));
  return `${Papa.unparse(safe, { newline: '\n' })}\n`;
}
