import type { Experiment, Stimulus } from '../../experiments/definition.ts';
import { isCatch } from '../../experiments/design.ts';
import { imagesInMemory } from '../../scripts/images-in-memory.ts';
import { seededRandom } from '../../stimuli/random.ts';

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
