import type { Account } from '../experiments/definition.ts';
import type { Drawing } from '../stimuli/drawing.ts';
import type { Pooling } from './statistics/pooled.ts';
import type { Tally } from './statistics/tally.ts';

/** Binary answers with their predictors: what a study and a table are both reduced to. */
export interface Dataset {
  tally: Tally;
  /** By name, a value for each stimulus. */
  predictors: Record<string, Float64Array>;
  pooling: Pooling;
  model: Account;
  rivals: Account[];
  guessRate?: number;
  describe(stimulus: number): { label: string; picture: Drawing | null };
}

export const headlinePredictor = ({ predictors, model }: Dataset): Float64Array => predictors[model.predictors[0]];

/** Pools the stimuli that share a key. */
export function poolBy(keys: ArrayLike<string | number>): Pooling {
  const cells = new Map<string | number, number>();
  const cellOf = Uint32Array.from(keys, (key) => {
    if (!cells.has(key)) cells.set(key, cells.size);
    return cells.get(key) as number;
  });
  return { cellOf, cells: cells.size };
}
