import { writeFile } from 'node:fs/promises';
import { Command } from 'commander';
import type { StudyStatus, StudySummary } from '../../server/console-api.ts';
import type { CreateOptions } from '../create-study.ts';
import { type DataOptions, withAnyWorkspace, withDataOptions, withStore } from '../study-access.ts';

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
    const { create } = await import('../create-study.ts');
    console.log(await withAnyWorkspace(options, (workspace) => create(workspace, experiment, options)));
  });

function tableOf(studies: StudySummary[]): string {
  const rows = [
    ['study', 'experiment', 'status', 'started', 'finished', 'trials', 'previews', 'simulated'],
    ...studies.map(({ slug, experiment, status, counts: { person, preview, simulated } }) => {
      const counts = [person.started, person.finished, person.trials, preview.started, simulated.started];
      return [slug, experiment, status, ...counts.map(String)];
    }),
  ];
  const widths = rows[0].map((_, column) => Math.max(...rows.map((row) => row[column].length)));
  const padded = rows.map((row) => row.map((cell, column) => cell.padEnd(widths[column])));
  return padded.map((row) => row.join('  ').trimEnd()).join('\n');
}

const list = withDataOptions(new Command('list'))
  .description('show each study’s status and counts')
  .option('--json', 'print them as JSON')
  .action(async (options: DataOptions & { json?: boolean }) => {
    const { listStudies } = await import('../../server/researcher/study-summary.ts');
    const studies = await withStore(options, listStudies);
    console.log(options.json ? JSON.stringify(studies, null, 2) : tableOf(studies));
  });

const save = withDataOptions(new Command('save'))
  .description('write a study’s settings to a file, for another lab to replicate it')
  .argument('<slug>')
  .requiredOption('--out <file>', 'a new file')
  .action(async (slug: string, options: DataOptions & { out: string }) => {
    const { writeStudyFile } = await import('../../server/studies/study-file.ts');
    await writeFile(options.out, await withStore(options, (store) => writeStudyFile(store, slug)), { flag: 'wx' });
    console.log(`Wrote ${options.out}.`);
  });

function statusCommand(verb: string, status: StudyStatus, description: string): Command {
  return withDataOptions(new Command(verb))
    .description(description)
    .argument('<slug>')
    .action(async (slug: string, options: DataOptions) => {
      const { changeStatus } = await import('../../server/studies/save.ts');
      await withStore(options, (store) => changeStatus(store, slug, status));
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
