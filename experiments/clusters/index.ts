import { range } from 'd3-array';
import { z } from 'zod';
import { logOdds } from '../../model/index.ts';
import { CLOUD_REACH, dotClouds } from '../../stimuli/dots.ts';
import type { Point } from '../../stimuli/drawing.ts';
import { rounded } from '../../stimuli/geometry.ts';
import { type Random, seededRandom } from '../../stimuli/random.ts';
import { defineExperiment, type Stimulus } from '../definition.ts';
import { catchLevel } from '../design.ts';
import { explainDots, paperModel, splitAt } from '../groupings.ts';
import { type Dots, oneOrTwo, oneOrTwoOptions, oneOrTwoWording, procedure } from '../one-or-two.ts';
import { countOption, levelsOption, numberOption, trialOptions } from '../options.ts';

const clustersOptions = z.strictObject({
  separations: levelsOption([0, 2, 2.75, 3.5, 4.25, 5, 6], [0, 10], {
    most: 12,
    title: 'Separations',
    description: 'Between the two Gaussians’ centres, in standard deviations. 0 is one Gaussian.',
  }),
  spread: numberOption(0.6, [0.2, 3], { title: 'Spread (°)', description: 'Each Gaussian’s standard deviation.' }),
  dots: countOption(30, [6, 60], { title: 'Dots', description: 'In all. Each Gaussian gives half of them.' }),
  patternsPerLevel: countOption(40, [1, 100], {
    title: 'Patterns for each level',
    description: 'Random patterns at each separation. People cover them evenly.',
  }),
  ...trialOptions(40, 'separation'),
  ...oneOrTwoOptions,
});

type ClustersOptions = z.infer<typeof clustersOptions>;

interface Clouds extends Dots {
  separation: number;
}

const CATCH_PATTERNS = 6;
/** Catch trials have tight clouds, so that two can lie far apart and take no more room. */
const OBVIOUS = { one: 0, two: 14, tightness: 0.55 };

function cloudDots(separation: number, spread: number, count: number, random: Random): Point[] {
  const centres = [-1, 1].map((side): Point => [(side * separation * spread) / 2, 0]);
  return rounded(dotClouds(centres, spread, count, random));
}

/** Every way in which a straight line parts dots in general position: one for each pair that it can graze. */
export function straightSplits(dots: Point[]): number[][] {
  return dots.flatMap(([x0, y0], first) =>
    dots
      .slice(0, first)
      .map(([x1, y1]) =>
        dots.map(([x, y], index) => (index === first || (x1 - x0) * (y - y0) > (y1 - y0) * (x - x0) ? 1 : 0)),
      ),
  );
}

const whole = (dots: Point[]): number[] => splitAt(dots.length, dots.length);

export const clusters = defineExperiment<ClustersOptions, Clouds>({
  name: 'clusters',
  title: 'One cluster or two',
  summary: 'Do scattered dots form one group or two?',
  options: clustersOptions,
  wording: {
    ...oneOrTwoWording,
    question: 'One group or two?',
    'task.intro':
      'You will see scattered dots. Sometimes they look like **one** group. Sometimes they look like **two**.',
    'example.one': 'One group',
    'example.two': 'Two groups',
  },
  ...oneOrTwo<ClustersOptions, Clouds>({
    plural: 'clusters',
    reach: ({ separations, spread }) =>
      spread *
      Math.max(Math.max(...separations) / 2 + CLOUD_REACH, OBVIOUS.tightness * (OBVIOUS.two / 2 + CLOUD_REACH)),
    rank: ({ separation }) => separation,
    examples({ spread, dots }) {
      const random = seededRandom(3);
      const example = (separation: number): Point[] => cloudDots(separation, spread, dots, random);
      return { one: example(0), two: example(8), unclear: [example(3), example(3.5)] };
    },
  }),

  stimuli(options, { random }) {
    const patterns = (level: string, count: number, separation: number, spread: number): Stimulus<Clouds>[] =>
      range(count).map((index) => ({
        key: `${level} pattern ${index + 1}`,
        level,
        features: { separation_sds: separation },
        geometry: {
          dots: cloudDots(separation, spread, options.dots, random),
          diameter: options.dotDiameter,
          separation,
        },
      }));
    return [
      ...options.separations.flatMap((separation) =>
        patterns(`separation ${separation}`, options.patternsPerLevel, separation, options.spread),
      ),
      ...(['one', 'two'] as const).flatMap((answer) =>
        patterns(catchLevel(answer), CATCH_PATTERNS, OBVIOUS[answer], OBVIOUS.tightness * options.spread),
      ),
    ];
  },

  method: (options) =>
    `Each pattern had ${options.dots} dots, half from each of two round Gaussians with a standard deviation of ` +
    `${options.spread}°, cut off at ${CLOUD_REACH} standard deviations. Their centres lay ` +
    `${options.separations.join(', ')} standard deviations apart, with ${options.patternsPerLevel} patterns at each ` +
    `separation. ${procedure(options)} Participants said whether they saw one group or two.`,

  predictors: {
    log_posterior_ratio: {
      description: 'BHG log posterior ratio, two clusters to one',
      compute: ({ dots }, context) =>
        logOdds(dots, straightSplits(dots), [whole(dots)], paperModel('cluster', context)),
    },
    separation: { description: 'Separation over spread', compute: ({ separation }) => separation },
  },
  predictorVersion: 1,
  model: { label: 'BHG', predictors: ['log_posterior_ratio'] },
  rivals: [{ label: 'Separation over spread', predictors: ['separation'] }],
  typicalObserver: { intercept: -2, slope: 0.5 },
  explain: (geometry, context) =>
    explainDots(geometry, straightSplits(geometry.dots), [whole(geometry.dots)], paperModel('cluster', context)),
});
