import { cross, least, range } from 'd3-array';
import { fitView, type Size, type View } from '../../analysis/grouping/view.ts';
import { box } from '../../analysis/paper-figures/shapes.ts';
import type { Box, Point } from '../../model/index.ts';
import { distance } from '../../stimuli/geometry.ts';

/** In pixels: ends that pass this near each other were meant to meet. */
const MEETING = 30;
/** The share of a stroke, at each end, that may be overshoot. */
const OVERSHOOT = 0.15;

export interface Stage extends Size {
  frame: Box;
}

export const stageView = ({ frame, width, height }: Stage): View => fitView(frame, { width, height, margin: 0 });

export const cornersOf = ([min, max]: Box): Point[] => box(...min, ...max);

/** A hand that closes a loop runs on past its start. This cuts both ends back to just before they meet. */
export function withoutOvershoot(stroke: Point[]): Point[] {
  const reach = Math.floor(OVERSHOOT * stroke.length);
  const gap = ([first, last]: number[]): number => distance(stroke[first], stroke[last]);
  const meeting = least(cross(range(reach), range(stroke.length - reach, stroke.length)), gap);
  return meeting && gap(meeting) < MEETING ? stroke.slice(meeting[0] + 1, meeting[1] - 1) : stroke;
}
