import { Command } from 'commander';
import type { PowerOptions } from '../../analysis/simulation/power.ts';
import { numberIn } from '../arguments.ts';
import { showProgress } from '../progress.ts';
import { type DataOptions, withDataOptions, withStudyData } from '../study-access.ts';

export const powerCommand = withDataOptions(new Command('power'))
  .description('find by simulation how many people a study needs')
  .argument('<slug>', 'the study')
  .option('--slope <number>', 'the mean person’s slope (default: typical for the task)', numberIn())
  .option('--intercept <number>', 'the mean person’s intercept (default: typical for the task)', numberIn())
  .option('--slope-sd <number>', 'the spread of slopes between people (default: 30% of the slope)', numberIn())
  .option('--intercept-sd <number>', 'the spread of intercepts (default: 0.5)', numberIn())
  .option('--target <share>', 'the power that is wanted (default: 0.8)', numberIn())
  .option('--participants <n>', 'give the power with this many people', numberIn())
  .option(
    '--simulations <n>',
    'for each number of people (default: enough to know the power within 5 points)',
    numberIn(),
  )
  .option('--seed <n>', 'of the simulation (default: 1)', numberIn())
  .option('--json', 'print one JSON value')
  .action(async (slug: string, options: PowerOptions & DataOptions & { json?: boolean }) => {
    const { power, powerText } = await import('../../analysis/index.ts');
    const progress = showProgress('Simulating');
    const result = await withStudyData(options, slug, 'simulated', (data) =>
      power(data, { ...options, onProgress: progress.update }),
    ).finally(progress.end);
    console.log(options.json ? JSON.stringify(result, null, 2) : powerText(result));
  });
