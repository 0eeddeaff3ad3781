import { writeFile } from 'node:fs/promises';
import { Command } from 'commander';
import type { StudyStatus } from '../../server/console-api.ts';
import type { CreateOptions } from '../studies.ts';
import { type DataOptions, withDataOptions, withWorkspace } from '../study-access.ts';

const create = withDataOptions(new Command('create'))
  .description('make a study, open to participants at once')
  .argument('<experiment>', 'a task’s name, or jspsych for an experiment of your own')
  .requiredOption('--slug <slug>', 'its name in links and commands')
  .option('--from <file>', 'start from a study file, made by "study save" or the console')
  .option('--set <path=value...>', 'change settings, such as target=40 recruiter.kind=prolific')
  .option('--folder <dir>', 'host this jsPsych experiment')
  .option('--draft', 'take previews only, until "study open"')
  .option('--json', 'print the study as JSON')
  .action(async (experiment: string, options: CreateOptions) => {
    const { create } = await import('../studies.ts');
    console.log(await withWorkspace(options, (workspace) => create(workspace, experiment, options), { create: true }));
  });

const list = withDataOptions(new Command('list'))
  .description('show each study’s status and counts')
  .option('--json', 'print them as JSON')
  .action(async (options: DataOptions & { json?: boolean }) => {
    const { list } = await import('../studies.ts');
    console.log(await withWorkspace(options, (workspace) => list(workspace, options)));
  });

const save = withDataOptions(new Command('save'))
  .description('write a study’s settings to a file, for another lab to replicate it')
  .argument('<slug>')
  .requiredOption('--out <file>', 'a new file')
  .action(async (slug: string, options: DataOptions & { out: string }) => {
    const { writeStudyFile } = await import('../../server/studies/study-file.ts');
    await writeFile(options.out, await withWorkspace(options, (workspace) => writeStudyFile(workspace, slug)), {
      flag: 'wx',
    });
    console.log(`Wrote ${options.out}.`);
  });

function statusCommand(verb: string, status: StudyStatus, description: string): Command {
  return withDataOptions(new Command(verb))
    .description(description)
    .argument('<slug>')
    .action(async (slug: string, options: DataOptions) => {
      const { changeStatus } = await import('../../server/studies/save.ts');
      await withWorkspace(options, (workspace) => changeStatus(workspace, slug, status));
      console.log(`The study "${slug}" is ${status}.`);
    });
}

export const studyCommand = new Command('study')
  .description('create, list, open, pause and close studies')
  .addCommand(create)
  .addCommand(list)
  .addCommand(save)
  .addCommand(statusCommand('open', 'open', 'let people start'))
  .addCommand(statusCommand('pause', 'paused', 'take nobody new for now; runs under way go on'))
  .addCommand(statusCommand('close', 'closed', 'take nobody new; runs under way go on'));
