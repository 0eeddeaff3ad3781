// What the text of one cell can mean.

const MISSING = /^(|na|n\/a|#n\/a|<na>|nan|null|\.|-|–|—)$/i;

const YES = /^(1([.,]0+)?|y|yes|t|true)$/i;
const NO = /^(0([.,]0+)?|n|no|f|false)$/i;

export type DecimalMark = '.' | ',';

const PLAIN = /^-?\d{1,30}(\.\d+)?$/;

const NUMBER: Record<DecimalMark, RegExp> = {
  '.': /^[+-]?((\d+|[1-9]\d{0,2}([,\s'’]\d{3})+)(\.\d*)?|\.\d+)(e[+-]?\d+)?$/i,
  ',': /^[+-]?((\d+|[1-9]\d{0,2}([.\s'’]\d{3})+)(,\d*)?|,\d+)(e[+-]?\d+)?$/i,
};

export const isMissing = (text: string): boolean => MISSING.test(text);

/** 1 for yes, 0 for no, and NaN for anything else. */
export const parseYesNo = (text: string): number => (YES.test(text) ? 1 : NO.test(text) ? 0 : Number.NaN);

/** The finite number that is written with this decimal mark, or NaN. */
export function parseNumber(text: string, mark: DecimalMark): number {
  if (mark === '.' && PLAIN.test(text)) return Number(text);
  const signed = text.replace('−', '-');
  if (!NUMBER[mark].test(signed)) return Number.NaN;
  const plain = mark === '.' ? signed.replace(/[,\s'’]/g, '') : signed.replace(/[.\s'’]/g, '').replace(',', '.');
  const value = Number(plain);
  return Number.isFinite(value) ? value : Number.NaN;
}

export const looksNumeric = (text: string): boolean =>
  !Number.isNaN(parseNumber(text, '.')) || !Number.isNaN(parseNumber(text, ','));
