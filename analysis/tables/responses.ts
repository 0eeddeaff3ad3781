import { isMissing, looksNumeric, parseYesNo } from './cells.ts';
import { type Column, cellError, numbersOf } from './column.ts';

/** For each row, its answers and how many of them are 1s. NaN marks a missing cell. */
export interface Responses {
  ones(row: number): number;
  trials(row: number): number;
}

const MAX_COUNT = 1_000_000;

function countsOf(column: Column): Float64Array {
  const counts = numbersOf(column);
  const bad = counts.findIndex((count) => count < 0 || count > MAX_COUNT || count % 1 > 0);
  if (bad >= 0) throw cellError(column, bad, `is not a count: a whole number from 0 to ${MAX_COUNT}.`);
  return counts;
}

/** Rows that each count the 1s among several trials. */
export function countedResponses(response: Column, trials: Column): Responses {
  const [ones, totals] = [countsOf(response), countsOf(trials)];
  const responses: Responses = { ones: (row) => ones[response.codes[row]], trials: (row) => totals[trials.codes[row]] };
  const row = response.codes.findIndex((_, row) => responses.ones(row) > responses.trials(row));
  if (row >= 0) {
    throw new Error(
      `Row ${response.rowNumbers[row]} counts ${responses.ones(row)} in ${response.name}, but only ${responses.trials(row)} in ${trials.name}.`,
    );
  }
  return responses;
}

function labelledOutcomes(column: Column, positive: string): number[] {
  const labels = column.texts.map((text) => text.toLowerCase());
  const distinct = [...new Set(labels.filter((label) => !isMissing(label)))];
  if (distinct.length > 2) {
    throw cellError(
      column,
      labels.indexOf(distinct[2]),
      `is a third answer, after “${distinct[0]}” and “${distinct[1]}”.`,
    );
  }
  if (!distinct.includes(positive.toLowerCase())) {
    throw new Error(`Column ${column.name} never holds “${positive}”. It holds: ${distinct.join(', ')}.`);
  }
  return labels.map((label) => (isMissing(label) ? Number.NaN : Number(label === positive.toLowerCase())));
}

function yesNoOutcomes(column: Column): number[] {
  const outcomes = column.texts.map(parseYesNo);
  const bad = outcomes.findIndex((outcome, code) => Number.isNaN(outcome) && !isMissing(column.texts[code]));
  if (bad < 0) return outcomes;
  const forCounts = looksNumeric(column.texts[bad])
    ? ' If it is a count, name the column of totals with --trials.'
    : '';
  throw cellError(
    column,
    bad,
    `is not 1/0, yes/no or TRUE/FALSE.${forCounts} For other labels, give the one that means 1 with --positive.`,
  );
}

/** Rows that are one answer each. */
export function singleResponses(response: Column, positive?: string): Responses {
  const outcomes = positive === undefined ? yesNoOutcomes(response) : labelledOutcomes(response, positive);
  return { ones: (row) => outcomes[response.codes[row]], trials: () => 1 };
}
