import { readTrials, type TableColumns } from '../tables/trials.ts';
import { analysisMethods } from '../text/methods.ts';
import { SIMULATED_LABEL, sentences } from '../wording.ts';
import type { Dataset } from './dataset.ts';
import { digest } from './digest.ts';
import { provenanceOf } from './provenance.ts';
import { resultsOf } from './results.ts';
import type { Fit, FitOptions } from './types.ts';

export interface TableOptions extends TableColumns, Pick<FitOptions, 'randomSlope' | 'onProgress'> {
  /** What the report calls the table. */
  name?: string;
  /** The share of 1s that guessing gives. With it, a guess-and-lapse curve is fitted too. */
  guessRate?: number;
  /** Labels the results as simulated. A column `kind` or `run_kind` that says so does the same. */
  simulated?: boolean;
}

/** The options that say how the table is read, without any others that a caller's object holds. */
function columnsIn(options: TableOptions): TableColumns {
  const { predictor, response, participant, stimulus, trials, positive, rivals, where } = options;
  const { coordinates, groups, objects, unit } = options;
  return {
    predictor,
    response,
    participant,
    stimulus,
    trials,
    positive,
    rivals,
    where,
    coordinates,
    groups,
    objects,
    unit,
  };
}

const hashOf = ({ tally, predictors, pooling }: Dataset): string =>
  digest(tally.starts, tally.slots, tally.counts, pooling.cellOf, ...Object.values(predictors));

/** Fits the answers in a table, given as the text of a CSV or TSV file. */
export async function fitTable(text: string, options: TableOptions): Promise<Fit> {
  const { name = 'Table', guessRate, simulated, randomSlope, onProgress } = options;
  const columns = columnsIn(options);
  const trials = await readTrials(text, columns, onProgress);
  const dataset = { ...trials.dataset, guessRate };
  const fit: Omit<Fit, 'methods'> = {
    simulated: Boolean(simulated) || trials.simulated,
    source: {
      name,
      title: name,
      kind: 'table',
      outcome: columns.positive ?? columns.response,
      predictor: dataset.model.label,
      predictorDescription: trials.model?.description ?? 'A column of the table.',
    },
    ...resultsOf(dataset, { randomSlope }),
    published: null,
    exclusions: null,
    conditions: [],
    notes: trials.notes,
    provenance: provenanceOf(hashOf(dataset), null, {
      options: JSON.parse(JSON.stringify({ ...columns, guessRate })),
      model: trials.model?.settings ?? null,
    }),
  };
  return {
    ...fit,
    methods: sentences(fit.simulated && SIMULATED_LABEL, trials.model?.description, analysisMethods(fit)),
  };
}
