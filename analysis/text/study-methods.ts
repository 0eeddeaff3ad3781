// A methods paragraph, made from the settings and counts behind a study's fit.
import type { Experiment } from '../../experiments/definition.ts';
import { conditionsOf, type StudySettings } from '../../experiments/study-settings.ts';
import type { Exclusions } from '../fit/types.ts';
import { count, counted, list, people, SIMULATED_LABEL, sentences } from '../wording.ts';
import { analysisMethods, type Findings } from './methods.ts';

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
    `In all, ${who} started and ${count(runs.finished)} finished.`,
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
    `The predictor, ${fit.source.predictor}, was the ${fit.source.predictorDescription}.`,
    analysisMethods(fit),
  );
}
