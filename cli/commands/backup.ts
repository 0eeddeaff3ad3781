import { Command } from 'commander';
import { type DataOptions, withDataOptions, withStore } from '../study-access.ts';

export const backupCommand = withDataOptions(new Command('backup'))
  .description('copy the whole database, also while the server is collecting')
  .option('--out <file>', 'a new file (default: one in the data folder’s backups/)')
  .option('--json', 'print the file’s path as JSON')
  .action(async (options: DataOptions & { out?: string; json?: boolean }) => {
    const path = await withStore(options, (store) => store.backups.make(options.out));
    console.log(options.json ? JSON.stringify({ path }) : `Wrote ${path}.`);
  });
