import { Command, InvalidArgumentError, Option } from 'commander';
import { numberIn } from '../arguments.ts';
import type { GroupCommandOptions } from '../group/run.ts';

function twoNames(text: string): string[] {
  const names = text.split(',').map((name) => name.trim());
  if (names.length !== 2 || names.includes('')) throw new InvalidArgumentError('It must be two names, such as x,y.');
  return names;
}

const choice = (flags: string, description: string, choices: string[]): Option =>
  new Option(flags, description).choices(choices);

export const groupCommand = new Command('group')
  .description('group dots into clusters or contours, or divide a shape into parts')
  .argument('<file>', 'points or an outline as CSV or JSON, or a silhouette as PNG or SVG')
  .addOption(choice('--objects <kind>', 'what to look for', ['cluster', 'contour', 'part']).makeOptionMandatory())
  .option('--json', 'print the whole result as JSON, in place of a summary')
  .option('--out <file>', 'write that JSON to a file')
  .option('--svg <file>', 'draw the groups, their axes, the tree and its posteriors')
  .optionsGroup('Input:')
  .option('--columns <x,y>', "a table's columns, by name or, without a header, by number", twoNames)
  .option('--shape <rank>', 'of several shapes in an image: 1 for the largest', numberIn({ min: 1, whole: true }))
  .option('--occluder <file>', 'hide this polygon (CSV or JSON) of the shape, and complete what is behind it')
  .option('--y-up', 'draw y upwards, as in a graph (default: downwards, as in an image)')
  .optionsGroup('Model:')
  .addOption(choice('--preset <name>', "the paper's objects and hyperparameters", ['paper']))
  .addOption(choice('--search <kind>', "greedy is the paper's (default: refined)", ['refined', 'greedy']))
  .addOption(choice('--neighbours <kind>', 'which groups may merge (default: delaunay)', ['delaunay', 'all']))
  .option('--unit <length>', 'one model unit, in the input (default: from the input)', numberIn())
  .option('--samples <count>', 'resample an outline to so many points', numberIn({ whole: true }))
  .option('--no-samples', "use an outline's own vertices")
  .option('--alpha <number>', 'the larger, the more groups', numberIn())
  .option('--variance <number>', 'σ0 of a contour or part: the larger, the coarser the scale', numberIn())
  .action(async (file: string, options: GroupCommandOptions) => {
    const { runGroup } = await import('../group/run.ts');
    await runGroup(file, options);
  });
