// What every task shares in which people see some dots and answer "one" or "two".
import type { z } from 'zod';
import type { Drawing, Point } from '../stimuli/drawing.ts';
import { round, span } from '../stimuli/geometry.ts';
import type { Experiment } from './definition.ts';
import { planTrials, type Recipe, randomPlacement } from './design.ts';
import { buttons, dotsShape, HOW_TO_ANSWER, place, presentation, shownFor } from './display.ts';
import { keysOption, numberOption, switchOption, type Timing, type TrialCounts, timingOptions } from './options.ts';

export interface Dots {
  dots: Point[];
  diameter: number;
}

export const oneOrTwoOptions = {
  dotDiameter: numberOption(0.15, [0.05, 1], { title: 'Dot diameter (°)', description: 'The width of each dot.' }),
  jitter: numberOption(0.5, [0, 5], {
    title: 'Position jitter (°)',
    description: 'How far the stimulus may be moved from the centre.',
  }),
  ...timingOptions({ fixationMs: 0, stimulusMs: 0, restMs: 400 }),
  keys: keysOption('fj', 'left, then right'),
  counterbalance: switchOption(false, {
    title: 'Counterbalance the answers',
    description: 'Every other person gets “two” on the left.',
  }),
};

/** For `refine`, in a task whose options have a `spacing`. */
export const dotsApart: [(options: { dotDiameter: number; spacing: number }) => boolean, z.core.$ZodCustomParams] = [
  ({ dotDiameter, spacing }) => dotDiameter < spacing,
  { path: ['dotDiameter'], error: 'Dots must be smaller than their spacing.' },
];

/** A task adds `question`, `task.intro`, `example.one` and `example.two`. */
export const oneOrTwoWording = {
  'choice.one': 'One',
  'choice.two': 'Two',
  'task.answering':
    'Many patterns will be in between, like these. Go with your first impression: we want to know how they look ' +
    `to you.\n\n${HOW_TO_ANSWER}`,
  'example.unclear': 'One or two? You decide',
};

interface SharedOptions extends TrialCounts, Omit<Timing, 'maskMs'> {
  dotDiameter: number;
  jitter: number;
  keys: string;
  counterbalance: boolean;
}

const snugSize = ({ dots, diameter }: Dots): number => 1.15 * span(dots) + 2 * diameter;

function dotsPicture({ dots, diameter }: Dots, size: number): Drawing {
  return { size: round(size), shapes: [dotsShape(dots, diameter)] };
}

export function procedure({ dotDiameter, jitter, stimulusMs }: SharedOptions): string {
  return (
    `The dots were ${dotDiameter}° wide and dark on mid gray. On each trial the pattern was turned and mirrored at ` +
    `random, moved by up to ${jitter}°, and shown ${shownFor(stimulusMs)}.`
  );
}

type SharedMembers = 'answers' | 'outcome' | 'design' | 'instructions' | 'view' | 'size' | 'picture';

/** The members of such a task that follow from a few facts about its dots. */
export function oneOrTwo<Options extends SharedOptions, Geometry extends Dots>(task: {
  /** What there are one or two of. */
  plural: string;
  /** The farthest that a dot can lie from the centre, before jitter. */
  reach(options: Options): number;
  rank: Recipe<Geometry>['rank'];
  /** The dots that the instructions show. */
  examples(options: Options): { one: Point[]; two: Point[]; unclear: Point[][] };
}): Pick<Experiment<Options, Geometry>, SharedMembers> {
  const size = (options: Options): number =>
    round(2 * (task.reach(options) + options.jitter) + options.dotDiameter + 0.01, 2);
  return {
    answers: ['one', 'two'],
    outcome: { label: `“two ${task.plural}”`, of: (answer) => (answer === 'two' ? 1 : 0) },
    size,
    design(stimuli, options, dealing) {
      const choices = options.counterbalance && dealing.slot % 2 === 1 ? ['two', 'one'] : ['one', 'two'];
      return planTrials(stimuli, dealing, {
        ...options,
        previewTrials: 48,
        rank: task.rank,
        arrange: () => ({ choices, placement: randomPlacement(dealing.random, options.jitter) }),
      });
    },
    instructions(options) {
      const { one, two, unclear } = task.examples(options);
      const all = [one, two, ...unclear].flat();
      // The figures are shown small, and their dots must stay visible.
      const diameter = Math.max(options.dotDiameter, span(all) / 32);
      const side = snugSize({ dots: all, diameter });
      const figure = (dots: Point[], caption: string) => ({ drawing: dotsPicture({ dots, diameter }, side), caption });
      return [
        { text: 'task.intro', figures: [figure(one, 'example.one'), figure(two, 'example.two')] },
        { text: 'task.answering', figures: unclear.map((dots) => figure(dots, 'example.unclear')) },
      ];
    },
    view({ dots, diameter }, { choices, placement }, options) {
      const labels = choices.map((answer) => `choice.${answer}`);
      return {
        ...presentation(dotsPicture({ dots: place(dots, placement), diameter }, size(options)), options),
        choices: buttons(labels, options.keys),
        layout: 'row',
      };
    },
    picture: (geometry) => dotsPicture(geometry, snugSize(geometry)),
  };
}
