// What an export says about itself: its README, its codebook and its Psych-DS description.
import type { RunKind } from '../../experiments/protocol.ts';
import manifest from '../../package.json' with { type: 'json' };
import type { Fit } from '../fit/types.ts';
import type { StudyData } from '../study-data.ts';
import type { Variable } from './columns.ts';
import { PATHS, TABLES, type TableName } from './layout.ts';

export interface WrittenTable {
  name: TableName;
  path: string;
  rows: number;
  variables: Variable[];
}

export interface Contents {
  data: StudyData;
  fit: Fit | null;
  tables: WrittenTable[];
  /** Of the files written so far. */
  paths: string[];
  identifiers: boolean;
}

export const NOTICES: Record<RunKind, string> = {
  person: '',
  preview: 'PREVIEW DATA: these answers come from trying the study out, not from participants.',
  simulated: 'SIMULATED DATA: no person gave these answers.',
};

const OTHER_FILES: Record<string, string> = {
  [PATHS.report]: 'The fit with its rivals, exclusions and figures.',
  [PATHS.fit]: 'The same, as `pragnanz fit --json` prints it.',
  [PATHS.script]: 'Reproduces the headline fit from the trials table, with base R.',
  [PATHS.study]: 'The study’s settings, without the recruiter’s codes.',
  [PATHS.stimuli]: 'Each stimulus’s exact geometry, before a trial places it.',
  [PATHS.images]: 'The images that the stimuli use.',
  [PATHS.consents]: 'Each consent text that a run agreed to.',
  [PATHS.hosted]: 'The experiment’s own files.',
};

/** Keeps a researcher's or a participant's words from being read as Markdown or HTML. */
const plain = (text: string): string => text.replace(/[\\`*[\]<>|&~]|\b_|_\b/g, '\\$&').replace(/\s+/g, ' ');

const markdownTable = (header: string[], rows: string[][]): string =>
  [header, header.map(() => '---'), ...rows].map((row) => `| ${row.join(' | ')} |`).join('\n');

function titleOf({ study, experiment, kind }: StudyData): string {
  const title = study.settings.title || experiment?.title || study.slug;
  return kind === 'person' ? title : `${kind.toUpperCase()}: ${title}`;
}

function summaryOf({ data: { study, experiment, kind }, tables }: Contents): string {
  const count = (table: TableName): string => `${tables.find(({ name }) => name === table)?.rows} ${table}`;
  const what = `The study "${study.slug}" has ${count('runs')} and ${count('trials')}.`;
  return [NOTICES[kind], what, experiment?.summary ?? 'It ran its own jsPsych experiment.'].join(' ').trim();
}

function privacyOf({ data: { kind, study, experiment }, identifiers }: Contents): string[] {
  if (kind === 'simulated') return [];
  const typed = [
    ...study.settings.demographics.flatMap(({ name, choices }) =>
      choices.length > 0 ? [] : `\`demographic_${name}\``,
    ),
    ...(experiment ? [] : ['the experiment’s own columns']),
  ];
  return [
    '## Privacy',
    identifiers
      ? '**This export identifies people. Do not share it.** It has recruiters’ IDs, exact times and browsers’ full names.'
      : 'People appear only under their runs’ random IDs. Recruiters’ IDs and e-mail addresses were taken out, start times cut to the day, and browsers to their main version.',
    ...(typed.length > 0 ? [`Read what people typed before you share it. It is in ${typed.join(', ')}.`] : []),
  ];
}

const page = (blocks: string[]): string => `${blocks.filter(Boolean).join('\n\n')}\n`;

export function readme(contents: Contents): string {
  const { data, fit, tables, paths } = contents;
  const files = [
    ...tables.map(({ name, path }) => [path, TABLES[name]]),
    [PATHS.codebook, 'What each column holds.'],
    ...Object.entries(OTHER_FILES).filter(([start]) => paths.some((path) => path.startsWith(start))),
    [PATHS.manifest, 'Each table’s length and each other file’s SHA-256.'],
  ];
  return page([
    `# ${plain(titleOf(data))}`,
    plain(summaryOf(contents)),
    `This is a Psych-DS dataset, written by pragnanz ${manifest.version}. \`pragnanz import FOLDER\` restores the study.`,
    markdownTable(
      ['File', 'Holds'],
      files.map(([path, text]) => [`\`${path}\``, text]),
    ),
    ...(fit ? ['## Method', plain(fit.methods), `To fit the headline again: \`Rscript ${PATHS.script}\`.`] : []),
    ...privacyOf(contents),
  ]);
}

export function codebook({ data, tables }: Contents): string {
  return page([
    `# Codebook of ${plain(titleOf(data))}`,
    NOTICES[data.kind],
    'An empty cell has no value. Text that starts with =, +, - or @ has an apostrophe put before it, so that no spreadsheet runs it.',
    ...tables.flatMap(({ name, path, variables }) => [
      `## ${name}`,
      `\`${path}\`. ${TABLES[name]}`,
      markdownTable(
        ['Column', 'Holds'],
        variables.map((variable) => variable.map(plain)),
      ),
    ]),
  ]);
}

/** Psych-DS wants each column of any table listed once, under its name as the header has it. */
export function description(contents: Contents): object {
  const { data, tables } = contents;
  const variables = new Map<string, string>();
  for (const [name, text] of tables.flatMap((table) => table.variables))
    if (!variables.has(name)) variables.set(name, text);
  return {
    '@context': 'https://schema.org/',
    '@type': 'Dataset',
    name: titleOf(data),
    description: summaryOf(contents),
    dateCreated: new Date(data.study.createdAt).toISOString(),
    variableMeasured: Array.from(variables, ([name, description]) => ({ '@type': 'PropertyValue', name, description })),
  };
}
