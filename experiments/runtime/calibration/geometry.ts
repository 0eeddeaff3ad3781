import type { CalibrationMethod } from '../../messages.ts';

export interface Calibration {
  method: CalibrationMethod;
  /** In CSS pixels. */
  pixelsPerDegree: number;
  /** The display and zoom for which it holds, and their pixel ratio. */
  display: string;
  pixelRatio: number;
}

export const ASSUMED_PIXELS_PER_DEGREE = 40;
/** Used with the card alone, when the blind spot cannot be measured. */
export const ASSUMED_DISTANCE_CM = 57;

/** An ID-1 card, such as a bank card. */
export const CARD_CM = { long: 8.56, short: 5.398 };
export const SWEEPS = 5;

const BLIND_SPOT_DEG = 13.5;
const CARD_TOLERANCE = 0.08;
const SWEEP_TOLERANCE = 0.15;
const FEWEST_SWEEPS = 4;
const DISTANCE_CM = { least: 20, most: 120 };

/** Why a measurement is not believed. `calibration.PROBLEM` is the advice. */
export type Problem = 'cards-differ' | 'too-far' | 'scattered' | 'implausible' | 'too-large';

const tan = (degrees: number): number => Math.tan((degrees * Math.PI) / 180);
const mean = (values: number[]): number => values.reduce((sum, value) => sum + value) / values.length;

/** At the centre of gaze. */
export function pixelsPerDegree(pixelsPerCm: number, distanceCm: number): number {
  return 2 * tan(0.5) * distanceCm * pixelsPerCm;
}

/** Pixels a centimetre, from two matches of the card's long side: one from too small and one from too large. */
export function judgeCard(first: number, second: number): number | Problem {
  const length = mean([first, second]);
  return Math.abs(first - second) > CARD_TOLERANCE * length ? 'cards-differ' : length / CARD_CM.long;
}

/** The viewing distance in centimetres, from how far the ball was from the square each time that it vanished. */
export function judgeSweeps(offsetsCm: number[]): number | Problem {
  const median = Float64Array.from(offsetsCm).sort()[Math.floor(offsetsCm.length / 2)];
  const kept = offsetsCm.filter((offset) => Math.abs(offset - median) <= SWEEP_TOLERANCE * median);
  if (kept.length < FEWEST_SWEEPS) return 'scattered';
  const distance = mean(kept) / tan(BLIND_SPOT_DEG);
  return distance < DISTANCE_CM.least || distance > DISTANCE_CM.most ? 'implausible' : distance;
}
