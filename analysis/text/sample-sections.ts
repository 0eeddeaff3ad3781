// The sections on which answers were fitted, and on what they could not support.
import type { BriefFit, Estimates, Fit } from '../fit/types.ts';
import { capitalised, count, counted, list, sentences, significant, span } from '../wording.ts';
import { NONE, type Section, section, type Table } from './section.ts';

function briefTable(heading: string, fits: [string, Omit<BriefFit, 'reason'>][]): Table {
  return [
    [heading, 'People', 'Answers', 'Slope', '95% interval'],
    ...fits.map(([name, { participants, trials, headline }]) => [
      name,
      count(participants),
      count(trials),
      headline ? significant(headline.estimate.slope) : NONE,
      headline ? span(headline.interval.slope) : NONE,
    ]),
  ];
}

export function conditionSection({ conditions }: Fit): Section {
  return section(
    'conditions',
    'Conditions',
    conditions.length > 0 &&
      briefTable(
        'Condition',
        conditions.map((condition) => [condition.name, condition]),
      ),
    ...conditions.map(({ name, reason }) => reason && `No fit for ${name}. ${reason}`),
  );
}

export function exclusionSection(fit: Fit): Section | null {
  if (!fit.exclusions?.runs.started) return null;
  const { applied, runs, rules, mainTrials, excludedTrials, without } = fit.exclusions;
  const outside = mainTrials - (applied ? excludedTrials : 0) - fit.trials;
  return section(
    'exclusions',
    'Exclusions',
    sentences(
      `${counted(runs.started, 'run')} started and ${count(runs.finished)} finished.`,
      runs.unfinished > 0 && `Unfinished runs (${count(runs.unfinished)}) are fitted as far as they got.`,
      runs.withdrawn + runs.screenedOut > 0 &&
        `Withdrawn (${count(runs.withdrawn)}) and screened-out (${count(runs.screenedOut)}) runs are never fitted.`,
      applied ? 'The rules leave out' : 'Previews are fitted whole. In a study, the rules would leave out',
      `${count(excludedTrials)} of ${counted(mainTrials, 'main trial')}.`,
      outside > 0 && `The binary fit has no place for ${counted(outside, 'other answer')}.`,
    ),
    [
      ['Rule', 'People', 'Trials'],
      ...rules.map(({ label, people, trials }) => [
        capitalised(label),
        people === null ? NONE : count(people),
        count(trials),
      ]),
    ],
    applied &&
      excludedTrials > 0 &&
      briefTable('Fit', [
        ['With exclusions', fit],
        ['Without', without],
      ]),
  );
}

const ESTIMATE_NAMES: Record<Exclude<keyof Estimates, 'headline'>, string> = {
  logistic: 'maximum likelihood',
  firth: 'Firth’s fit',
  log10BayesFactor: 'Bayes factor',
  pooledLogOdds: 'pooled log odds',
  noiseCeiling: 'noise ceiling',
  randomIntercept: 'random intercept',
  randomSlope: 'random slope',
  comparison: 'rivals',
  guessAndLapse: 'guess and lapse',
  conditionalLogit: 'conditional logit',
  hyperparameters: 'hyperparameters',
};

export function missingSection({ notEstimated }: Fit): Section {
  const namesByReason = new Map<string, string[]>();
  for (const [key, name] of Object.entries(ESTIMATE_NAMES)) {
    const reason = notEstimated[key as keyof Estimates];
    if (reason && reason !== notEstimated.headline)
      namesByReason.set(reason, [...(namesByReason.get(reason) ?? []), name]);
  }
  return section(
    'missing',
    'Not estimated',
    ...[...namesByReason].map(([reason, names]) => `${capitalised(list(names))}. ${reason}`),
  );
}
