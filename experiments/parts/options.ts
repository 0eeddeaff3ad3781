import { z } from 'zod';
import { PROTRUSION_LIMITS } from '../../stimuli/silhouette.ts';
import { countOption, keysOption, levelsOption, numberOption, timingOptions, trialOptions } from '../options.ts';

export const partsOptions = z
  .strictObject({
    baseWidths: levelsOption([0.2, 0.3, 0.42], PROTRUSION_LIMITS.base, {
      most: 6,
      title: 'Base widths',
      description: 'In body diameters. The original had three, whose values we do not know.',
    }),
    lengths: levelsOption([0.2, 0.33, 0.46, 0.6], PROTRUSION_LIMITS.length, {
      most: 6,
      title: 'Part lengths',
      description: 'In body diameters. The original had four, whose values we do not know.',
    }),
    shapesPerLevel: countOption(50, [1, 100], {
      title: 'Shapes for each level',
      description: 'Random silhouettes for each combination of width and length.',
      source: 'Cohen and Singh (2007), as Froyen, Feldman and Singh (2015) report it',
    }),
    bodyDiameter: numberOption(3.6, [1.5, 12], {
      title: 'Body diameter (°)',
      description: 'The silhouette without its parts. It scales the whole shape.',
    }),
    ...trialOptions(12, 'combination of width and length'),
    ...timingOptions({ fixationMs: 500, stimulusMs: 200, maskMs: 200, restMs: 500 }),
    // Unlike the other tasks' stimuli, the silhouette must go before the question can be put.
    stimulusMs: countOption(200, [10, 10_000], { title: 'Stimulus (ms)', description: 'How long it is shown.' }),
    keys: keysOption('rufj', 'upper left, upper right, lower left, lower right'),
  })
  .refine(({ baseWidths, lengths }) => baseWidths.length * lengths.length >= 4, {
    path: ['lengths'],
    error: 'A silhouette has four different parts, so widths and lengths must make at least four combinations.',
  });

export type PartsOptions = z.infer<typeof partsOptions>;
