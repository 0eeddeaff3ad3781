// Builds a trial's view, in which nothing but what is seen may differ between stimuli.
import { leastIndex, sort } from 'd3-array';
import { polygonArea } from 'd3-polygon';
import type { Drawing, Point, Shape } from '../stimuli/drawing.ts';
import { moved, round, rounded, turned } from '../stimuli/geometry.ts';
import type { Placement } from './definition.ts';
import type { Timing } from './options.ts';
import type { Choice, Screen, TrialView } from './view.ts';

export const UNPLACED: Placement = { mirrored: false, rotationDeg: 0, offset: [0, 0], seed: 0 };

/** Colours for a grouping's members, which stand out on mid gray and to colour-blind eyes. */
export const GROUP_COLOURS = ['#ffd23f', '#0b2f8a', '#ffffff', '#8a1500', '#7fe3ff'];

export function place(points: Point[], { mirrored, rotationDeg, offset }: Placement): Point[] {
  const handed = mirrored ? points.map(([x, y]): Point => [-x, y]) : points;
  return moved(turned(handed, rotationDeg), offset);
}

const leftToRight = (a: Point, b: Point): number => a[0] - b[0] || a[1] - b[1];

/** Dots listed from left to right, so that their order says nothing of how they were made. */
export function dotsShape(points: Point[], diameter: number): Shape {
  return { kind: 'dots', points: sort(rounded(points), leftToRight), diameter: round(diameter) };
}

/** A polygon that starts at its leftmost vertex and runs one way round, for the same reason. */
export function polygonShape(outline: Point[]): Shape {
  const points = rounded(polygonArea(outline) > 0 ? outline : outline.toReversed());
  const start = leastIndex(points, leftToRight);
  return { kind: 'polygon', points: [...points.slice(start), ...points.slice(0, start)] };
}

const ARM: Point[] = [
  [-0.15, 0],
  [0.15, 0],
];

const FIXATION: Drawing = {
  size: 0.4,
  shapes: [ARM, rounded(turned(ARM, 90))].map((points) => ({ kind: 'line', points, width: 0.05 })),
};

/** Fixation, stimulus and mask, each unless its time is 0. The mask's frames share its time. */
export function presentation(
  stimulus: Drawing,
  { fixationMs = 0, stimulusMs = 0, maskMs = 0, restMs = 0 }: Partial<Timing>,
  mask: Drawing[] = [],
): Pick<TrialView, 'screens' | 'prompt' | 'restMs'> {
  const screens: Screen[] = fixationMs > 0 ? [{ role: 'fixation', drawing: FIXATION, ms: fixationMs }] : [];
  if (stimulusMs === 0) return { screens, prompt: stimulus, restMs };
  screens.push({ role: 'stimulus', drawing: stimulus, ms: stimulusMs });
  if (maskMs > 0) for (const drawing of mask) screens.push({ role: 'mask', drawing, ms: round(maskMs / mask.length) });
  return { screens, restMs };
}

export const HOW_TO_ANSWER = 'To answer, click or tap your choice, or press the key shown on it.';

/** A button for each wording key, with the keyboard key at the same position. */
export const buttons = (labels: string[], keys: string): Choice[] =>
  labels.map((label, position) => ({ label, key: keys[position] }));

export const shownFor = (stimulusMs: number): string => (stimulusMs > 0 ? `for ${stimulusMs} ms` : 'until the answer');

/** A `presentation` in a sentence, for a methods section. */
export function flashed(stimulus: string, mask: string, { fixationMs, stimulusMs, maskMs }: Timing): string {
  const fixation = fixationMs > 0 ? `a fixation cross for ${fixationMs} ms, then ` : '';
  const masking = stimulusMs > 0 && maskMs > 0 ? `, then ${mask} for ${maskMs} ms` : '';
  return `A trial showed ${fixation}the ${stimulus} ${shownFor(stimulusMs)}${masking}.`;
}
