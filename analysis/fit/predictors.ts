import type { Experiment } from '../../experiments/definition.ts';
import type { StudyData } from '../study-data.ts';

export function experimentOf({ experiment, study }: StudyData): Experiment {
  if (experiment) return experiment;
  throw new Error(`“${study.slug}” runs an experiment of your own, which has no model. Export it and fit the table.`);
}

/** By name, each predictor's values for these stimuli. */
export async function predictorColumns(data: StudyData, stimuli: number[]): Promise<Record<string, Float64Array>> {
  const rows = await data.predictorsOf(stimuli);
  const column = (name: string): Float64Array =>
    Float64Array.from(rows, (row, i) => {
      if (Number.isFinite(row[name])) return row[name];
      throw new Error(`The predictor ${name} has no finite value for the stimulus “${data.stimuli[stimuli[i]].key}”.`);
    });
  return Object.fromEntries(Object.keys(experimentOf(data).predictors).map((name) => [name, column(name)]));
}
