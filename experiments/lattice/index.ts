import { cross, range } from 'd3-array';
import { logOdds } from '../../model/index.ts';
import { latticePatch } from '../../stimuli/dots.ts';
import type { Drawing } from '../../stimuli/drawing.ts';
import { polar, round } from '../../stimuli/geometry.ts';
import { dotMask } from '../../stimuli/masks.ts';
import { seededRandom } from '../../stimuli/random.ts';
import { type Account, defineExperiment, type ModelContext, type Predictor, type Stimulus } from '../definition.ts';
import { catchLevel, planTrials, randomPlacement } from '../design.ts';
import { buttons, flashed, HOW_TO_ANSWER, presentation, UNPLACED } from '../display.ts';
import { curveHyperparameters, explainDots, paperModel } from '../groupings.ts';
import {
  DIRECTIONS,
  type Direction,
  directionIcon,
  type Lattice,
  latticeDrawing,
  oriented,
  vectorOf,
} from './geometry.ts';
import { type LatticeOptions, latticeOptions } from './options.ts';

const SIDE = 5;
const ROWS = range(SIDE * SIDE).map((index) => Math.floor(index / SIDE));
const COLUMNS = range(SIDE * SIDE).map((index) => index % SIDE);

// Straight rows pay nothing for bending.
const { variance, length } = curveHyperparameters('contour');

const spacingOf = ({ aperture, spacingsAcross }: LatticeOptions): number => aperture / spacingsAcross;

/** `along` and `across` are |a| and |b|, in the options' spacing. */
function latticeOf(along: number, across: number, angleDeg: number, options: LatticeOptions): Lattice {
  const spacing = spacingOf(options);
  const { aperture, dotShare } = options;
  return { a: [along * spacing, 0], b: polar(across * spacing, angleDeg), aperture, diameter: dotShare * spacing };
}

/** Crowded rows, far apart. */
const obviousLattice = (options: LatticeOptions): Lattice => latticeOf(0.55, 1.65, 90, options);

const relativeLength = (lattice: Lattice, direction: Direction): number =>
  Math.hypot(...vectorOf(lattice, direction)) / Math.hypot(...lattice.a);

function logRatio(lattice: Lattice, direction: Direction, context: ModelContext): number {
  const patch = latticePatch(lattice.a, vectorOf(lattice, direction), 0, SIDE - 1);
  return logOdds(patch, [COLUMNS], [ROWS], paperModel('contour', context));
}

const bhg = (direction: Direction): Predictor<Lattice> => ({
  description: `BHG log posterior ratio, ${direction} to a`,
  compute: (lattice, context) => logRatio(lattice, direction, context),
});

const distanceLaw = (direction: Direction): Predictor<Lattice> => ({
  description: `Extra length of ${direction}, |${direction}|/|a| − 1`,
  compute: (lattice) => relativeLength(lattice, direction) - 1,
});

const account = (label: string, name: string): Account => ({
  label,
  predictors: [name],
  alternatives: { b: name, c: `${name}_c`, d: `${name}_d` },
});

