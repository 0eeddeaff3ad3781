import { mkdir, readFile, stat, writeFile } from 'node:fs/promises';
import { basename, dirname, join } from 'node:path';
import { Command, InvalidArgumentError, Option } from 'commander';
import type { Fit, FitOptions, TableOptions } from '../../analysis/index.ts';
import { numberIn } from '../arguments.ts';
import { refuseOverwrites } from '../overwrites.ts';
import { showProgress } from '../progress.ts';
import { type DataOptions, withDataOptions, withStudyData } from '../study-access.ts';

interface Options extends DataOptions, FitOptions, Partial<Omit<TableOptions, 'rivals'>> {
  rival?: string[][];
  previews?: boolean;
  json?: boolean;
  html?: string;
  figures?: string;
  csv?: string;
}

const MAX_TABLE_MB = 500;

const addRivals = (text: string, rivals: string[][] = []): string[][] => [
  ...rivals,
  ...text.split(',').map((rival) => rival.split('+').map((name) => name.trim())),
];

function addFilter(text: string, where: Record<string, string> = {}): Record<string, string> {
  const [, name, value] = text.match(/^(.+?)=(.*)$/) ?? [];
  if (!name) throw new InvalidArgumentError('Write it as COLUMN=VALUE.');
  if (Object.hasOwn(where, name)) throw new InvalidArgumentError(`${name} already has a value.`);
  return { ...where, [name]: value };
}

const tableOptions = [
  new Option('--predictor <column>', 'the model’s prediction for each row'),
  new Option('--response <column>', 'the answer: 1/0, yes/no or TRUE/FALSE'),
  new Option('--participant <column>', 'who answered'),
  new Option('--stimulus <column>', 'what was shown, for the pooled regression'),
  new Option('--rival <columns>', 'a rival predictor, or A+B for one that uses two; repeatable').argParser(addRivals),
  new Option('--trials <column>', 'each row’s number of trials, if the response is a count'),
  new Option('--positive <label>', 'the response that means 1, if it has other labels'),
  new Option('--where <column=value>', 'fit only these rows; repeatable').argParser(addFilter),
  new Option('--guess-rate <share>', 'also fit guessing and lapses').argParser(numberIn({ min: 0, max: 0.9 })),
  new Option('--coordinates [column]', 'compute the predictor from a column of points, or from x1, y1, x2, y2, …'),
  new Option('--groups <column>', 'with --coordinates: each point’s group (default: any two contours)'),
  new Option('--objects <class>', 'with --coordinates: what groups are').choices(['cluster', 'contour', 'part']),
  new Option('--unit <length>', 'with --coordinates: one model unit').argParser(numberIn()),
];

async function fitFile(path: string, options: Options): Promise<Fit> {
  if (options.hyperparameters || options.previews)
    throw new Error('--hyperparameters and --previews need a study, not a table.');
  const file = await stat(path).catch(() => null);
  if (!file || file.isDirectory()) throw new Error(`There is no file ${path}.`);
  if (file.size > MAX_TABLE_MB * 1e6) throw new Error(`${path} is larger than the limit of ${MAX_TABLE_MB} MB.`);
  const { response, rival: rivals } = options;
  if (response === undefined) throw new Error('Name the column of answers with --response.');
  const { fitTable } = await import('../../analysis/fit/table.ts');
  return fitTable(await readFile(path, 'utf8'), { ...options, name: basename(path), response, rivals });
}

async function fitSlug(slug: string, options: Options): Promise<Fit> {
  const { fitStudy } = await import('../../analysis/fit/study.ts');
  const kind = options.simulated ? 'simulated' : options.previews ? 'preview' : 'person';
  return withStudyData(options, slug, kind, (data) => {
    if (kind === 'person' && data.runs.length === 0 && !options.json) {
      console.error('No person has started this study. For its other runs, add --simulated or --previews.');
    }
    return fitStudy(data, options);
  });
}

async function save(path: string, content: string | Uint8Array): Promise<void> {
  await mkdir(dirname(path), { recursive: true });
  await writeFile(path, content);
}

async function saveFiles(fit: Fit, { html, csv, figures }: Options): Promise<void> {
  const { fitsCsv } = await import('../../analysis/report/fits-csv.ts');
  const { renderFigureFiles, renderReport } = await import('../../analysis/report/index.ts');
  if (html) await save(html, await renderReport(fit));
  if (csv) await save(csv, fitsCsv(fit));
  if (!figures) return;
  for (const [name, bytes] of Object.entries(await renderFigureFiles(fit))) await save(join(figures, name), bytes);
}

export const fitCommand = withDataOptions(new Command('fit'))
  .description('fit the model and its rivals to a study, or to a table of answers')
  .argument('<source>', 'a study’s slug, or a CSV file')
  .option('--simulated', 'fit a study’s simulated runs, or label a table as simulated')
  .addOption(new Option('--previews', 'fit a study’s previews').conflicts('simulated'))
  .option('--random-slope', 'also fit a mixed model in which slopes differ')
  .option('--hyperparameters', 'also fit the model’s own hyperparameters to a study (slow)')
  .option('--json', 'print one JSON value')
  .option('--html <file>', 'write the report')
  .option('--figures <dir>', 'write the figures as SVG and PNG')
  .option('--csv <file>', 'write every estimate as a table')
  .action(async (source: string, options: Options) => {
    const isTable = /[./\\]/.test(source) || tableOptions.some((option) => option.attributeName() in options);
    const outputs = [options.html, options.csv].filter((path) => path !== undefined);
    refuseOverwrites(isTable ? [source] : [], outputs);
    const progress = showProgress('Fitting');
    const fit = await (isTable ? fitFile : fitSlug)(source, { ...options, onProgress: progress.update }).finally(
      progress.end,
    );

    await saveFiles(fit, options);
    const { summaryText } = await import('../../analysis/text/summary.ts');
    console.log(options.json ? JSON.stringify(fit, null, 2) : summaryText(fit));
  });

for (const option of tableOptions) fitCommand.addOption(option.helpGroup('For a table:'));
