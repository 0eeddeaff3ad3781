import type { JSX } from 'preact';
import type { Point } from '../../model/index.ts';
import { INK } from '../report/look.ts';
import { QUIET } from './palette.ts';
import { joinPaths, pathThrough, type View } from './view.ts';

interface OcclusionProps {
  view: View;
  occluder: Point[];
  /** The completed stretches of outline. */
  hidden: Point[][];
}

/** A see-through occluder, and in dashes what the model expects behind it. */
export function Occlusion({ view, occluder, hidden }: OcclusionProps): JSX.Element {
  const pathOf = (points: Point[]): string => pathThrough(points.map(view.toPixel));
  return (
    <g stroke-linejoin="round">
      <path d={`${pathOf(occluder)}Z`} fill={QUIET} fill-opacity="0.1" stroke={QUIET} />
      <path d={joinPaths(hidden.map(pathOf))} fill="none" stroke={INK} stroke-width="1.5" stroke-dasharray="4 3" />
    </g>
  );
}
