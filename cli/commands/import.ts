import { Command } from 'commander';
import type { ImportRequest } from '../archives.ts';
import { withDataOptions } from '../study-access.ts';

export const importCommand = withDataOptions(new Command('import'))
  .description('restore an exported study, closed to participants')
  .argument('<path>', 'the export’s folder or zip file')
  .option('--slug <slug>', 'a new name for the study')
  .option('--json', 'print the result as JSON')
  .action(async (path: string, options: ImportRequest) => (await import('../archives.ts')).runImport(path, options));
