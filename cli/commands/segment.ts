import { Command } from 'commander';
import { numberIn } from '../arguments.ts';
import type { SegmentCommandOptions } from '../segment/plan.ts';

export const segmentCommand = new Command('segment')
  .description('divide a photograph, or each one in a folder, into layered segments')
  .argument('<image-or-folder>', 'a JPEG, PNG or WebP file, or a folder of them')
  .option('--out <dir>', 'write NAME.labels.png, NAME.overlay.jpg, NAME.superpixels.png and NAME.segments.json here')
  .option('--labels <png>', "write a grayscale map of segment numbers, at the image's size")
  .option('--overlay <file>', 'write the image with its segments drawn on it')
  .option('--json', 'print the result as JSON')
  .option('--seed <number>', 'the same seed gives the same result', numberIn({ min: 0, max: 2 ** 31, whole: true }), 1)
  .option('--no-spatial-prior', 'treat superpixels as independent, to see what the prior adds')
  .option(
    '--jobs <count>',
    'how many images to work on at once (default: one a core)',
    numberIn({ min: 1, whole: true }),
  )
  .action(async (input: string, options: SegmentCommandOptions) => {
    const { runSegment } = await import('../segment/run.ts');
    await runSegment(input, options);
  });
