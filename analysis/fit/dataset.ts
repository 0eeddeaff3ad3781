import type { Account } from '../../experiments/definition.ts';
import type { Drawing } from '../../stimuli/drawing.ts';
import { binaryDesign, type Design } from '../statistics/design.ts';
import type { Pooling } from '../statistics/pooled.ts';
import type { Tally } from '../statistics/tally.ts';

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

/** The binary design of an account's predictors. */
export const designOf = ({ tally, predictors }: Pick<Dataset, 'tally' | 'predictors'>, account: Account): Design =>
  binaryDesign(
    account.predictors.map((name) => predictors[name]),
    tally.totals,
  );
