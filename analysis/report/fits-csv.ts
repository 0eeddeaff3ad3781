import { type CsvValue, csvRows } from '../csv.ts';
import type { BriefFit, Fit } from '../fit/types.ts';
import type { Comparison } from '../statistics/comparison.ts';
import type { Line } from '../statistics/design.ts';
import type { Interval } from '../statistics/inference.ts';
import type { MixedModel } from '../statistics/mixed/model.ts';
import type { Regression } from '../statistics/regression.ts';

/** The columns of `fitsCsv`, with what each holds. */
export const FITS_COLUMNS = {
  data_kind: 'Where the answers came from: person, preview, simulated or table.',
  analysis: 'Which fit the row belongs to.',
  term: 'The quantity.',
  estimate: 'Its value. Empty if it could not be estimated.',
  se: 'Its standard error: clustered by participant for headline fits of several people.',
  ci_low: 'The lower end of its 95% interval.',
  ci_high: 'The upper end of its 95% interval.',
  note: 'Why nothing could be estimated.',
} as const;

type Row = [term: string, estimate: number | null, se?: number, ...interval: Interval | []];

const lineRows = (estimate: Line, se?: Line | null, interval?: Line<Interval>): Row[] =>
  (['intercept', 'slope'] as const).map(
    (term) => [term, estimate[term], se?.[term], ...(interval?.[term] ?? [])] as Row,
  );

const values = (terms: Record<string, number | null | undefined>): Row[] =>
  Object.entries(terms).flatMap(([term, value]): Row[] => (value == null ? [] : [[term, value]]));

const briefRows = ({ trials, participants, headline }: Omit<BriefFit, 'reason'>): Row[] => [
  ...(headline ? lineRows(headline.estimate, headline.se, headline.interval) : []),
  ...values({
    p: headline?.p,
    df: headline?.df,
    widening_intercept: headline?.widening.intercept,
    widening_slope: headline?.widening.slope,
    trials,
    participants,
  }),
];

const regressionRows = ({ estimate, se, clusteredSe, logLikelihood, lrt, aic }: Regression): Row[] => [
  ...lineRows(estimate, se),
  ...values({ clustered_se_intercept: clusteredSe?.intercept, clustered_se_slope: clusteredSe?.slope }),
  ...values({ log_likelihood: logLikelihood, lrt, aic }),
];

const mixedRows = ({ estimate, se, sd, correlation, logLikelihood, aic }: MixedModel): Row[] => [
  ...lineRows(estimate, se),
  ...values({ sd_intercept: sd[0], sd_slope: sd[1], correlation, log_likelihood: logLikelihood, aic }),
];

type Analysis = [name: string, rows: Row[] | null | undefined];

function comparisonRows(prefix: string, comparison: Comparison | null | undefined): Analysis[] {
  if (!comparison) return [];
  return [comparison.model, ...comparison.rivals].map((account, i) => [
    `${prefix}${i === 0 ? 'model' : 'rival'}: ${account.label}`,
    [
      ...account.coefficients.map((value, j): Row => [['intercept', ...account.predictors][j], value]),
      ...values({
        log_likelihood: account.logLikelihood,
        aic: account.aic,
        mixed_aic: account.mixedAic,
        held_out_log_loss: account.heldOutLogLoss,
        log10_bayes_factor_for_model: comparison.rivals[i - 1]?.log10BayesFactor,
      }),
    ],
  ]);
}

function analysesOf(fit: Fit): Analysis[] {
  const { logistic, firth, pooledLogOdds: pooled, noiseCeiling, guessAndLapse: lapse, hyperparameters } = fit;
  return [
    ['headline', briefRows(fit)],
    ['logistic', logistic && [...regressionRows(logistic), ...values({ log10_bayes_factor: fit.log10BayesFactor })]],
    ['firth', firth && lineRows(firth, firth.se)],
    [
      'pooledLogOdds',
      pooled && [...lineRows(pooled.estimate), ...values({ r2: pooled.r2, lrt: pooled.lrt, cells: pooled.cells })],
    ],
    [
      'noiseCeiling',
      noiseCeiling && values({ split_half: noiseCeiling.splitHalf, reliability: noiseCeiling.reliability }),
    ],
    ['randomIntercept', fit.randomIntercept && mixedRows(fit.randomIntercept)],
    ['randomSlope', fit.randomSlope && mixedRows(fit.randomSlope)],
    ...comparisonRows('', fit.comparison),
    ['conditionalLogit', fit.conditionalLogit && regressionRows(fit.conditionalLogit)],
    ...comparisonRows('conditionalLogit ', fit.conditionalLogit?.comparison),
    [
      'guessAndLapse',
      lapse && [
        ...lineRows(lapse.estimate, lapse.se),
        ...values({
          guess_rate: lapse.guessRate,
          lapse_rate: lapse.lapseRate,
          log_likelihood: lapse.logLikelihood,
          aic: lapse.aic,
        }),
      ],
    ],
    [
      'hyperparameters',
      hyperparameters && [
        ...hyperparameters.values.map(({ name, fitted }): Row => [name, fitted]),
        ['held_out_log_loss_paper', hyperparameters.heldOutLogLoss.paper],
        ['held_out_log_loss_fitted', hyperparameters.heldOutLogLoss.fitted],
      ],
    ],
    ['withoutExclusions', fit.exclusions && briefRows(fit.exclusions.without)],
    ...fit.conditions.map((condition): Analysis => [`condition: ${condition.name}`, briefRows(condition)]),
  ];
}

/** Every estimate of a fit, one to a row. */
export function fitsCsv(fit: Fit): string {
  const kind = fit.simulated ? 'simulated' : fit.source.kind;
  const estimated = analysesOf(fit).flatMap(([name, rows]) =>
    (rows ?? []).map(([term, estimate, se, low, high]): CsvValue[] => [
      kind,
      name,
      term,
      estimate,
      se,
      low,
      high,
      null,
    ]),
  );
  const missing = Object.entries(fit.notEstimated).map(([name, reason]) => [
    kind,
    name,
    null,
    null,
    null,
    null,
    null,
    reason,
  ]);
  return csvRows([Object.keys(FITS_COLUMNS), ...estimated, ...missing]);
}
