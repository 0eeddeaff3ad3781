import type { ComponentChildren, JSX } from 'preact';
import { renderToStaticMarkup } from 'preact-render-to-string';
import type { Grouping, Point } from '../../model/index.ts';
import { FONT, INK } from '../report/look.ts';
import { Groups } from './groups.tsx';
import { Occlusion } from './occlusion.tsx';
import { Posteriors } from './posteriors.tsx';
import { Tree } from './tree.tsx';
import { fitView, type Size } from './view.ts';

/** The frame for any marks. It also stands alone as a file. */
export function Svg({
  width,
  height,
  title,
  children,
}: Size & { title: string; children: ComponentChildren }): JSX.Element {
  return (
    <svg
      xmlns="http://www.w3.org/2000/svg"
      role="img"
      width={width}
      height={height}
      viewBox={`0 0 ${width} ${height}`}
      font-family={FONT}
      font-size="12"
      fill={INK}
    >
      <title>{title}</title>
      <rect width={width} height={height} fill="white" />
      {children}
    </svg>
  );
}

export const HEADING_HEIGHT = 24;

interface PanelProps extends Size {
  x: number;
  y: number;
  letter?: string;
  title: string;
  children: ComponentChildren;
}

/** A heading, and below it marks that are cut off at the given size. */
export function Panel({ x, y, width, height, letter, title, children }: PanelProps): JSX.Element {
  return (
    <g transform={`translate(${x} ${y})`}>
      <text y="14" font-size="14" font-weight="700">
        {letter}
      </text>
      <text x={letter ? 18 : 0} y="14" font-size="13">
        {title}
      </text>
      <svg y={HEADING_HEIGHT} width={width} height={height} role="presentation">
        {children}
      </svg>
    </g>
  );
}

export interface SheetOptions {
  title: string;
  /** Which slice to draw. By default, the best. */
  count?: number;
  outline?: Point[];
  /** What hides some of that outline, if the grouping is a completion. */
  occluder?: Point[];
  yUp?: boolean;
}

/** A whole result as one SVG file: the groups with their axes, the tree, and the posteriors of its slices. */
export function groupingSvg(
  grouping: Grouping & { hidden?: Point[][] },
  { title, count, outline, occluder, yUp }: SheetOptions,
): string {
  const picture = { width: 560, height: 520 };
  const tree = { width: 360, height: 310 };
  const bars = { width: 360, height: 160 };
  const view = fitView(outline ?? grouping.samples, { ...picture, margin: 32, yUp });
  return renderToStaticMarkup(
    <Svg width={984} height={576} title={title}>
      <Panel x={16} y={16} {...picture} letter="A" title={title}>
        <Groups view={view} grouping={grouping} count={count} outline={outline} />
        {occluder && <Occlusion view={view} occluder={occluder} hidden={grouping.hidden ?? []} />}
      </Panel>
      <Panel x={608} y={16} {...tree} letter="B" title="Tree and its cut">
        <Tree grouping={grouping} count={count} {...tree} />
      </Panel>
      <Panel x={608} y={376} {...bars} letter="C" title="Posterior of each slice">
        <Posteriors grouping={grouping} count={count} {...bars} />
      </Panel>
    </Svg>,
  );
}
