// The kinds of panel that the figures are made of.
import * as Plot from '@observablehq/plot';
import { parseHTML } from 'linkedom';
import type { ComponentChildren, JSX } from 'preact';
import { type Grouping, type Options, type Point, scoreGrouping } from '../../model/index.ts';
import { SHADES } from '../grouping/field.tsx';
import { Axes, Dots, Groups } from '../grouping/groups.tsx';
import { QUIET, RULE } from '../grouping/palette.ts';
import { Posteriors } from '../grouping/posteriors.tsx';
import { Tree } from '../grouping/tree.tsx';
import { fitView, type Size, type View } from '../grouping/view.ts';
import { INK } from '../report/look.ts';
import type { PanelSpec } from './figure.tsx';

/** All of a panel but its marks. */
export interface Slot extends Size {
  letter?: string;
  title: string;
  /** The points that must be in view. Panels with the same frame share a scale. */
  frame?: Point[];
}

export function picture({ frame, ...slot }: Slot, points: Point[], draw: (view: View) => ComponentChildren): PanelSpec {
  const border = <rect x="0.5" y="0.5" width={slot.width - 1} height={slot.height - 1} fill="none" stroke={RULE} />;
  return { ...slot, marks: [draw(fitView(frame ?? points, { ...slot, margin: 14 })), border] };
}

/** A slice of a tree, by default its best. */
export function slicePanel(
  slot: Slot,
  grouping: Grouping,
  shown: { count?: number; outline?: Point[] } = {},
): PanelSpec {
  return picture(slot, shown.outline ?? grouping.samples, (view) => (
    <Groups view={view} grouping={grouping} {...shown} />
  ));
}

/** Dots in the groups that `labels` names, each with its fitted axis. */
export function namedPanel(slot: Slot, points: Point[], labels: number[], model: Options): PanelSpec {
  const { groups } = scoreGrouping(points, labels, model);
  return picture(slot, points, (view) => (
    <>
      <Axes view={view} groups={groups} width={1.25} />
      <Dots view={view} points={points} labels={labels} />
    </>
  ));
}

export const treePanel = (slot: Slot, grouping: Grouping): PanelSpec => ({
  ...slot,
  marks: <Tree grouping={grouping} width={slot.width - 8} height={slot.height} />,
});

export const posteriorsPanel = (slot: Slot, grouping: Grouping): PanelSpec => ({
  ...slot,
  marks: <Posteriors grouping={grouping} width={slot.width - 4} height={slot.height} />,
});

const { document } = parseHTML('<html></html>');

export function chart(slot: Slot, { x, y, marks = [], ...options }: Plot.PlotOptions): PanelSpec {
  const label = { labelAnchor: 'center', labelArrow: 'none', tickSize: 4 } as const;
  const plot = Plot.plot({
    document: document as unknown as Document,
    width: slot.width,
    height: slot.height,
    marginTop: 8,
    marginRight: 18,
    marginBottom: 40,
    marginLeft: 58,
    ...options,
    x: { ...label, inset: 8, ticks: 5, labelOffset: 36, ...x },
    y: { ...label, inset: 8, ticks: 5, labelOffset: 55, grid: true, ...y },
    marks: [(['left', 'bottom'] as const).map((anchor) => Plot.frame({ anchor, stroke: QUIET })), ...marks],
  });
  plot.querySelector('style')?.remove();
  const markup = plot.innerHTML.replace(/ aria-label="[^"]*"|(?<=\d\.\d\d)\d{6,}/g, '');
  return {
    ...slot,
    marks: <g style={{ color: INK }} text-anchor="middle" dangerouslySetInnerHTML={{ __html: markup }} />,
  };
}

/** Dots joined by a line. */
export const series = (points: Point[], colour: string): Plot.Markish => [
  Plot.line(points, { stroke: colour, strokeWidth: 1.5 }),
  Plot.dot(points, { fill: colour, stroke: 'white', r: 4 }),
];

/** The key to the shades of a field, which begin at `levels`. */
export function Key({ x, y, levels }: { x: number; y: number; levels: number[] }): JSX.Element {
  return (
    <g transform={`translate(${x} ${y})`} font-size="11" fill={QUIET}>
      {levels.toReversed().map((level, row) => (
        <g transform={`translate(0 ${row * 16})`}>
          <rect width="12" height="16" fill={SHADES.at(-1 - row)} />
          <text x="16" y="20">
            {level}
          </text>
        </g>
      ))}
    </g>
  );
}
