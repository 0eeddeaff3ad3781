import type { z } from 'zod';
import { unescapeFormula } from '../csv.ts';
import { isMissing, parseNumber, parseYesNo } from '../tables/cells.ts';
import { folded } from './columns.ts';
import { BadExport } from './layout.ts';

export interface Header {
  path: string;
  /** Each column's position, by its folded name. */
  positions: Map<string, number>;
  delimiter: string;
}

const PLAIN_NUMBER = /^-?\d+(\.\d+)?$/;
const QUOTED_LENGTH = 40;

/** One line of an export's table. A cell that cannot be read is an error that names the file, line and column. */
export class Row {
  constructor(
    private readonly header: Header,
    private readonly cells: string[],
    readonly line: number,
  ) {}

  fail(cause: string): never {
    throw new BadExport(`${this.header.path}, line ${this.line}: ${cause}`);
  }

  failAt(column: string, expected: string): never {
    return this.fail(`${column} is ${JSON.stringify(this.#cell(column).slice(0, QUOTED_LENGTH))}, but ${expected}.`);
  }

  has(column: string): boolean {
    return this.header.positions.has(column);
  }

  #cell(column: string): string {
    const position = this.header.positions.get(column);
    if (position !== undefined) return this.cells[position];
    const names = [...this.header.positions.keys()].join(', ');
    throw new BadExport(`${this.header.path} has no column ${column}. It has: ${names}.`);
  }

  /** Exactly as it was before it was exported. */
  text(column: string): string {
    return unescapeFormula(this.#cell(column));
  }

  word(column: string): string {
    return this.text(column).trim();
  }

  /** Null where the cell is empty, or R has written NA. */
  optional<T>(column: string, read: (this: Row, column: string) => T): T | null {
    return isMissing(this.#cell(column).trim()) ? null : read.call(this, column);
  }

  number(column: string): number {
    const text = this.#cell(column);
    if (PLAIN_NUMBER.test(text)) return Number(text);
    // Spreadsheets that write a decimal comma put something else between cells.
    const value = parseNumber(text.trim(), this.header.delimiter !== ',' && text.includes(',') ? ',' : '.');
    return Number.isNaN(value) ? this.failAt(column, 'it must be a number') : value;
  }

  integer(column: string): number {
    const value = this.number(column);
    return Number.isSafeInteger(value) ? value : this.failAt(column, 'it must be a whole number');
  }

  flag(column: string): boolean {
    const text = this.#cell(column);
    const value = text === '0' ? 0 : parseYesNo(text.trim());
    return Number.isNaN(value) ? this.failAt(column, 'it must be 1 or 0') : value === 1;
  }

  oneOf<Word extends string>(column: string, words: readonly Word[]): Word {
    const text = this.text(column);
    const word = words.find((word) => word === text) ?? words.find((word) => folded(word) === folded(text));
    return word ?? this.failAt(column, `it must be ${words.length > 1 ? 'one of ' : ''}${words.join(', ')}`);
  }

  /** The parsed value itself: the schema's copy would lose a key named __proto__. */
  json<T>(column: string, schema: z.ZodType<T>): T {
    const text = this.text(column);
    let value: unknown;
    try {
      value = JSON.parse(text);
    } catch {
      this.failAt(column, 'it must be JSON');
    }
    const { error } = schema.safeParse(value);
    return error ? this.fail(`${column}: ${error.issues[0].message}.`) : (value as T);
  }

  /** Checks values that were read from this row, from columns named as their keys are, in snake case. */
  check<T>(schema: z.ZodType<T>, value: T): T {
    const issue = schema.safeParse(value).error?.issues[0];
    if (!issue) return value;
    const column = String(issue.path[0]).replace(/[A-Z]/g, (letter) => `_${letter.toLowerCase()}`);
    return this.fail(`${column}: ${issue.message}.`);
  }
}
