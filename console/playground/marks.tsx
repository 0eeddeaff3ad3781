// What the stage and its SVG file show.
import type { JSX } from 'preact';
import { Axes, Dots, Ribs, Silhouette } from '../../analysis/grouping/groups.tsx';
import { QUIET } from '../../analysis/grouping/palette.ts';
import { pathThrough, type View } from '../../analysis/grouping/view.ts';
import { INK } from '../../analysis/report/look.ts';
import { type Box, type Point, slice } from '../../model/index.ts';
import { cornersOf } from './geometry.ts';
import type { Grouped, Question } from './jobs.ts';
import type { Figure } from './work.ts';

/** A result, with what it answers and the slice of it that is chosen. */
export interface Shown extends Grouped {
  question: Question;
  count: number;
}

interface MarksProps {
  view: View;
  figure: Figure;
  shown?: Shown;
}

function FieldMarks({ shown }: Pick<MarksProps, 'shown'>): JSX.Element {
  return <g class="prediction" opacity="0.38" dangerouslySetInnerHTML={{ __html: shown?.field ?? '' }} />;
}

function Cover({ view, box }: { view: View; box: Box }): JSX.Element {
  const d = `${pathThrough(cornersOf(box).map(view.toPixel))}Z`;
  return <path d={d} fill="#dfe3e9" fill-opacity="0.88" stroke={QUIET} />;
}

/** The dots follow the pointer at once. One that the model has yet to see is in ink. */
export function DotMarks({ view, figure: { points }, shown }: MarksProps): JSX.Element {
  const sliced = shown && slice(shown.grouping, shown.count);
  const labelOf = new Map(shown?.question.points.map((point, index) => [point, sliced?.labels[index] as number]));
  const seen = points.filter((point) => labelOf.has(point));
  const diameter = Math.max(2, Math.min(11, view.width / Math.sqrt(points.length) / 4));
  return (
    <g>
      <FieldMarks shown={shown} />
      {sliced && <Axes view={view} groups={sliced.groups} />}
      <g class="dots">
        <Dots
          view={view}
          points={seen}
          labels={seen.map((point) => labelOf.get(point) as number)}
          diameter={diameter}
        />
        <Dots view={view} points={points.filter((point) => !labelOf.has(point))} diameter={diameter} />
      </g>
    </g>
  );
}

function Parts({ view, shown: { grouping, count } }: { view: View; shown: Shown }): JSX.Element {
  const { sampleLabels, groups } = slice(grouping, count);
  const marks = { view, points: grouping.samples, labels: sampleLabels };
  // The completed outline is that of the best slice.
  const hidden: Point[][] = 'hidden' in grouping && count === grouping.groups.length ? grouping.hidden : [];
  const completion = hidden.map((stretch) => pathThrough(stretch.map(view.toPixel))).join('');
  return (
    <g>
      <Ribs {...marks} groups={groups} />
      <Axes view={view} groups={groups} width={3} />
      <Dots {...marks} diameter={Math.min(6, view.width / 85)} />
      <path class="completion" d={completion} fill="none" stroke={INK} stroke-width="2" stroke-dasharray="5 4" />
    </g>
  );
}

export function ShapeMarks({ view, figure: { points, occluder }, shown }: MarksProps): JSX.Element {
  return (
    <g>
      {points.length > 0 && <Silhouette view={view} points={points} />}
      {occluder && <Cover view={view} box={occluder} />}
      <FieldMarks shown={shown} />
      {shown && <Parts view={view} shown={shown} />}
    </g>
  );
}
