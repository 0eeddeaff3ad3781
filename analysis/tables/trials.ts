// Turns a table of answers into a dataset, whatever the order of its rows.
import { range } from 'd3-array';
import type { Dataset } from '../fit/dataset.ts';
import { tallyAnswers } from '../statistics/tally.ts';
import { count, counted, significant } from '../wording.ts';
import { isMissing, parseNumber } from './cells.ts';
import type { Column } from './column.ts';
import { alphabeticalKey, groupsBy, type Key, numericKey, ranked, valueAt, valuesAt } from './keys.ts';
import { predictorSource } from './predictor.ts';
import type { Predictor, PredictorColumns } from './predictor-source.ts';
import { countedResponses, singleResponses } from './responses.ts';
import { openTable, type Table } from './table.ts';

/** Which of a table's columns hold what. */
export interface TableColumns extends PredictorColumns {
  /** 1/0, yes/no or TRUE/FALSE. With `trials`, a count of the 1s. */
  response: string;
  participant?: string;
  /** Names the cells of the pooled regression. Without it, equal predictors are pooled. */
  stimulus?: string;
  /** How many trials each row counts. */
  trials?: string;
  /** The response that means 1, if it has other labels. */
  positive?: string;
  /** The columns of each rival account. */
  rivals?: string[][];
  /** Only rows with these values are fitted. */
  where?: Record<string, string>;
}

interface Trials {
  dataset: Dataset;
  simulated: boolean;
  notes: string[];
  model: Predictor['model'];
}

const PEOPLE_COLUMN = /^(participant|subject|subj|observer|person|run|worker)([\s_-]?id)?$/i;

/** A column by its name, with NaN where a value is missing. */
type Presence = [name: string, key: Key];

const presenceIn = ({ name, texts, codes }: Column): Presence => [
  name,
  { codes, values: new Float64Array(texts.map((text) => (isMissing(text) ? Number.NaN : 0))) },
];

/** Our own trials table also holds practice, catch and excluded trials. They stay out unless a filter decides that. */
function filtersFor(table: Table, where: Record<string, string>, notes: string[]): Record<string, string> {
  const marks = ['fitted', 'role', 'excluded_by'].map(table.find);
  if (marks.includes(undefined) || Object.keys(where).some((name) => marks.includes(table.find(name)))) return where;
  notes.push(
    'Only rows with fitted = 1 are used, as in the study’s own fit. For all main trials, add --where role=main.',
  );
  return { ...where, fitted: '1' };
}

/** The rows that pass every filter. Numbers match by value, and text in any letter case. */
function selectRows(rows: number, filters: [Column, string][]): number[] {
  return filters.reduce((selected, [{ name, texts, codes }, value]) => {
    const number = parseNumber(value, '.');
    const passes = texts.map(
      (text) => text.toLowerCase() === value.toLowerCase() || parseNumber(text.replace(',', '.'), '.') === number,
    );
    const kept = selected.filter((row) => passes[codes[row]]);
    if (kept.length === 0) throw new Error(`No row is left with ${name} = ${value}.`);
    return kept;
  }, range(rows));
}

function completeRows(rows: number[], presences: Presence[], notes: string[]): Uint32Array {
  const gappy = presences.filter(([, { values }]) => values.includes(Number.NaN));
  const lacks = (key: Key, row: number): boolean => Number.isNaN(valueAt(key, row));
  const complete = new Uint32Array(gappy.reduce((kept, [, key]) => kept.filter((row) => !lacks(key, row)), rows));
  if (complete.length === rows.length) return complete;
  const byColumn = [...new Map(gappy)]
    .map(([name, key]) => [name, rows.filter((row) => lacks(key, row)).length] as const)
    .filter(([, missing]) => missing > 0)
    .map(([name, missing]) => `${name}: ${count(missing)}`);
  notes.push(
    `Missing values left out ${count(rows.length - complete.length)} of ${counted(rows.length, 'row')} (${byColumn.join('; ')}).`,
  );
  return complete;
}

function isSimulated(kind: Column | undefined, rows: Uint32Array): boolean {
  if (!kind) return false;
  const simulated = kind.texts.map((text) => text.toLowerCase() === 'simulated');
  const some = rows.some((row) => simulated[kind.codes[row]]);
  if (some && !rows.every((row) => simulated[kind.codes[row]])) {
    throw new Error(`Column ${kind.name} mixes simulated answers with others. Pick one kind with --where.`);
  }
  return some;
}

