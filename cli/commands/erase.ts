import { Command } from 'commander';
import { type DataOptions, withDataOptions, withStore } from '../study-access.ts';

export const eraseCommand = withDataOptions(new Command('erase'))
  .description('erase one person’s data for good, in every study')
  .argument('<id>', 'their run’s ID, or the ID that the recruiter gave them')
  .option('--json', 'print the result as JSON')
  .action(async (id: string, options: DataOptions & { json?: boolean }) => {
    const { erasePerson } = await import('../../server/researcher/person.ts');
    const { runs, backups } = await withStore(options, (store) => erasePerson({ store }, id));
    const remaining =
      backups.length > 0 ? ['These backups still hold the data:', ...backups] : ['No backup holds the data.'];
    const text = [`Erased ${runs} ${runs === 1 ? 'run' : 'runs'}.`, ...remaining].join('\n');
    console.log(options.json ? JSON.stringify({ runs, backups }) : text);
  });
