import { cross, range } from 'd3-array';
import { distance, pathLength, span } from '../../stimuli/geometry.ts';
import { blobMask } from '../../stimuli/masks.ts';
import { seededRandom } from '../../stimuli/random.ts';
import { type ProtrusionSize, protrusionOf, randomSilhouette } from '../../stimuli/silhouette.ts';
import { defineExperiment, type Stimulus } from '../definition.ts';
import { catchLevel, deck, planTrials } from '../design.ts';
import {
  buttons,
  flashed,
  GROUP_COLOURS,
  HOW_TO_ANSWER,
  place,
  polygonShape,
  presentation,
  UNPLACED,
} from '../display.ts';
import { curveHyperparameters } from '../groupings.ts';
import {
  displaySize,
  obviousSizes,
  type PartsShape,
  probeDrawing,
  QUADRANTS,
  silhouetteDrawing,
  TEST_PART,
  turnTo,
} from './geometry.ts';
import { type PartsOptions, partsOptions } from './options.ts';
import { defaultSalience, explainParts, paperSalience } from './salience.ts';

const CATCH_SHAPES = 16;

function protrusion(shape: PartsShape): number {
  const path = protrusionOf(shape, TEST_PART);
  return pathLength(path) / distance(path[0], path[path.length - 1]);
}

export const parts = defineExperiment<PartsOptions, PartsShape>({
  name: 'parts',
  title: 'Part identification',
  summary: 'Where in a flashed silhouette was this part? After Cohen and Singh (2007).',
  options: partsOptions,
  wording: {
    question: 'Where was this part?',
    'choice.upper-left': 'Upper left',
    'choice.upper-right': 'Upper right',
    'choice.lower-left': 'Lower left',
    'choice.lower-right': 'Lower right',
    'task.intro':
      'Look at the middle of the screen. A shape with **four parts** sticking out of it will appear there for a ' +
      'moment. Try to take in all four.\n\nA blotchy pattern may follow. Ignore it.',
    'task.answering':
      'You then see one of the four parts alone, turned upright. Say **which corner** of the shape it came from.' +
      '\n\nThis is hard, and nobody gets them all right. If you are not sure, make your best guess.\n\n' +
      HOW_TO_ANSWER,
    'example.shape': 'A shape with four parts',
    'example.mask': 'The pattern to ignore',
    'example.probe': 'This part…',
    'example.answer': '…was at the upper right',
  },
  answers: [...QUADRANTS],

  stimuli(options, { random }) {
    const stimulus = (level: string, sizes: ProtrusionSize[], index: number): Stimulus<PartsShape> => ({
      key: `${level} shape ${index + 1}`,
      level,
      features: { base_width: sizes[TEST_PART].base, part_length: sizes[TEST_PART].length },
      geometry: randomSilhouette(sizes, options.bodyDiameter, random),
    });
    const levels = cross(options.baseWidths, options.lengths, (base, length) => ({ base, length }));
    // The other parts come from the same levels, so any of a silhouette's four is as likely to be the one tested.
    const others = (test: ProtrusionSize) => random.shuffled(levels.filter((level) => level !== test)).slice(0, 3);
    return [
      ...cross(levels, range(options.shapesPerLevel), (test, index) =>
        stimulus(`base ${test.base} length ${test.length}`, [test, ...others(test)], index),
      ),
      ...range(CATCH_SHAPES).map((index) => stimulus(catchLevel(), obviousSizes(options), index)),
    ];
  },

  design(stimuli, options, dealing) {
    const { random } = dealing;
    const drawQuadrant = deck(QUADRANTS, random);
    return planTrials(stimuli, dealing, {
      ...options,
      previewTrials: 32,
      rank: protrusion,
      arrange() {
        const [correct, mirrored] = [drawQuadrant(), random.index(2) === 1];
        const placement = { ...UNPLACED, mirrored, rotationDeg: turnTo(correct, mirrored), seed: random.seed() };
        return { choices: [...QUADRANTS], correct, placement };
      },
    });
  },

  instructions() {
    const random = seededRandom(5);
    const sizes = [
      { base: 0.22, length: 0.55 },
      { base: 0.42, length: 0.25 },
      { base: 0.4, length: 0.5 },
      { base: 0.22, length: 0.22 },
    ];
    const [shape, size] = [randomSilhouette(sizes, 3.6, random), 7.5];
    const turned = { ...UNPLACED, rotationDeg: turnTo('upper-right', false) };
    const whole = silhouetteDrawing(shape, size, turned);
    const part = { ...polygonShape(place(protrusionOf(shape, TEST_PART), turned)), colour: GROUP_COLOURS[0] };
    return [
      {
        text: 'task.intro',
        figures: [
          { drawing: whole, caption: 'example.shape' },
          { drawing: { size, shapes: blobMask(size, random) }, caption: 'example.mask' },
        ],
      },
      {
        text: 'task.answering',
        figures: [
          { drawing: probeDrawing(shape, size), caption: 'example.probe' },
          { drawing: { size, shapes: [...whole.shapes, part] }, caption: 'example.answer' },
        ],
      },
    ];
  },

  view(shape, { choices, placement }, options) {
    const size = displaySize(options);
    const mask = { size, shapes: blobMask(size, seededRandom(placement.seed)) };
    const labels = choices.map((quadrant) => `choice.${quadrant}`);
    return {
      ...presentation(silhouetteDrawing(shape, size, placement), options, [mask]),
      prompt: probeDrawing(shape, size, placement),
      choices: buttons(labels, options.keys),
      layout: 'quadrants',
    };
  },

  size: displaySize,

  method: (options) =>
    `Each silhouette was a random smooth body, ${options.bodyDiameter}° across and dark on mid gray, with a ` +
    `protrusion in each quadrant. In body diameters, the test part had a base of ${options.baseWidths.join(', ')} ` +
    `and a length of ${options.lengths.join(', ')}, with ${options.shapesPerLevel} shapes for each combination. The ` +
    `other three parts had other combinations, at random. ${flashed('silhouette', 'a pattern mask', options)} The ` +
    'test part then appeared alone, centred and upright, and participants said which quadrant had held it.',

  outcome: { label: 'a right answer', of: (answer, correct) => (answer === correct ? 1 : 0), guessRate: 0.25 },
  predictors: {
    log_posterior_ratio: { description: 'BHG log posterior ratio, part to no part', compute: paperSalience },
    log_posterior_ratio_default: {
      description: 'Log posterior ratio of the default part model, part to no part',
      compute: defaultSalience,
    },
    protrusion: { description: 'Perimeter of the part over its base width', compute: protrusion },
  },
  predictorVersion: 2,
  model: { label: 'BHG, paper’s parts', predictors: ['log_posterior_ratio'] },
  rivals: [
    { label: 'BHG, default parts', predictors: ['log_posterior_ratio_default'] },
    { label: 'Protrusion', predictors: ['protrusion'] },
  ],
  hyperparameters: curveHyperparameters('part'),
  published: {
    source: 'Froyen, Feldman and Singh (2015), on the data of Cohen and Singh (2007)',
    r2: 0.411,
    lrt: 50.6,
  },
  typicalObserver: { intercept: -0.9, slope: 0.025 },

  picture(shape) {
    const { size, shapes } = silhouetteDrawing(shape, 1.1 * span(shape.outline));
    return { size, shapes: [...shapes, { ...polygonShape(protrusionOf(shape, TEST_PART)), colour: GROUP_COLOURS[0] }] };
  },
  explain: explainParts,
});
