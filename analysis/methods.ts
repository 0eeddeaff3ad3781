// A methods paragraph, made from the settings and counts behind a fit.
import type { Experiment } from '../experiments/definition.ts';
import { conditionsOf, type StudySettings } from '../experiments/study-settings.ts';
import type { Exclusions, Fit } from './fit.ts';
import { FOLDS } from './statistics/held-out.ts';
import { count, counted, list, people, percent, SIMULATED_LABEL, sentences } from './wording.ts';

type Findings = Omit<Fit, 'methods'>;

function sizing({ mode, screenWidthCm, distanceCm }: StudySettings['calibration']): string {
  const measure = 'measure their screen with a card and their viewing distance with the blind spot';
  return {
    off: 'Screens were not calibrated: a degree was taken as 40 CSS pixels.',
    offer: `Participants could ${measure}; otherwise a degree was taken as 40 CSS pixels.`,
    require: `Participants were asked to ${measure}.`,
    lab: `The screen was ${screenWidthCm} cm wide and viewed from ${distanceCm} cm.`,
  }[mode];
}

function sample({ runs }: Exclusions, { simulated, source }: Findings): string {
  const who = source.kind === 'preview' ? counted(runs.started, 'preview') : people(runs.started, simulated);
  return sentences(
    `Of ${who} that started, ${count(runs.finished)} finished.`.replace(
      'that',
      source.kind === 'person' ? 'who' : 'that',
    ),
    runs.unfinished > 0 && `The ${counted(runs.unfinished, 'unfinished run')} counted as far as answered.`,
    runs.withdrawn + runs.screenedOut > 0 &&
      `Runs that were withdrawn (${count(runs.withdrawn)}) or screened out (${count(runs.screenedOut)}) were not analysed.`,
  );
}

function exclusion({ applied, rules, mainTrials, excludedTrials }: Exclusions): string {
  if (!applied) return 'No exclusion rule was applied.';
  const onPeople = rules.flatMap(({ label, people }) => (people === null ? [] : `${label}: ${count(people)}`));
  const onTrials = rules.flatMap(({ label, people, trials }) => (people === null ? `${label}: ${count(trials)}` : []));
  const targets = [
    ...(onPeople.length > 0 ? [`participants (${onPeople.join('; ')})`] : []),
    `single trials (${onTrials.join('; ')})`,
  ];
  return `Rules fixed before launch excluded ${list(targets)}, in all ${count(excludedTrials)} of ${counted(mainTrials, 'main trial')}.`;
}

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
    (fit.randomSlope ?? fit.randomIntercept) &&
      `A mixed logistic model with ${varying} was fitted by Laplace’s approximation.`,
    conditionalLogit && `A conditional logit was fitted to all ${conditionalLogit.answers.length} answers.`,
    guessAndLapse && `A further fit allowed for guessing (${percent(guessAndLapse.guessRate)}) and lapses.`,
    comparison &&
      `The model was compared with ${list(comparison.rivals.map(({ label }) => `“${label}”`))} by AIC${
        heldOut ? ` and by log loss on participants left out, in ${Math.min(FOLDS, fit.participants)} folds` : ''
      }.`,
    hyperparameters &&
      `${counted(hyperparameters.values.length, 'hyperparameter')} were also fitted, and judged on participants left out in ${hyperparameters.folds} folds.`,
    `The analysis used pragnanz ${fit.provenance.version}.`,
  );
}

export function studyMethods(fit: Findings, experiment: Experiment, settings: StudySettings): string {
  const conditions = conditionsOf(settings);
  const procedures = conditions.map(({ name, options }) => {
    const method = experiment.method(experiment.options.parse(options));
    return conditions.length > 1 ? `Condition ${name}: ${method}` : method;
  });
  return sentences(
    fit.simulated && SIMULATED_LABEL,
    fit.exclusions && sample(fit.exclusions, fit),
    conditions.length > 1 && `Each was assigned to one of ${conditions.length} conditions, which the fit pools.`,
    ...procedures,
    !fit.simulated && `The task ran in a web browser, on jsPsych 8. ${sizing(settings.calibration)}`,
    fit.exclusions && exclusion(fit.exclusions),
    `The predictor, ${fit.source.predictor}, is defined thus: ${fit.source.predictorDescription.replace(/\.?$/, '.')}`,
    analysisMethods(fit),
  );
}
