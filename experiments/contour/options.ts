import { z } from 'zod';
import { dotsApart, oneOrTwoOptions } from '../one-or-two.ts';
import { countOption, levelsOption, numberOption, peoplePerSetOption, trialOptions } from '../options.ts';

const MOST_TRIALS = 5000;

export const contourOptions = z
  .strictObject({
    turnsDeg: levelsOption([-45, -30, -15, 0, 15, 30, 45], [-60, 60], {
      most: 9,
      title: 'Turning angles (°)',
      description: 'Each varied turn takes each of these. Seven angles at three turns make the original’s 343 stimuli.',
    }),
    variedTurns: countOption(3, [1, 4], {
      title: 'Varied turns',
      description: 'Six dots have four turns. So many are varied, from one end, and the rest are 0°.',
    }),
    spacing: numberOption(0.8, [0.2, 4], { title: 'Dot spacing (°)', description: 'From centre to centre.' }),
    ...trialOptions(1, 'pattern'),
    peoplePerSet: peoplePerSetOption,
    ...oneOrTwoOptions,
  })
  .refine(...dotsApart)
  .refine(
    ({ turnsDeg, variedTurns, trialsPerLevel, peoplePerSet }) =>
      (turnsDeg.length ** variedTurns * trialsPerLevel) / peoplePerSet <= MOST_TRIALS,
    { path: ['peoplePerSet'], error: `A person would get over ${MOST_TRIALS} trials. Divide them among more people.` },
  );

export type ContourOptions = z.infer<typeof contourOptions>;
