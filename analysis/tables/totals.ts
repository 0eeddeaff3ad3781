import { isMissing, parseNumber, parseYesNo } from './cells.ts';

const TOTAL = /^\s*(sum|(grand )?totals?):?\s*$/i;
/** A spreadsheet may show a sum with fewer digits than it has. */
const ROUNDING = 1e-3;

function numberIn(text: string): number {
  const withComma = /,\d*$/.test(text) ? parseNumber(text, ',') : Number.NaN;
  return Number.isNaN(withComma) ? parseNumber(text, '.') : withComma;
}

class Sum {
  private total = 0;
  private largest = 0;
  private answers = 0;

  add(text: string): void {
    if (!Number.isNaN(parseYesNo(text))) this.answers++;
    const value = numberIn(text);
    if (Number.isNaN(value)) return;
    this.total += value;
    this.largest = Math.max(this.largest, Math.abs(value));
  }

  /** A value no larger than those that were added could equal their sum by chance. */
  is(value: number): boolean {
    const countsAnswers = this.largest <= 1 && value > 1 && value < this.answers;
    return countsAnswers || (Math.abs(value) > this.largest && Math.abs(value / this.total - 1) <= ROUNDING);
  }
}

/**
 * Tells a spreadsheet's row of sums from the data of a person or condition named "total". The sums add up the rows
 * above, all of them or those since the last sums, or else leave a cell empty. Once a label has been data, it stays so.
 */
export function sumRowTest(
  columns: number,
  textAt: (row: number, column: number) => string,
): (label: string, cells: () => string[], rowsAbove: number) => boolean {
  const newSums = (): Sum[] => Array.from({ length: columns }, () => new Sum());
  const whole = newSums();
  let section = newSums();
  let summed = 0;
  const dataLabels = new Set<string>();

  return (label, cells, rowsAbove) => {
    if (!TOTAL.test(label) || dataLabels.has(label)) return false;
    for (; summed < rowsAbove; summed++) {
      for (let column = 0; column < columns; column++) {
        for (const sums of [whole, section]) sums[column].add(textAt(summed, column));
      }
    }
    const isSum = cells().some(
      (cell, i) => isMissing(cell) || whole[i].is(numberIn(cell)) || section[i].is(numberIn(cell)),
    );
    if (isSum) section = newSums();
    else dataLabels.add(label);
    return isSum;
  };
}
