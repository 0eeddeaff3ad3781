import { range, sort } from 'd3-array';
import { contours } from 'd3-contour';
import type { Segmentation } from '../../model/index.ts';
import type { Drawing, Point, Shape } from '../../stimuli/drawing.ts';
import { distance, round, rounded } from '../../stimuli/geometry.ts';
import type { Random } from '../../stimuli/random.ts';
import { type Raster, randomScene } from '../../stimuli/scene.ts';
import { defineExperiment, type ImageLibrary, type Stimulus } from '../definition.ts';
import { catchLevel, planTrials } from '../design.ts';
import { buttons, GROUP_COLOURS, presentation, UNPLACED } from '../display.ts';
import { candidatePairs, obviousPairs, spanningPairs } from './choose-pairs.ts';
import { type ScenesOptions, scenesOptions } from './options.ts';
import {
  logOddsOfSame,
  marks,
  type Picture,
  type Probe,
  pixelAt,
  probeDrawing,
  segmentationOf,
  sizeOf,
  toPixels,
} from './probe.ts';

const ANSWERS = ['same', 'different'] as const;
const GENERATED = { width: 320, height: 240, blobs: 8 };
/** A narrower image leaves no room for the marks. */
const MOST_ASPECT = 5;

async function imageIds(options: ScenesOptions, images: ImageLibrary, random: Random): Promise<string[]> {
  if (options.images.length > 0) return options.images;
  const { width, height, blobs } = GENERATED;
  return Promise.all(range(options.generatedScenes).map(() => images.save(randomScene(width, height, blobs, random))));
}

function pictureOf(id: string, { width, height }: Raster, size: number, name: string): Picture {
  const longer = Math.max(width, height);
  if (longer > MOST_ASPECT * Math.min(width, height)) {
    throw new Error(`At ${width} × ${height} pixels, ${name} is too narrow: the limit is ${MOST_ASPECT} to 1.`);
  }
  return { id, width: round((size * width) / longer), height: round((size * height) / longer) };
}

/** The edges of the best segmentation's segment at each mark, traced on a grid that is coarse enough for a report. */
function outlines({ picture, points }: Probe, segmentation: Segmentation): Shape[] {
  const [columns, rows] = [picture.width, picture.height].map((side) => Math.round((80 * side) / sizeOf(picture)));
  const toDegrees = ([x, y]: number[]): Point => [
    (x / columns - 0.5) * picture.width * 0.99,
    (y / rows - 0.5) * picture.height * 0.99,
  ];
  const labelAt = (point: Point): number => segmentation.labels[pixelAt(point, picture, segmentation)];
  const grid = range(columns * rows).map((cell) =>
    labelAt(toDegrees([(cell % columns) + 0.5, Math.floor(cell / columns) + 0.5])),
  );
  return [...new Set(points.map(labelAt))].flatMap((label, index) => {
    const inside = grid.map((other) => Number(other === label));
    const rings = contours().size([columns, rows]).contour(inside, 0.5).coordinates.flat();
    const width = round(sizeOf(picture) / 120);
    return rings.map(
      (ring): Shape => ({ kind: 'line', points: rounded(ring.map(toDegrees), 2), width, colour: GROUP_COLOURS[index] }),
    );
  });
}

/** A ball in front of a plank. The instructions have no stored images to show. */
function example(...points: Point[]): Drawing {
  const plank: Shape = {
    kind: 'line',
    points: [
      [-2.6, 1],
      [2.6, -1],
    ],
    width: 1.8,
    colour: '#2f6f8f',
  };
  const ball: Shape = { kind: 'disc', centre: [0, 0], diameter: 3, colour: '#d9903f' };
  return { size: 8, shapes: [plank, ball, ...marks(points, 11)] };
}

