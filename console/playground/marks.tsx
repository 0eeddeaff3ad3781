// What the stage and its SVG file show.
import type { JSX } from 'preact';
import { Axes, Dots, Ribs, Silhouette } from '../../analysis/grouping/groups.tsx';
import { Occlusion } from '../../analysis/grouping/occlusion.tsx';
import type { View } from '../../analysis/grouping/view.ts';
import { type Point, slice } from '../../model/index.ts';
import { cornersOf } from './geometry.ts';
import type { Grouped, Question } from './jobs.ts';
import type { Figure } from './work.ts';

/** A result, with what it answers and the slice of it that is chosen. */
export interface Shown extends Grouped {
  question: Question;
  count: number;
}

export interface MarksProps {
  kind: 'dots' | 'shape';
  view: View;
  figure: Figure;
  shown?: Shown;
}

function FieldMarks({ shown }: Pick<MarksProps, 'shown'>): JSX.Element {
  return (
    <g
      class="prediction"
      opacity={shown?.question.occluder ? 0.6 : 0.38}
      dangerouslySetInnerHTML={{ __html: shown?.field ?? '' }}
    />
  );
}

/** The dots follow the pointer at once. One that the model has yet to see is in ink. */
function DotMarks({ view, figure: { points }, shown }: MarksProps): JSX.Element {
  const sliced = shown && slice(shown.grouping, shown.count);
  const labelOf = new Map(shown?.question.points.map((point, index) => [point, sliced?.labels[index] as number]));
  const seen = points.filter((point) => labelOf.has(point));
  const diameter = Math.max(2, Math.min(11, view.width / Math.sqrt(points.length) / 4));
  return (
    <g>
      <FieldMarks shown={shown} />
      {sliced && <Axes view={view} groups={sliced.groups} />}

      <Dots view={view} points={seen} labels={seen.map((point) => labelOf.get(point) as number)} diameter={diameter} />
      <Dots view={view} points={points.filter((point) => !labelOf.has(point))} diameter={diameter} />
    </g>
  );
}

function Parts({ view, shown: { grouping, count } }: { view: View; shown: Shown }): JSX.Element {
  const { sampleLabels, groups } = slice(grouping, count);
  const marks = { view, points: grouping.samples, labels: sampleLabels };
  return (
    <g>
      <Ribs {...marks} groups={groups} />
      <Axes view={view} groups={groups} width={3} />
      <Dots {...marks} diameter={Math.min(6, view.width / 85)} />
    </g>
  );
}

/** The completed outline is known for the best slice only. */
function hiddenIn({ grouping, count }: Shown): Point[][] {
  return 'hidden' in grouping && count === grouping.groups.length ? grouping.hidden : [];
}

function ShapeMarks({ view, figure: { points, occluder }, shown }: MarksProps): JSX.Element {
  const cover = occluder && cornersOf(occluder);
  return (
    <g>
      {points.length > 0 && <Silhouette view={view} points={points} />}
      {cover && <Silhouette view={view} points={cover} fill="#ffffffd0" />}
      <FieldMarks shown={shown} />
      {cover && <Occlusion view={view} occluder={cover} hidden={shown ? hiddenIn(shown) : []} />}
      {shown && <Parts view={view} shown={shown} />}
    </g>
  );
}

export const Marks = (props: MarksProps): JSX.Element =>
  props.kind === 'shape' ? <ShapeMarks {...props} /> : <DotMarks {...props} />;
