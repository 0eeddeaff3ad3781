import { Command, Option } from 'commander';
import type { ExportRequest } from '../archives.ts';
import { withDataOptions } from '../study-access.ts';

export const exportCommand = withDataOptions(new Command('export'))
  .description('write a study’s data, fit and report as a Psych-DS dataset')
  .argument('<slug>')
  .requiredOption('--out <path>', 'a new folder, or a new file whose name ends in .zip')
  .addOption(new Option('--simulated', 'the simulated runs, in place of people’s').conflicts('previews'))
  .option('--previews', 'the previews, in place of people’s runs')
  .option('--identifiers', 'keep recruiters’ IDs, exact times and browsers’ full names: not for sharing')
  .option('--json', 'print the result as JSON')
  .action(async (slug: string, options: ExportRequest) => (await import('../archives.ts')).runExport(slug, options));