/** Reads the named columns in one pass, and hands them out by name. */
function columnsOf(table: Table, names: (string | undefined)[]): (name: string) => Column {
  const distinct = [...new Set(names)].filter((name) => name !== undefined);
  const columns = table.read(distinct);
  return (name) => columns[distinct.indexOf(name)];
}

export async function readTrials(
  text: string,
  columns: TableColumns,
  onProgress?: (share: number) => void,
): Promise<Trials> {
  const { response, participant, stimulus, trials, positive, rivals = [] } = columns;
  const rivalNames = [...new Set(rivals.flat())];
  const needed = [response, participant, stimulus, trials, ...rivalNames].filter((name) => name !== undefined);
  const table = openTable(
    text,
    [...needed, columns.predictor, columns.coordinates].filter((name) => typeof name === 'string'),
  );
  const source = await predictorSource(table, columns, onProgress);
  const notes: string[] = [];
  const where = filtersFor(table, columns.where ?? {}, notes);
  const kind = table.find('run_kind') ?? table.find('kind');
  const column = columnsOf(table, [...source.columns, ...needed, ...Object.keys(where), kind]);
  if (column(response).codes.length === 0) throw new Error('The table has a header but no rows.');

  const responses = trials
    ? countedResponses(column(response), column(trials))
    : singleResponses(column(response), positive);
  const filters = Object.entries(where).map(([name, value]): [Column, string] => [column(name), value]);
  const selected = selectRows(column(response).codes.length, filters);
  const predictor = source.read(column, selected);
  const rows = completeRows(
    selected,
    [[predictor.name, predictor.key], ...needed.map((name) => presenceIn(column(name)))],
    notes,
  );
  const likelyPeople = participant ? undefined : table.names.find((name) => PEOPLE_COLUMN.test(name));
  if (likelyPeople)
    notes.push(
      `All answers are taken as one person’s. If column ${likelyPeople} names several, the errors are too small: give it as --participant.`,
    );

  const rivalKeys = rivalNames.map((name) => numericKey(column(name)));
  const stimulusKey = stimulus ? alphabeticalKey(column(stimulus)) : predictor.stimulusKey;
  const order = ranked(predictor.key);
  const stimuli = groupsBy(rows, [order, ...rivalKeys.map(ranked), ...(stimulusKey ? [stimulusKey] : [])]);
  const cells = groupsBy(stimuli.examples, [stimulusKey ?? order]);
  const people = groupsBy(rows, participant ? [alphabeticalKey(column(participant))] : []);
  const rowsByPerson = Array.from(people.examples, (): number[] => []);
  for (let i = 0; i < rows.length; i++) rowsByPerson[people.numbers[i]].push(i);

  const size = { stimuli: stimuli.examples.length, width: 2, maxEntries: (trials ? 2 : 1) * rows.length };
  const dataset: Dataset = {
    tally: tallyAnswers(rowsByPerson, size, (own, add) => {
      for (const i of own) {
        const ones = responses.ones(rows[i]);
        add(stimuli.numbers[i], 1, ones);
        add(stimuli.numbers[i], 0, responses.trials(rows[i]) - ones);
      }
    }),
    predictors: Object.fromEntries([
      [predictor.name, valuesAt(predictor.key, stimuli.examples)],
      ...rivalNames.map((name, i) => [name, valuesAt(rivalKeys[i], stimuli.examples)]),
    ]),
    pooling: { cellOf: cells.numbers, cells: cells.examples.length },
    model: { label: predictor.name, predictors: [predictor.name] },
    rivals: rivals.map((predictors) => ({ label: predictors.join(' + '), predictors })),
    describe(index) {
      const row = stimuli.examples[index];
      const textIn = (name: string): string => column(name).texts[column(name).codes[row]];
      const values = rivalNames.map((name, i) => `${name} ${significant(valueAt(rivalKeys[i], row))}`);
      return { label: stimulus ? textIn(stimulus) : values.join(', '), picture: predictor.pictureAt(row) };
    },
  };
  return {
    dataset,
    simulated: isSimulated(kind === undefined ? undefined : column(kind), rows),
    notes,
    model: predictor.model,
  };
}
