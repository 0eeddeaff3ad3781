import { setImmediate as breathe } from 'node:timers/promises';
import type { Experiment, ImageLibrary, Stimulus } from '../../experiments/definition.ts';
import manifest from '../../package.json' with { type: 'json' };
import { sha256 } from '../secrets.ts';
import type { Store } from '../store/store.ts';

type Values = Record<string, number>;

/** Work is saved this often, so that another worker on the same stimuli finds it, and a stop loses little. */
const SAVE_EVERY_MS = 500;

async function compute(experiment: Experiment, { key, geometry }: Stimulus, images: ImageLibrary): Promise<Values> {
  const values: Values = {};
  for (const [name, predictor] of Object.entries(experiment.predictors)) {
    values[name] = await predictor.compute(geometry, { hyperparameters: {}, images });
    if (!Number.isFinite(values[name]))
      throw new Error(`The predictor ${name} is not a finite number for the stimulus ${key}.`);
  }
  return values;
}

/** Every predictor of each stimulus, cached by its geometry and by the versions of the task and of the models. */
export async function cachedPredictors(
  store: Store,
  experiment: Experiment,
  stimuli: Stimulus[],
  images: ImageLibrary,
  onProgress?: (share: number) => void,
): Promise<Values[]> {
  const version = [manifest.version, experiment.name, experiment.predictorVersion, Object.keys(experiment.predictors)];
  const keys = stimuli.map(({ geometry }) => sha256(JSON.stringify([version, geometry])));
  const known = new Map<string, Values>();
  const missing = async (): Promise<number[]> => {
    for (const [key, values] of await store.predictors.get(keys.filter((key) => !known.has(key))))
      known.set(key, values);
    return [...keys.keys()].filter((i) => !known.has(keys[i]));
  };

  for (let left = await missing(); left.length > 0; left = await missing()) {
    const computed = new Map<string, Values>();
    const saveAt = performance.now() + SAVE_EVERY_MS;
    for (const i of left) {
      if (!computed.has(keys[i])) computed.set(keys[i], await compute(experiment, stimuli[i], images));
      onProgress?.((known.size + computed.size) / keys.length);
      if (performance.now() > saveAt) break;
    }
    await store.predictors.put([...computed]);
    await breathe();
  }
  return keys.map((key) => known.get(key) as Values);
}