export const lattice = defineExperiment<LatticeOptions, Lattice>({
  name: 'lattice',
  title: 'Dot lattices',
  summary: 'Which way do the dots of a flashed lattice line up? After Kubovy and Wagemans (1995).',
  options: latticeOptions,
  wording: {
    question: 'Which way did the dots line up?',
    'choice.direction1': 'First direction',
    'choice.direction2': 'Second direction',
    'choice.direction3': 'Third direction',
    'choice.direction4': 'Fourth direction',
    'task.intro':
      'Look at the middle of the screen. A pattern of dots will appear there for a moment. The dots tend to line up ' +
      'in parallel rows: notice **which way the rows run**.\n\nScattered dots may follow. Ignore them.',
    'task.answering':
      'You then get four circles with a line in each. Choose the line that runs **the same way as the rows** that you ' +
      'saw.\n\nOften the rows could run more than one way. Go with your first impression.\n\n' +
      HOW_TO_ANSWER,
    'example.rising': 'These rows rise to the right',
    'example.falling': 'These rows fall steeply',
    'example.seen': 'If you saw this…',
    'example.chosen': '…choose this',
  },
  answers: [...DIRECTIONS],

  stimuli(options) {
    const levels = cross(options.anglesDeg, options.ratios, (angle, ratio): Stimulus<Lattice> => {
      const key = `ratio ${ratio} angle ${angle}`;
      return { key, level: key, features: { ratio, angle_deg: angle }, geometry: latticeOf(1, ratio, angle, options) };
    });
    const key = catchLevel('a');
    return [...levels, { key, level: key, features: { ratio: 3, angle_deg: 90 }, geometry: obviousLattice(options) }];
  },

  design: (stimuli, options, dealing) =>
    planTrials(stimuli, dealing, {
      ...options,
      previewTrials: 36,
      rank: (geometry) => relativeLength(geometry, 'b'),
      arrange: () => ({
        choices: dealing.random.shuffled(DIRECTIONS),
        placement: randomPlacement(dealing.random, spacingOf(options)),
      }),
    }),

  instructions(options) {
    const rising = oriented(obviousLattice(options), { ...UNPLACED, rotationDeg: -25 });
    const falling = oriented(latticeOf(0.8, 1.4, 90, options), { ...UNPLACED, rotationDeg: 70 });
    const framed = (example: Lattice): Drawing => ({ ...latticeDrawing(example), size: 1.1 * example.aperture });
    return [
      {
        text: 'task.intro',
        figures: [
          { drawing: framed(rising), caption: 'example.rising' },
          { drawing: framed(falling), caption: 'example.falling' },
        ],
      },
      {
        text: 'task.answering',
        figures: [
          { drawing: framed(rising), caption: 'example.seen' },
          { drawing: { ...directionIcon(rising.a), size: 2 }, caption: 'example.chosen' },
        ],
      },
    ];
  },

  view(geometry, { choices, placement }, options) {
    const shown = oriented(geometry, placement);
    const random = seededRandom(placement.seed);
    // As many dots as a square lattice shows, whatever the stimulus.
    const count = Math.round((Math.PI / 4) * options.spacingsAcross ** 2);
    const mask = range(options.maskFrames).map(
      (): Drawing => ({ size: shown.aperture, shapes: [dotMask(shown.aperture, count, shown.diameter, random)] }),
    );
    const labels = choices.map((_, position) => `choice.direction${position + 1}`);
    return {
      ...presentation(latticeDrawing(shown, placement.offset), options, mask),
      choices: buttons(labels, options.keys).map((button, position) => ({
        ...button,
        icon: directionIcon(vectorOf(shown, choices[position] as Direction)),
      })),
      layout: 'row',
    };
  },

  size: ({ aperture }) => aperture,

  method: (options) =>
    `Lattices of dark dots, ${round(options.dotShare * spacingOf(options), 2)}° wide, lay on mid gray behind a round ` +
    `aperture of ${options.aperture}°, at a random orientation and position. The shorter basis vector a was ` +
    `${round(spacingOf(options), 2)}° long, |b|/|a| was ${options.ratios.join(', ')}, and the angle between them ` +
    `was ${options.anglesDeg.join('°, ')}°. ${flashed('lattice', 'a moving random-dot mask', options)} Participants ` +
    'chose the direction of grouping from four shuffled icons: a, b and the two diagonals.',

  outcome: {
    label: 'grouping along the wider spacing (b, not a)',
    of: (answer) => (({ a: 0, b: 1 }) as const)[answer] ?? null,
  },
  predictors: {
    log_posterior_ratio: bhg('b'),
    log_posterior_ratio_c: bhg('c'),
    log_posterior_ratio_d: bhg('d'),
    relative_distance: distanceLaw('b'),
    relative_distance_c: distanceLaw('c'),
    relative_distance_d: distanceLaw('d'),
  },
  predictorVersion: 1,
  model: account('BHG', 'log_posterior_ratio'),
  rivals: [account('Pure distance law', 'relative_distance')],
  hyperparameters: { variance, length },
  typicalObserver: { intercept: 0, slope: 0.25 },

  picture: (geometry) => latticeDrawing(geometry),
  explain(geometry, context) {
    const patch = latticePatch(geometry.a, geometry.b, -2, 2);
    return explainDots({ dots: patch, diameter: geometry.diameter }, [COLUMNS], [ROWS], paperModel('contour', context));
  },
});