export const scenes = defineExperiment<ScenesOptions, Probe>({
  name: 'scenes',
  title: 'Same thing or different things',
  summary: 'Do two marked points of an image lie on one thing? It tests the layered model of segmentation.',
  options: scenesOptions,
  wording: {
    question: 'Same thing or different things?',
    'choice.same': 'Same',
    'choice.different': 'Different',
    'task.intro':
      'You will see a picture with two small rings on it. Say whether the rings lie on the **same** thing or on ' +
      '**different** things. The background counts as a thing too.',
    'task.answering':
      'One thing can be partly hidden by another, and two things can look alike. When it is not clear, go with your ' +
      'first impression.\n\nTo answer, click or tap a button, or press the key shown on it.',
    'example.same': 'The same thing',
    'example.different': 'Different things',
    'example.hidden': 'The same thing, partly hidden',
  },
  answers: [...ANSWERS],

  async stimuli(options, { random, images }) {
    const [main, obvious]: Stimulus<Probe>[][] = [[], []];
    for (const [index, id] of (await imageIds(options, images, random)).entries()) {
      const [name, image] = [`image ${index + 1}`, await images.load(id)];
      const picture = pictureOf(id, image, options.imageSize, name);
      const scene = { picture, image, segmentation: await segmentationOf(id, images) };
      const candidates = candidatePairs(scene, random);
      const stimulus = (geometry: Probe, key: string, level = key): Stimulus<Probe> => {
        const [[x1, y1], [x2, y2]] = geometry.points.map((point) => toPixels(point, picture, image));
        return { key, level, features: { image_id: id, x1_px: x1, y1_px: y1, x2_px: x2, y2_px: y2 }, geometry };
      };
      const pairs = sort(spanningPairs(candidates, options.pairsPerImage), ({ chosenAt }) => chosenAt);
      main.push(...pairs.map((probe, pair) => stimulus(probe, `${name} pair ${pair + 1}`)));
      for (const [answer, probe] of Object.entries(obviousPairs(candidates, scene))) {
        if (probe) obvious.push(stimulus(probe, `${name} plainly ${answer}`, catchLevel(answer)));
      }
    }
    return [...main, ...obvious];
  },

  design: (stimuli, options, dealing) =>
    planTrials(stimuli, dealing, {
      ...options,
      previewTrials: 40,
      rank: ({ chosenAt }) => chosenAt,
      arrange: () => ({ choices: [...ANSWERS], placement: UNPLACED }),
    }),

  instructions: () => [
    {
      text: 'task.intro',
      figures: [
        { drawing: example([-0.7, -0.5], [0.6, 0.6]), caption: 'example.same' },
        { drawing: example([-0.3, 0.2], [2.5, -1]), caption: 'example.different' },
      ],
    },
    { text: 'task.answering', figures: [{ drawing: example([-2.5, 1], [2.5, -1]), caption: 'example.hidden' }] },
  ],

  view: (probe, { choices }, options) => ({
    ...presentation(probeDrawing(probe), options),
    choices: buttons(
      choices.map((answer) => `choice.${answer}`),
      options.keys,
    ),
    layout: 'row',
  }),

  size: ({ imageSize }) => round(imageSize),

  method: ({ images, generatedScenes, imageSize, pairsPerImage, stimulusMs }) =>
    `The stimuli were ${images.length > 0 ? `${images.length} images` : `${generatedScenes} generated scenes of overlapping textured shapes`}, ` +
    `${imageSize}° along their longer side. On each, ${pairsPerImage} pairs of points were chosen to span the layered ` +
    'model’s log odds that the two share a segment. A trial showed an image with one pair marked by rings, ' +
    `${stimulusMs > 0 ? `for ${stimulusMs} ms` : 'until the answer'}, and participants said whether the rings lay on the same thing or on different things.`,

  outcome: { label: '“same thing”', of: (answer) => (answer === 'same' ? 1 : 0) },
  predictors: {
    log_posterior_ratio: {
      description: 'Layered model’s log odds of one segment',
      compute: async (probe, { images }) => logOddsOfSame(probe, await segmentationOf(probe.picture.id, images)),
    },
    distance: { description: 'Distance between the points (degrees)', compute: ({ points }) => distance(...points) },
    colour_difference: {
      description: 'Colour difference (CIE76 ΔE)',
      compute: ({ colourDifference }) => colourDifference,
    },
  },
  predictorVersion: 1,
  model: { label: 'Layered model', predictors: ['log_posterior_ratio'] },
  rivals: [
    { label: 'Distance', predictors: ['distance'] },
    { label: 'Colour difference', predictors: ['colour_difference'] },
    { label: 'Distance and colour difference', predictors: ['distance', 'colour_difference'] },
  ],
  typicalObserver: { intercept: 0, slope: 0.4 },

  picture: (probe) => probeDrawing(probe),
  explain: async (probe, { images }) =>
    probeDrawing(probe, outlines(probe, await segmentationOf(probe.picture.id, images))),
});
