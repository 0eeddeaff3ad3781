// Streams the rows of an export's table, also after a spreadsheet has saved it again.
import { createHash } from 'node:crypto';
import Papa from 'papaparse';
import { unescapeFormula } from '../csv.ts';
import { folded, ROW_ID } from './columns.ts';
import { BadExport } from './layout.ts';
import { type Header, Row } from './row.ts';

/** Several times what the server takes as one trial. */
const LONGEST_ROW = 2 ** 23;
/** The first column's name shows which delimiter and line end the file has. */
const HEADER = /([,;\t|])? *"?\brow_id\b"? *([,;\t|])?[^\r\n]*(\r(?!\n))?/i;

export class TableReader {
  /** Of the bytes read so far. */
  readonly hash = createHash('sha256');
  rowsRead = 0;
  readonly #batches: AsyncGenerator<Row[]>;
  #batch: Row[] = [];
  #next = 0;
  #header?: Header;
  #width = 0;

  constructor(
    readonly path: string,
    private readonly rows: number,
    bytes: AsyncIterable<Uint8Array>,
  ) {
    this.#batches = this.#parse(bytes);
  }

  /** Hands over rows for as long as they belong, and leaves the first that does not. */
  async take(belongs: (row: Row) => boolean, use: (row: Row) => void): Promise<void> {
    for (;;) {
      for (; this.#next < this.#batch.length; this.#next++) {
        if (!belongs(this.#batch[this.#next])) return;
        use(this.#batch[this.#next]);
      }
      const { done, value } = await this.#batches.next();
      if (done) return;
      [this.#batch, this.#next] = [value, 0];
    }
  }

  async close(): Promise<void> {
    await this.#batches.return([]);
  }

  async *#texts(bytes: AsyncIterable<Uint8Array>): AsyncGenerator<[text: string, more: boolean]> {
    const decoder = new TextDecoder('utf-8', { fatal: true });
    const decode = (chunk?: Uint8Array): string => {
      try {
        return decoder.decode(chunk, { stream: chunk !== undefined });
      } catch {
        throw new BadExport(`${this.path} is not UTF-8 text. Save it as “CSV UTF-8”.`);
      }
    };
    for await (const chunk of bytes) {
      this.hash.update(chunk);
      yield [decode(chunk), true];
    }
    yield [decode(), false];
  }

  async *#parse(bytes: AsyncIterable<Uint8Array>): AsyncGenerator<Row[]> {
    let [text, line] = ['', 1];
    let dialect: { delimiter: string; newline: '\r' | '\n' } | undefined;
    for await (const [chunk, more] of this.#texts(bytes)) {
      text += chunk;
      dialect ??= this.#dialectOf(text);
      const { delimiter, newline } = dialect;
      const batch: Row[] = [];
      let parsed = 0;
      const step = ({ data: [cells], errors, meta }: Papa.ParseStepResult<string[][]>): void => {
        if (errors.length > 0)
          this.#fail(line, 'a quotation mark is not closed or is out of place. Is the file cut short?');
        const row = this.#rowOf(cells, line, delimiter);
        if (row) batch.push(row);
        for (let at = text.indexOf(newline, parsed); at >= 0 && at < meta.cursor; at = text.indexOf(newline, at + 1))
          line++;
        parsed = meta.cursor;
      };
      new Papa.Parser({ ...dialect, step, fastMode: false }).parse(text, 0, more);
      text = text.slice(parsed);
      if (text.length > LONGEST_ROW) this.#fail(line, 'the row never ends. A quotation mark may not be closed.');
      yield batch;
    }
    if (this.rowsRead < this.rows) {
      throw new BadExport(`${this.path} is cut short: it has ${this.rowsRead} of its ${this.rows} rows.`);
    }
  }

  #dialectOf(start: string): { delimiter: string; newline: '\r' | '\n' } {
    const [, before, after, loneReturn] = HEADER.exec(start) ?? [];
    if (!before && !after) throw new BadExport(`${this.path} has no header with the column ${ROW_ID[0]}.`);
    return { delimiter: after ?? before, newline: loneReturn ? '\r' : '\n' };
  }

  /** Nothing for the header, a title above it or a blank row. */
  #rowOf(cells: string[], line: number, delimiter: string): Row | undefined {
    if (!this.#header) {
      const names = cells.map((name) => folded(unescapeFormula(name)));
      if (!names.includes(ROW_ID[0])) return undefined;
      const twice = names.find((name, i) => name !== '' && names.indexOf(name) !== i);
      if (twice) this.#fail(line, `two columns are named ${twice}.`);
      this.#header = { path: this.path, delimiter, positions: new Map(names.map((name, i) => [name, i])) };
      this.#width = names.findLastIndex(Boolean) + 1;
      return undefined;
    }
    const filled = cells.findLastIndex((cell) => cell.trim() !== '') + 1;
    if (filled === 0) return undefined;
    if (cells.length < this.#width || filled > this.#width) {
      const hint = cells.length < this.#width ? 'Is the file cut short?' : 'A cell may lack its quotation marks.';
      this.#fail(line, `the row has ${cells.length} cells, but the header has ${this.#width}. ${hint}`);
    }
    const row = new Row(this.#header, cells, line);
    if (++this.rowsRead > this.rows) row.fail(`the table was exported with only ${this.rows} rows.`);
    if (row.integer(ROW_ID[0]) !== this.rowsRead) {
      row.failAt(ROW_ID[0], `${this.rowsRead} is due. Rows have been removed, repeated or sorted: sort them by row_id`);
    }
    return row;
  }

  #fail(line: number, cause: string): never {
    throw new BadExport(`${this.path}, line ${line}: ${cause}`);
  }
}
