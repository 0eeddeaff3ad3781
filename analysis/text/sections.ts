// What a fit has to say, in the order of a report. The terminal summary and the HTML page both lay this out.
import type { Fit } from '../fit/types.ts';
import type { Comparison } from '../statistics/comparison.ts';
import type { Line } from '../statistics/design.ts';
import { SIGNIFICANCE } from '../statistics/inference.ts';
import type { MixedModel } from '../statistics/mixed/model.ts';
import { THIN_CELL } from '../statistics/pooled.ts';
import type { Headline } from '../statistics/regression.ts';
import {
  capitalised,
  count,
  counted,
  fixed,
  list,
  people,
  percent,
  pText,
  sentences,
  significant,
  span,
} from '../wording.ts';
import { conditionSection, exclusionSection, missingSection } from './sample-sections.ts';
import { type Block, NONE, type Section, section } from './section.ts';

/** The pooled regression is not to be trusted once this share of its cells is thin. */
const TOO_THIN = 0.2;

const withError = (estimate: Line, se: Line, term: keyof Line): string =>
  `${significant(estimate[term])} (${significant(se[term], 3)})`;

export const sampleOf = (fit: Fit): string =>
  `${counted(fit.trials, 'answer')} from ${
    fit.source.kind === 'preview' ? counted(fit.participants, 'preview') : people(fit.participants, fit.simulated)
  }`;

export const isThin = ({ pooledLogOdds: pooled }: Fit): boolean =>
  !pooled || pooled.thinCells > TOO_THIN * pooled.cells;

/** The finding, in one sentence. */
export function findingOf({ headline, source, notEstimated }: Fit): string {
  if (!headline) return `Nothing can be estimated yet. ${notEstimated.headline}`;
  const { estimate, interval, p } = headline;
  const numbers = `slope ${significant(estimate.slope)}, 95% interval ${span(interval.slope)}, ${pText(p)}`;
  if (p >= SIGNIFICANCE) return `The odds of ${source.outcome} show no clear link with the predictor: ${numbers}.`;
  return `The odds of ${source.outcome} ${estimate.slope > 0 ? 'rise' : 'fall'} with the predictor: ${numbers}.`;
}

/** Says which intervals are wider than t makes them, if any. */
export function wideningText({ widening }: Headline): string | false {
  const widened = (['intercept', 'slope'] as const)
    .filter((term) => widening[term] >= 1.005)
    .map((term) => `by ${percent(widening[term] - 1)} for the ${term}`);
  return (
    widened.length > 0 &&
    `The participants’ influence on the fit is skewed, so the interval is widened ${list(widened)}.`
  );
}

function headlineSection(fit: Fit): Section {
  const { headline, logistic, log10BayesFactor } = fit;
  if (!headline) return section('headline', 'Model against answers', ...fit.notes);
  const { estimate, se, interval, df } = headline;
  return section(
    'headline',
    'Model against answers',
    [
      ['Log odds', 'Estimate', 'SE', '95% interval'],
      ...(['intercept', 'slope'] as const).map((term) => [
        capitalised(term),
        significant(estimate[term]),
        significant(se[term]),
        span(interval[term]),
      ]),
    ],
    sentences(
      headline.method === 'firth' &&
        'The predictor separates the answers perfectly, so the best slope would be infinite. This is Firth’s penalised fit.',
      df === null
        ? 'The errors treat trials as independent, so they speak of these answers and not of people in general.'
        : `The errors are clustered by participant, with t on ${counted(df, 'degree')} of freedom. This is the population’s average curve.`,
      wideningText(headline),
    ),
    logistic &&
      log10BayesFactor !== null &&
      `Against the intercept alone, counting single trials: LRT ${fixed(logistic.lrt, 1)}, log10 Bayes factor from BIC ${fixed(log10BayesFactor, 1)}.`,
    ...fit.notes,
  );
}

function comparisonBlocks(comparison: Comparison | null): Block[] {
  if (!comparison) return [];
  const { model, rivals, unfitted, verdict } = comparison;
  const accounts = [model, ...rivals];
  const penalised = accounts.filter((account) => account.penalised).map(({ label }) => `“${label}”`);
  return [
    verdict,
    [
      ['Account', 'AIC', 'Mixed AIC', 'Held-out log loss', 'log10 BF for model'],
      ...accounts.map(({ label, aic, mixedAic, heldOutLogLoss }, i) => [
        i === 0 ? `${label} (model)` : label,
        fixed(aic, 1),
        mixedAic === null ? NONE : fixed(mixedAic, 1),
        heldOutLogLoss === null ? NONE : fixed(heldOutLogLoss, 4),
        i === 0 ? NONE : fixed(rivals[i - 1].log10BayesFactor, 1),
      ]),
    ],
    sentences(
      penalised.length > 0 && `The answers are separated under ${list(penalised)}, so Firth’s fit stands in.`,
      ...unfitted.map(({ label, reason }) => `“${label}” could not be fitted. ${reason}`),
    ),
  ];
}

