import { createHash } from 'node:crypto';
import type { Experiment, ImageLibrary, Raster, Stimulus } from '../../experiments/definition.ts';
import { isCatch } from '../../experiments/design.ts';
import { seededRandom } from '../../stimuli/random.ts';

export function imagesInMemory(): ImageLibrary {
  const stored = new Map<string, Raster>();
  return {
    async load(id) {
      const image = stored.get(id);
      if (!image) throw new Error(`No image has the id ${id}.`);
      return image;
    },
    async save(image) {
      const id = createHash('sha256').update(image.data).digest('hex');
      stored.set(id, image);
      return id;
    },
  };
}

/** A task as the server holds it: its stimuli have been through JSON. */
export async function studyOf(task: Experiment, changes = {}, { seed = 1, images = imagesInMemory() } = {}) {
  const options = task.options.parse(changes);
  const made = await task.stimuli(options, { random: seededRandom(seed), images });
  const stimuli: Stimulus[] = JSON.parse(JSON.stringify(made));
  return {
    options,
    images,
    stimuli,
    main: stimuli.filter((stimulus) => !isCatch(stimulus)),
    plan: (slot = 0, preview = false) =>
      task.design(stimuli, options, { random: seededRandom(100 + slot), slot, preview }),
    view: (trial) => task.view(stimuli[trial.stimulus].geometry, trial, options),
    predict: ({ geometry }, name = task.model.predictors[0], hyperparameters = {}) =>
      task.predictors[name].compute(geometry, { hyperparameters, images }),
  };
}
