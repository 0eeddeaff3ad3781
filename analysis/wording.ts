// How numbers and lists are written for people.
import type { Interval } from './statistics/inference.ts';

export const SIMULATED_LABEL = 'SIMULATED DATA: no person gave these answers.';

const withMinus = (text: string): string => text.replace(/^-(?=0\.?0*$)/, '').replace(/^-/, '−');

export const count = (value: number): string => String(value).replace(/\B(?=(\d{3})+$)/g, ',');

export const fixed = (value: number, decimals: number): string => withMinus(value.toFixed(decimals));

export function significant(value: number, digits = 4): string {
  if (value === 0) return '0';
  const size = Math.abs(value);
  if (size < 1e-4 || size >= 1e9) return withMinus(value.toExponential(digits - 1));
  return withMinus(size >= 10 ** (digits - 1) ? value.toFixed(0) : value.toPrecision(digits));
}

export const percent = (share: number): string => `${Math.round(100 * share)}%`;

export const span = ([low, high]: Interval, digits = 3): string =>
  `${significant(low, digits)} to ${significant(high, digits)}`;

export const pText = (p: number): string => (p < 1e-4 ? 'p < 0.0001' : `p = ${p.toPrecision(2)}`);

export const counted = (value: number, one: string, many = `${one}s`): string =>
  `${count(value)} ${value === 1 ? one : many}`;

export const people = (value: number, simulated = false): string =>
  simulated ? counted(value, 'simulated observer') : counted(value, 'person', 'people');

export function list(items: string[]): string {
  return items.length < 3 ? items.join(' and ') : `${items.slice(0, -1).join(', ')} and ${items.at(-1)}`;
}

export const capitalised = (text: string): string => text.charAt(0).toUpperCase() + text.slice(1);

/** Joins the sentences that apply. */
export const sentences = (...parts: (string | false | null | undefined)[]): string => parts.filter(Boolean).join(' ');

/** Without control characters, which a terminal obeys and XML forbids, or no-break spaces, which XML has no name for. */
export const printable = (text: string): string => text.replace(/[\p{Cc}\u00a0]/gu, ' ');