function rivalSection({ comparison }: Fit): Section | null {
  if (!comparison) return null;
  const accounts = [comparison.model, ...comparison.rivals];
  return section(
    'rivals',
    'Rivals',
    ...comparisonBlocks(comparison),
    sentences(
      accounts.some(({ heldOutLogLoss }) => heldOutLogLoss !== null)
        ? 'Lower AIC and log loss are better. Log loss is in nats an answer, on people left out of the fit.'
        : 'Lower AIC is better.',
      accounts.some(({ mixedAic }) => mixedAic !== null) &&
        'Plain AIC gives everyone one curve, which can favour a wrong account where people differ. The other columns and the verdict give each person their own.',
    ),
  );
}

function pooledSection(fit: Fit): Section | null {
  const { pooledLogOdds: pooled, noiseCeiling: ceiling, published } = fit;
  if (!pooled) return null;
  const { cells, thinCells, estimate, r2, lrt } = pooled;
  return section(
    'pooled',
    'Pooled log odds',
    isThin(fit) &&
      `The cells are too thin to trust this regression: ${count(thinCells)} of ${count(cells)} have fewer than ${THIN_CELL} answers.`,
    [
      ['Least squares', 'Cells', 'Slope', 'R²', 'LRT'],
      [
        fit.simulated ? 'These simulated answers' : 'These answers',
        count(cells),
        significant(estimate.slope),
        fixed(r2, 3),
        lrt === null ? NONE : fixed(lrt, 1),
      ],
      ...(published ? [[published.source, NONE, NONE, fixed(published.r2, 3), fixed(published.lrt, 1)]] : []),
    ],
    ceiling &&
      `Noise ceiling: a perfect predictor would reach an R² of about ${fixed(ceiling.reliability, 3)} (split-half r ${fixed(ceiling.splitHalf, 3)}, with the Spearman–Brown correction).`,
  );
}

function answersSection({ conditionalLogit: logit }: Fit): Section | null {
  if (!logit) return null;
  const { answers, trials, estimate, se, clusteredSe, comparison } = logit;
  return section(
    'answers',
    `All ${answers.length} answers`,
    `A conditional logit on ${counted(trials, 'answer')} (${list(answers)}) gives a slope (SE) of ${withError(estimate, clusteredSe ?? se, 'slope')}, and an intercept of ${withError(estimate, clusteredSe ?? se, 'intercept')} for any answer but ${answers[0]}.`,
    ...comparisonBlocks(comparison),
  );
}

function modelsSection({ logistic, firth, randomIntercept, randomSlope, guessAndLapse }: Fit): Section {
  const row = (name: string, model?: { estimate: Line; se: Line; aic?: number } | null): string[][] => {
    if (!model) return [];
    const { estimate, se, aic } = model;
    return [
      [
        name,
        withError(estimate, se, 'intercept'),
        withError(estimate, se, 'slope'),
        aic === undefined ? NONE : fixed(aic, 1),
      ],
    ];
  };
  const spread = ({ sd, correlation }: MixedModel): string =>
    `Between people, the SD is ${significant(sd[0], 3)} for intercepts${sd.length > 1 ? ` and ${significant(sd[1], 3)} for slopes` : ''}${
      correlation === null ? '' : ` (correlation ${fixed(correlation, 2)})`
    }. A mixed model gives the mean person’s curve, which is usually steeper than the population’s average.`;
  const mixed = randomSlope ?? randomIntercept;
  return section(
    'models',
    'Other fits',
    firth && [
      ['Fit', 'Intercept (SE)', 'Slope (SE)', 'AIC'],
      ...row('Logistic, plain errors', logistic),
      ...row('Firth', { estimate: firth, se: firth.se }),
      ...row('Random intercept', randomIntercept),
      ...row('Random slope', randomSlope),
      ...row('Guess and lapse', guessAndLapse),
    ],
    mixed && spread(mixed),
    guessAndLapse &&
      `With guessing fixed at ${percent(guessAndLapse.guessRate)}, the lapse rate is ${fixed(100 * guessAndLapse.lapseRate, 1)}%.`,
  );
}

function hyperparameterSection({ hyperparameters: fitted }: Fit): Section | null {
  if (!fitted) return null;
  const { values, mixedAic, heldOutLogLoss, fittedAdvantage: gain, winner } = fitted;
  const verdict = winner ? { fitted: 'better than', paper: 'worse than' }[winner] : 'about as well as';
  return section(
    'hyperparameters',
    'The model’s hyperparameters',
    `The fitted values predict people left out ${verdict} the paper’s (${pText(gain.p)}).`,
    [
      ['', 'Paper', 'Fitted', 'Across folds'],
      ...values.map(({ label, paper, fitted, range }) => [
        label,
        significant(paper, 3),
        significant(fitted, 3),
        span(range),
      ]),
      ['Held-out log loss', fixed(heldOutLogLoss.paper, 4), fixed(heldOutLogLoss.fitted, 4), NONE],
      ...(mixedAic ? [['Mixed AIC', fixed(mixedAic.paper, 1), fixed(mixedAic.fitted, 1), NONE]] : []),
    ],
  );
}

/** The sections that have something to say. */
export function sectionsOf(fit: Fit): Section[] {
  return [
    headlineSection(fit),
    rivalSection(fit),
    answersSection(fit),
    pooledSection(fit),
    modelsSection(fit),
    hyperparameterSection(fit),
    conditionSection(fit),
    exclusionSection(fit),
    missingSection(fit),
  ].flatMap((part) => (part?.blocks.length ? part : []));
}
