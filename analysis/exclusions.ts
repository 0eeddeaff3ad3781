// The rules by which answers are left out of a fit. Nothing is deleted.
import type { StudySettings } from '../experiments/study-settings.ts';
import type { AnswerRow, RunRecord } from './study-data.ts';

export type ExclusionSettings = StudySettings['exclusions'];
export type PersonRule = 'catch-trials' | 'failed-calibration';
export type TrialRule = 'too-fast' | 'too-slow' | 'dropped-frames' | 'lost-focus' | 'seen-before';
export type ExclusionRule = PersonRule | TrialRule;

export type CatchAnswer = Pick<AnswerRow, 'role' | 'correct' | 'answer'>;
export type TrialQuality = Pick<AnswerRow, 'rtMs' | 'droppedFrames' | 'focusLost' | 'seenBefore'>;

interface Rule<Name, Subject extends unknown[]> {
  rule: Name;
  label: string;
  isBroken(...subject: Subject): boolean;
}

function catchAccuracy(answers: CatchAnswer[]): number {
  const catches = answers.filter(({ role }) => role === 'catch');
  return catches.length === 0 ? 1 : catches.filter(({ answer, correct }) => answer === correct).length / catches.length;
}

const when = <T>(inForce: boolean, rule: T): T[] => (inForce ? [rule] : []);

type RuleOnPeople = Rule<PersonRule, [run: Pick<RunRecord, 'calibration'>, answers: CatchAnswer[]]>;

/** The rules in force that leave out all of a person's answers. */
export function personRules({ minCatchAccuracy, failedCalibration }: ExclusionSettings): RuleOnPeople[] {
  return [
    ...when<RuleOnPeople>(minCatchAccuracy > 0, {
      rule: 'catch-trials',
      label: `under ${Number((100 * minCatchAccuracy).toFixed(1))}% of catch trials right`,
      isBroken: (_, answers) => catchAccuracy(answers) < minCatchAccuracy,
    }),
    ...when<RuleOnPeople>(failedCalibration, {
      rule: 'failed-calibration',
      label: 'failed calibration',
      isBroken: ({ calibration }) => calibration === 'failed',
    }),
  ];
}

type RuleOnTrials = Rule<TrialRule, [trial: TrialQuality]>;

/** The rules in force that leave out single trials. */
export function trialRules(settings: ExclusionSettings): RuleOnTrials[] {
  const { minRtMs, maxRtMs } = settings;
  return [
    ...when<RuleOnTrials>(minRtMs > 0, {
      rule: 'too-fast',
      label: `faster than ${minRtMs} ms`,
      isBroken: ({ rtMs }) => rtMs < minRtMs,
    }),
    { rule: 'too-slow', label: `slower than ${maxRtMs / 1000} s`, isBroken: ({ rtMs }) => rtMs > maxRtMs },
    ...when<RuleOnTrials>(settings.droppedFrames, {
      rule: 'dropped-frames',
      label: 'flash of the wrong length',
      isBroken: ({ droppedFrames }) => droppedFrames > 0,
    }),
    ...when<RuleOnTrials>(settings.lostFocus, {
      rule: 'lost-focus',
      label: 'page lost focus',
      isBroken: ({ focusLost }) => focusLost,
    }),
    ...when<RuleOnTrials>(settings.seenBefore, {
      rule: 'seen-before',
      label: 'flash repeated after a reload',
      isBroken: ({ seenBefore }) => seenBefore,
    }),
  ];
}

export interface BrokenRule<Name> {
  rule: Name;
  label: string;
}

const named = <Name>({ rule, label }: BrokenRule<Name>): BrokenRule<Name> => ({ rule, label });

/** The rules that leave this whole run out. Only its catch trials are looked at, so it is enough to pass those. */
export function runExclusions(
  run: Pick<RunRecord, 'calibration'>,
  answers: CatchAnswer[],
  settings: ExclusionSettings,
): BrokenRule<PersonRule>[] {
  return personRules(settings)
    .filter((rule) => rule.isBroken(run, answers))
    .map(named);
}

/** The rules that leave this trial out. */
export function trialExclusions(trial: TrialQuality, settings: ExclusionSettings): BrokenRule<TrialRule>[] {
  return trialRules(settings)
    .filter((rule) => rule.isBroken(trial))
    .map(named);
}

/** Withdrawn and screened-out runs are never fitted. Unfinished ones are, as far as they got. */
export const isFitted = ({ status }: Pick<RunRecord, 'status'>): boolean =>
  status !== 'withdrawn' && status !== 'screened-out';
