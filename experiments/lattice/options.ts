import { z } from 'zod';
import { countOption, keysOption, levelsOption, numberOption, timingOptions, trialOptions } from '../options.ts';

const KUBOVY_LAB = 'a 2011 experiment in Kubovy’s lab';

export const latticeOptions = z.strictObject({
  ratios: levelsOption([1, 1.03, 1.06, 1.09, 1.12, 1.16, 1.2, 1.25, 1.32, 1.4, 1.6, 2], [1, 2], {
    most: 20,
    title: 'Aspect ratios',
    description: 'The values of |b|/|a|. Answers change fastest near 1.',
  }),
  anglesDeg: levelsOption([90], [60, 90], {
    most: 4,
    title: 'Lattice angles (°)',
    description: 'The values of γ, the angle between a and b. Each is crossed with each ratio.',
    source: 'Froyen, Feldman and Singh (2015)',
  }),
  aperture: numberOption(10, [3, 30], { title: 'Aperture (°)', description: 'The diameter of the round window.' }),
  spacingsAcross: numberOption(7.5, [6, 15], {
    title: 'Aperture over spacing',
    description: 'How many times |a| fits across the aperture.',
    source: KUBOVY_LAB,
  }),
  dotShare: numberOption(0.25, [0.05, 0.5], {
    title: 'Dot diameter over spacing',
    description: 'The width of a dot, as a share of |a|.',
    source: KUBOVY_LAB,
  }),
  ...trialOptions(20, 'combination of ratio and angle'),
  ...timingOptions({ fixationMs: 300, stimulusMs: 300, maskMs: 210, restMs: 580 }, KUBOVY_LAB),
  maskFrames: countOption(3, [1, 6], {
    title: 'Mask pictures',
    description: 'The mask’s dots jump to new places, so that it shows this many pictures.',
  }),
  keys: keysOption('dfjk', 'from left to right'),
});

export type LatticeOptions = z.infer<typeof latticeOptions>;
