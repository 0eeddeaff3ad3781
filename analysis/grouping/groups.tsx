// The marks of a grouping. Each is an SVG group in the pixels of a view, so that they can be laid over one another.
import { groups as groupBy, least, range } from 'd3-array';
import type { JSX } from 'preact';
import { axisPoints, type Cloud, type Form, type Grouping, type Point, slice } from '../../model/index.ts';
import { distance, polar } from '../../stimuli/geometry.ts';
import { INK } from '../report/look.ts';
import { groupColour, RULE, WASH } from './palette.ts';
import { joinPaths, pathThrough, type View } from './view.ts';

interface Marks {
  view: View;
  points: Point[];
}

/** One path for each colour, which keeps a picture of many thousand dots small and quick. */
export function Strokes({ paths, colourOf, ...paint }: StrokesProps): JSX.Element {
  return (
    <g fill="none" stroke-linecap="round" stroke-linejoin="round" {...paint}>
      {groupBy(range(paths.length), colourOf).map(([colour, indices]) => (
        <path stroke={colour} d={joinPaths(indices.map((index) => paths[index]))} />
      ))}
    </g>
  );
}

interface StrokesProps {
  paths: string[];
  colourOf: (index: number) => string;
  'stroke-width': number;
  'stroke-opacity'?: number;
}

/** In their groups' colours, or in ink without `labels`. The more dots, the smaller. */
export function Dots({
  view,
  points,
  labels,
  diameter,
}: Marks & { labels?: number[]; diameter?: number }): JSX.Element {
  const room = Math.sqrt((view.width * view.height) / points.length);
  return (
    <Strokes
      paths={points.map((point) => `${pathThrough([view.toPixel(point)])}h0`)}
      colourOf={(index) => (labels ? groupColour(labels[index]) : INK)}
      stroke-width={diameter ?? Math.round(Math.max(2, Math.min(7, room / 4)))}
    />
  );
}

export function Silhouette({ view, points, fill = WASH }: Marks & { fill?: string }): JSX.Element {
  return <path d={`${pathThrough(points.map(view.toPixel))}Z`} fill={fill} stroke={RULE} stroke-linejoin="round" />;
}

/** Two scales from the centre. */
function ellipse({ centre, scale: [[xx, xy], [, yy]] }: Cloud): Point[] {
  const [a, b] = [Math.sqrt(xx), xy / Math.sqrt(xx)];
  const c = Math.sqrt(Math.max(0, yy - b * b));
  return range(49).map((step) => {
    const [u, v] = polar(2, (360 * step) / 48);
    return [centre[0] + a * u, centre[1] + b * u + c * v];
  });
}

/** The line that stands for an object: its axis, or for a cluster an ellipse. */
function curveOf({ axis, cloud }: Form): Point[] {
  if (cloud) return ellipse(cloud);
  return axis.length > 0 ? axisPoints(axis, 32) : [];
}

interface AxesProps {
  view: View;
  groups: Form[];
  width?: number;
  colourOf?: (label: number) => string;
}

export function Axes({ view, groups, width = 2, colourOf = groupColour }: AxesProps): JSX.Element {
  const paths = groups.map(curveOf).map((curve) => (curve.length > 0 ? pathThrough(curve.map(view.toPixel)) : ''));
  return <Strokes paths={paths} colourOf={colourOf} stroke-width={width} />;
}

/** A line from each point to the nearest point of its group's axis. */
export function Ribs({ view, points, labels, groups }: Marks & { labels: number[]; groups: Form[] }): JSX.Element {
  const axes = groups.map(({ axis }) => (axis.length > 0 ? axisPoints(axis, 120) : []));
  const paths = points.map((point, index) => {
    const foot = least(axes[labels[index]], (place) => distance(place, point)) ?? point;
    return pathThrough([point, foot].map(view.toPixel));
  });
  const colourOf = (index: number): string => groupColour(labels[index]);
  return <Strokes paths={paths} colourOf={colourOf} stroke-width={1} stroke-opacity={0.4} />;
}

export interface GroupsProps {
  view: View;
  grouping: Grouping;
  /** Which slice to draw. By default, the best. */
  count?: number;
  /** The shape that was divided into parts, if it was one. */
  outline?: Point[];
}

/** One slice: its dots and axes, and for parts the shape and its ribs. */
export function Groups({ view, grouping, count = grouping.groups.length, outline }: GroupsProps): JSX.Element {
  const { sampleLabels, groups } = slice(grouping, count);
  const marks = { view, points: grouping.samples, labels: sampleLabels };
  // A dense cluster would hide an ellipse of its own colour.
  const buried = groups.some(({ cloud, size }) => cloud && size > 150);
  return (
    <g>
      {outline && <Silhouette view={view} points={outline} />}
      {outline && <Ribs {...marks} groups={groups} />}
      {!buried && <Axes view={view} groups={groups} width={outline ? 2.5 : 1.25} />}
      <Dots {...marks} diameter={outline && Math.min(5, view.width / 55)} />
      {buried && <Axes view={view} groups={groups} width={1} colourOf={() => INK} />}
    </g>
  );
}
