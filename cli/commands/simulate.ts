import { Command } from 'commander';
import type { Simulation } from '../../server/runs/simulate.ts';
import { numberIn } from '../arguments.ts';
import { showProgress } from '../progress.ts';
import { type DataOptions, withDataOptions, withWorkspace } from '../study-access.ts';

export const simulateCommand = withDataOptions(new Command('simulate'))
  .description('add simulated observers, whose log odds are intercept + slope × predictor')
  .argument('<slug>')
  .requiredOption('--participants <n>', 'how many', numberIn({ min: 1, whole: true }))
  .option('--slope <b>', 'by default, one that is typical of the task', numberIn())
  .option('--intercept <a>', 'likewise', numberIn())
  .option('--slope-sd <x>', 'spread between observers', numberIn({ min: 0 }), 0)
  .option('--intercept-sd <y>', 'spread between observers', numberIn({ min: 0 }), 0)
  .option('--seed <s>', 'the same seed gives the same answers', numberIn({ min: 0, whole: true }))
  .option('--replace', 'first delete the study’s earlier simulated runs')
  .option('--json', 'print the result as JSON')
  .action(async (slug: string, options: DataOptions & Simulation & { json?: boolean }) => {
    const { simulate } = await import('../../server/runs/simulate.ts');
    const progress = showProgress('Simulating');
    const made = await withWorkspace(options, (workspace) =>
      simulate(workspace, slug, options, progress.update),
    ).finally(progress.end);
    const { participants, trials, intercept, slope, seed, total } = made;
    const text = [
      `Added ${participants} SIMULATED observers to "${slug}", with ${trials} trials.`,
      `Intercept ${intercept}, slope ${slope}, seed ${seed}.`,
      `The study has ${total} simulated runs. Fit them with: pragnanz fit ${slug} --simulated`,
    ];
    console.log(options.json ? JSON.stringify(made) : text.join('\n'));
  });
