// How far a job has got, in memory that its worker shares with the thread that waits for it.
import { Refused } from '../refusal.ts';

export type Gauge = Float64Array<SharedArrayBuffer>;

const SHARE = 0;
const UNWANTED = 1;

export const newGauge = (): Gauge => new Float64Array(new SharedArrayBuffer(16));

export const shareDone = (gauge: Gauge): number => gauge[SHARE];

export const isUnwanted = (gauge: Gauge): boolean => gauge[UNWANTED] === 1;

export function markUnwanted(gauge: Gauge): void {
  gauge[UNWANTED] = 1;
}

/** A job's progress callback. It ends the job once nobody wants its result. */
export function reportingTo(gauge: Gauge): (share: number) => void {
  return (share) => {
    if (isUnwanted(gauge)) throw new Refused('ended', 'The work was stopped, since nobody was waiting for it.');
    gauge[SHARE] = share;
  };
}
