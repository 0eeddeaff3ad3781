import { Command } from 'commander';
import { type DataOptions, locationOf, withDataOptions } from '../study-access.ts';

export const restoreCommand = withDataOptions(new Command('restore'))
  .description('make a new data folder, or fill an empty PostgreSQL database, from a backup')
  .argument('<backup>', 'a file made by "backup"')
  .action(async (backup: string, options: DataOptions) => {
    const { restoreBackup } = await import('../../server/store/restore-backup.ts');
    await restoreBackup(backup, locationOf(options));
    console.log(`Restored ${backup}.`);
  });
