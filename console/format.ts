import { count, counted } from '../analysis/wording.ts';
import type { CalibrationMethod } from '../experiments/messages.ts';
import type { RunSummary, StudyDetail } from '../server/console-api.ts';

const DATE_AND_TIME = new Intl.DateTimeFormat(undefined, { dateStyle: 'medium', timeStyle: 'short' });
const TIME = new Intl.DateTimeFormat(undefined, { timeStyle: 'medium' });

export const dateAndTime = (ms: number): string => DATE_AND_TIME.format(ms);

export const timeOfDay = (ms: number): string => TIME.format(ms);

export function duration(ms: number): string {
  const seconds = Math.round(ms / 1000);
  if (seconds < 120) return `${seconds} s`;
  return seconds < 7200 ? `${Math.round(seconds / 60)} min` : `${Math.round(seconds / 3600)} h`;
}

/** A share that is small must not read as none. */
export function share(part: number, whole: number): string {
  const percent = (100 * part) / whole;
  if (part === 0) return '0%';
  return percent < 0.1 ? '<0.1%' : `${percent.toFixed(percent < 10 ? 1 : 0)}%`;
}

export const lengthOf = ({ trials, minutes }: NonNullable<StudyDetail['design']>): string =>
  `${counted(trials, 'trial')}, about ${minutes} min`;

export const titleOf = ({ title, slug }: { title: string; slug: string }): string => title || slug;

/** Each completes "Size …". */
export const CALIBRATIONS: Record<CalibrationMethod, string> = {
  assumed: 'assumed, at 40 pixels a degree',
  lab: 'from the lab’s values',
  measured: 'measured by card and blind spot',
  declined: 'assumed, as calibration was declined',
  failed: 'estimated, as calibration failed',
  shrunk: 'shrunk to fit the window',
};

export const trialsOf = ({ savedTrials, plannedTrials }: Pick<RunSummary, 'savedTrials' | 'plannedTrials'>): string =>
  plannedTrials === null || plannedTrials === savedTrials
    ? count(savedTrials)
    : `${count(savedTrials)} of ${count(plannedTrials)}`;
