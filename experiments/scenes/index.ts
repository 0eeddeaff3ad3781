import { range, sort } from 'd3-array';
import type { Drawing, Point, Shape } from '../../stimuli/drawing.ts';
import { distance, round } from '../../stimuli/geometry.ts';
import type { Random } from '../../stimuli/random.ts';
import { type Raster, randomScene } from '../../stimuli/scene.ts';
import { defineExperiment, type ImageLibrary, type Stimulus } from '../definition.ts';
import { catchLevel, planTrials } from '../design.ts';
import { buttons, HOW_TO_ANSWER, presentation, shownFor, UNPLACED } from '../display.ts';
import { candidatePairs, obviousPairs, spanningPairs } from './choose-pairs.ts';
import { type ScenesOptions, scenesOptions } from './options.ts';
import { segmentOutlines } from './outlines.ts';
import { logOddsOfSame, marks, type Picture, type Probe, probeDrawing, segmentationOf, toPixels } from './probe.ts';

const ANSWERS = ['same', 'different'] as const;
const GENERATED = { width: 320, height: 240, blobs: 8 };
/** A narrower image leaves no room for the marks. */
const MOST_ASPECT = 5;

async function imageIds(options: ScenesOptions, images: ImageLibrary, random: Random): Promise<string[]> {
  if (options.images.length > 0) return options.images;
  const { width, height, blobs } = GENERATED;
  return Promise.all(range(options.generatedScenes).map(() => images.save(randomScene(width, height, blobs, random))));
}

const nameOf = (index: number): string => `image ${index + 1}`;

function pictureOf(id: string, { width, height }: Raster, size: number, name: string): Picture {
  const longer = Math.max(width, height);
  if (longer > MOST_ASPECT * Math.min(width, height)) {
    throw new Error(`At ${width} × ${height} pixels, ${name} is too narrow: the limit is ${MOST_ASPECT} to 1.`);
  }
  return { id, width: round((size * width) / longer), height: round((size * height) / longer) };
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
      `first impression.\n\n${HOW_TO_ANSWER}`,
    'example.same': 'The same thing',
    'example.different': 'Different things',
    'example.hidden': 'The same thing, partly hidden',
  },
  answers: [...ANSWERS],

  async stimuli(options, { random, images }) {
    const [main, obvious]: Stimulus<Probe>[][] = [[], []];
    const ids = await imageIds(options, images, random);
    const rasters = await Promise.all(ids.map((id) => images.load(id)));
    // Any refusal comes before the slow part.
    const pictures = ids.map((id, index) => pictureOf(id, rasters[index], options.imageSize, nameOf(index)));
    const segmentations = await Promise.all(ids.map((id) => segmentationOf(id, images)));
    for (const [index, picture] of pictures.entries()) {
      const [id, name, image] = [picture.id, nameOf(index), rasters[index]];
      const scene = { picture, image, segmentation: segmentations[index] };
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

  method({ images, generatedScenes, imageSize, pairsPerImage, stimulusMs }) {
    const shown = images.length > 0 ? `${images.length} images` : `${generatedScenes} generated scenes`;
    return (
      `The stimuli were ${shown}, ${imageSize}° along their longer side. On each, ${pairsPerImage} pairs of points ` +
      'were chosen to span the layered model’s log odds that the two share a segment. A trial showed an image with ' +
      `one pair marked by rings ${shownFor(stimulusMs)}, and participants said whether the rings lay on the same ` +
      'thing or on different things.'
    );
  },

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
    probeDrawing(probe, segmentOutlines(probe, await segmentationOf(probe.picture.id, images))),
});
