import { z } from 'zod';
import {
  countOption,
  imagesOption,
  keysOption,
  numberOption,
  peoplePerSetOption,
  timingOptions,
  trialOptions,
} from '../options.ts';

const MOST_IMAGES = 60;

export const scenesOptions = z.strictObject({
  images: imagesOption(MOST_IMAGES, {
    title: 'Images',
    description: 'Your own photographs. With none, layered scenes are generated.',
  }),
  generatedScenes: countOption(4, [1, MOST_IMAGES], {
    title: 'Generated scenes',
    description: 'How many to draw when there are no images. Each takes the model a second or two.',
  }),
  pairsPerImage: countOption(30, [2, 40], {
    title: 'Pairs for each image',
    description: 'Pairs of points, spread over the model’s range of probabilities.',
  }),
  imageSize: numberOption(8, [4, 30], { title: 'Image size (°)', description: 'The length of its longer side.' }),
  ...trialOptions(1, 'pair'),
  ...timingOptions({ fixationMs: 0, stimulusMs: 0, restMs: 400 }),
  peoplePerSet: peoplePerSetOption,
  keys: keysOption('fj', 'same, then different'),
});

export type ScenesOptions = z.infer<typeof scenesOptions>;
