import type { Fit } from '../fit/types.ts';
import { FOLDS } from '../statistics/mixed/held-out.ts';
import { counted, list, people, percent, sentences } from '../wording.ts';
import { wideningText } from './sections.ts';

export type Findings = Omit<Fit, 'methods'>;

/** How the answers were analysed. */
export function analysisMethods(fit: Findings): string {
  const { headline, source, comparison, guessAndLapse, conditionalLogit, hyperparameters } = fit;
  if (!headline) return `No fit was possible. ${fit.notEstimated.headline}`;
  const varying = fit.randomSlope ? 'correlated random intercepts and slopes' : 'random intercepts';
  const heldOut = comparison?.model.heldOutLogLoss != null;
  return sentences(
    `The log odds of ${source.outcome} were regressed on ${source.predictor} over ${counted(fit.trials, 'answer')} from`,
    `${people(fit.participants, fit.simulated)},`,
    headline.method === 'firth'
      ? 'by Firth’s penalised likelihood, since the predictor separated the answers.'
      : 'by maximum likelihood.',
    headline.df === null
      ? 'Standard errors treat trials as independent.'
      : `Standard errors were clustered by participant, and intervals use t with ${counted(headline.df, 'degree')} of freedom.`,
    wideningText(headline),
    (fit.randomSlope ?? fit.randomIntercept) &&
      `A mixed logistic model with ${varying} was fitted by Laplace’s approximation.`,
    conditionalLogit && `A conditional logit was fitted to all ${conditionalLogit.answers.length} answers.`,
    guessAndLapse && `A further fit allowed for guessing (${percent(guessAndLapse.guessRate)}) and lapses.`,
    comparison &&
      `The model was compared with ${list(comparison.rivals.map(({ label }) => `“${label}”`))} by AIC${
        heldOut ? ` and by log loss on participants left out, in ${Math.min(FOLDS, fit.participants)} folds` : ''
      }.`,
    comparison?.model.mixedAic != null &&
      'In that comparison, each account had correlated random effects on all its coefficients.',
    hyperparameters &&
      `${counted(hyperparameters.values.length, 'hyperparameter')} were also fitted, and judged on participants left out in ${hyperparameters.folds} folds.`,
    `The analysis used pragnanz ${fit.provenance.version}.`,
  );
}
