import { cross, max, pairs, range, sum } from 'd3-array';
import { logOdds } from '../../model/index.ts';
import { dotChain } from '../../stimuli/dots.ts';
import { radians, turned } from '../../stimuli/geometry.ts';
import { defineExperiment, type Stimulus } from '../definition.ts';
import { catchLevel } from '../design.ts';
import { curveHyperparameters, explainDots, paperModel, splitAt } from '../groupings.ts';
import { type Dots, oneOrTwo, oneOrTwoWording, procedure } from '../one-or-two.ts';
import { type ContourOptions, contourOptions } from './options.ts';

/** Six dots in their order along the path. */
export interface Chain extends Dots {
  turnsDeg: number[];
}

const DOTS = 6;
const STRAIGHT = [0, 0, 0, 0];
const CORNER = [0, 110, 0, 0];

const WHOLE = splitAt(DOTS, DOTS);
const SPLITS = range(1, DOTS).map((first) => splitAt(DOTS, first));

function chain(turnsDeg: number[], { spacing, dotDiameter }: ContourOptions): Chain {
  return { dots: dotChain(Array(DOTS - 1).fill(spacing), turnsDeg), diameter: dotDiameter, turnsDeg };
}

function stimulus(turnsDeg: number[], options: ContourOptions, obvious?: string): Stimulus<Chain> {
  const key = obvious ? catchLevel(obvious) : `turns ${turnsDeg.join(' ')}`;
  const features = Object.fromEntries(turnsDeg.map((turn, index) => [`turn_${index + 1}_deg`, turn]));
  return { key, level: key, features, geometry: chain(turnsDeg, options) };
}

const sumOfSquares = (anglesDeg: number[]): number => sum(anglesDeg, (angle) => radians(angle) ** 2);

export const contour = defineExperiment<ContourOptions, Chain>({
  name: 'contour',
  title: 'One contour or two',
  summary: 'Do six dots lie on one smooth curve, or on two that meet at a corner? After Feldman (2001).',
  options: contourOptions,
  wording: {
    ...oneOrTwoWording,
    question: 'One curve or two?',
    'task.intro':
      'You will see six dots at a time. Sometimes they look like **one** smooth line or curve. Sometimes they look ' +
      'like **two** that meet at a corner.',
    'example.one': 'One smooth curve',
    'example.two': 'Two, with a corner',
  },
  ...oneOrTwo<ContourOptions, Chain>({
    plural: 'contours',
    reach: ({ spacing }) => (spacing * (DOTS - 1)) / 2,
    rank: ({ turnsDeg }) => sumOfSquares(turnsDeg),
    examples(options) {
      const example = (turnsDeg: number[], angleDeg: number) => turned(chain(turnsDeg, options).dots, angleDeg);
      return {
        one: example([12, 12, 12, 12], -35),
        two: example(CORNER, -60),
        unclear: [example([0, 40, 10, 0], -20), example([35, -10, -35, 0], 20)],
      };
    },
  }),

  stimuli(options) {
    const levels = range(DOTS - 2).map((turn) => (turn < options.variedTurns ? options.turnsDeg : [0]));
    const patterns = levels.reduce<number[][]>((starts, next) => cross(starts, next, (a, b) => [...a, b]), [[]]);
    return [
      ...patterns.map((turnsDeg) => stimulus(turnsDeg, options)),
      stimulus(STRAIGHT, options, 'one'),
      stimulus(CORNER, options, 'two'),
    ];
  },

  method: (options) =>
    `Each pattern was a path of six dots, ${options.spacing}° apart. The first ${options.variedTurns} of its four ` +
    `turns each took the angles ${options.turnsDeg.join('°, ')}°, in all ` +
    `${options.turnsDeg.length ** options.variedTurns} combinations, and any others were 0°. ${procedure(options)} ` +
    'Participants said whether they saw one contour or two.',

  predictors: {
    log_posterior_ratio: {
      description: 'BHG log posterior ratio, two contours to one',
      compute: ({ dots }, context) => logOdds(dots, SPLITS, [WHOLE], paperModel('contour', context)),
    },
    largest_turn: {
      description: 'Largest turn (degrees)',
      compute: ({ turnsDeg }) => max(turnsDeg, Math.abs) ?? 0,
    },
    squared_turns: {
      description: 'Sum of squared turns (radians²)',
      compute: ({ turnsDeg }) => sumOfSquares(turnsDeg),
    },
    squared_changes: {
      description: 'Sum of squared changes between turns (radians²)',
      compute: ({ turnsDeg }) => sumOfSquares(pairs(turnsDeg, (a, b) => b - a)),
    },
  },
  predictorVersion: 1,
  model: { label: 'BHG', predictors: ['log_posterior_ratio'] },
  rivals: [
    { label: 'Largest turn', predictors: ['largest_turn'] },
    { label: 'Squared turns and changes', predictors: ['squared_turns', 'squared_changes'] },
  ],
  hyperparameters: curveHyperparameters('contour'),
  published: { source: 'Froyen, Feldman and Singh (2015), on the data of Feldman (2001)', r2: 0.665, lrt: 229.3 },
  typicalObserver: { intercept: 2.5, slope: 0.9 },
  explain: (geometry, context) => explainDots(geometry, SPLITS, [WHOLE], paperModel('contour', context)),
});
