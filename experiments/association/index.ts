import { cross } from 'd3-array';
import { z } from 'zod';
import { logOdds } from '../../model/index.ts';
import { dotChain } from '../../stimuli/dots.ts';
import { turned } from '../../stimuli/geometry.ts';
import { defineExperiment, type Stimulus } from '../definition.ts';
import { catchLevel } from '../design.ts';
import { curveHyperparameters, explainDots, paperModel, splitAt } from '../groupings.ts';
import { type Dots, dotsApart, oneOrTwo, oneOrTwoOptions, oneOrTwoWording, procedure } from '../one-or-two.ts';
import { countOption, levelsOption, numberOption, trialOptions } from '../options.ts';

const associationOptions = z
  .strictObject({
    gaps: levelsOption([1, 1.25, 1.5, 2, 2.5, 3], [1, 8], {
      most: 10,
      title: 'Gaps',
      description: 'Between the segments’ nearest dots, in dot spacings. 1 is no gap.',
    }),
    anglesDeg: levelsOption([0, 15, 30, 45, 60, 75, 90], [0, 120], {
      most: 10,
      title: 'Angles (°)',
      description: 'How far the second segment turns from the first. Each is crossed with each gap.',
    }),
    segmentDots: countOption(5, [2, 8], {
      title: 'Dots in a segment',
      description: 'They lie on a straight line.',
      source: 'Figure 5 of Froyen, Feldman and Singh (2015)',
    }),
    spacing: numberOption(0.5, [0.2, 3], { title: 'Dot spacing (°)', description: 'From centre to centre.' }),
    ...trialOptions(8, 'combination of gap and angle'),
    ...oneOrTwoOptions,
  })
  .refine(...dotsApart);

type AssociationOptions = z.infer<typeof associationOptions>;

/** The first half of the dots is one segment. */
interface Segments extends Dots {
  gap: number;
  angleDeg: number;
}

const FAR_APART = 5;
const SHARP_DEG = 110;

/** The turn is shared between the two ends of the gap, so that both segments touch one circle. */
function segments(gap: number, angleDeg: number, { segmentDots, spacing, dotDiameter }: AssociationOptions): Segments {
  const steps = Array(segmentDots - 1).fill(spacing);
  const turnsDeg = [...Array(segmentDots - 2).fill(0), angleDeg / 2, angleDeg / 2];
  return { dots: dotChain([...steps, gap * spacing, ...steps], turnsDeg), diameter: dotDiameter, gap, angleDeg };
}

function stimulus(gap: number, angleDeg: number, options: AssociationOptions, obvious?: string): Stimulus<Segments> {
  const key = obvious ? catchLevel(obvious) : `gap ${gap} angle ${angleDeg}`;
  return {
    key,
    level: key,
    features: { gap_spacings: gap, angle_deg: angleDeg },
    geometry: segments(gap, angleDeg, options),
  };
}

const whole = ({ dots }: Dots): number[] => splitAt(dots.length, dots.length);
const halves = ({ dots }: Dots): number[] => splitAt(dots.length, dots.length / 2);

export const association = defineExperiment<AssociationOptions, Segments>({
  name: 'association',
  title: 'The association field',
  summary: 'Do two dotted segments, at some gap and angle, form one contour or two?',
  options: associationOptions,
  wording: {
    ...oneOrTwoWording,
    question: 'One line or two?',
    'task.intro':
      'You will see some dots. Sometimes they look like **one** continuous line, which may be straight or curved. ' +
      'Sometimes they look like **two** separate lines.',
    'example.one': 'One line',
    'example.two': 'Two lines',
  },
  ...oneOrTwo<AssociationOptions, Segments>({
    plural: 'contours',
    reach: ({ gaps, segmentDots, spacing }) => spacing * (segmentDots - 1 + Math.max(FAR_APART, ...gaps) / 2),
    rank: ({ gap, angleDeg }) => gap + (angleDeg / 60) ** 2,
    examples(options) {
      const example = (gap: number, angleDeg: number) =>
        turned(segments(gap, angleDeg, options).dots, -20 - angleDeg / 2);
      return { one: example(1, 15), two: example(4, 100), unclear: [example(2, 20), example(1.25, 65)] };
    },
  }),

  stimuli: (options) => [
    ...cross(options.gaps, options.anglesDeg, (gap, angleDeg) => stimulus(gap, angleDeg, options)),
    stimulus(1, 0, options, 'one'),
    stimulus(FAR_APART, SHARP_DEG, options, 'two'),
  ],

  method: (options) =>
    `Each pattern had two straight segments of ${options.segmentDots} dots, ${options.spacing}° apart, tangent to ` +
    `one circle. The gap between them was ${options.gaps.join(', ')} dot spacings, crossed with an angle of ` +
    `${options.anglesDeg.join('°, ')}°. ${procedure(options)} Participants said whether they saw one contour or two.`,

  predictors: {
    log_posterior_ratio: {
      description: 'BHG log posterior ratio, two contours to one',
      compute: (geometry, context) =>
        logOdds(geometry.dots, [halves(geometry)], [whole(geometry)], paperModel('contour', context)),
    },
    gap: { description: 'Gap (dot spacings)', compute: ({ gap }) => gap },
    angle: { description: 'Angle between the segments (degrees)', compute: ({ angleDeg }) => angleDeg },
  },
  predictorVersion: 1,
  model: { label: 'BHG', predictors: ['log_posterior_ratio'] },
  rivals: [{ label: 'Gap and angle', predictors: ['gap', 'angle'] }],
  hyperparameters: curveHyperparameters('contour'),
  typicalObserver: { intercept: -1, slope: 0.3 },
  explain: (geometry, context) =>
    explainDots(geometry, [halves(geometry)], [whole(geometry)], paperModel('contour', context)),
});
