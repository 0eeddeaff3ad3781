// What a figure is, and how its panels are laid out.
import { max, sum } from 'd3-array';
import type { ComponentChildren, JSX } from 'preact';
import { HEADING_HEIGHT, Panel, Svg } from '../grouping/sheet.tsx';
import type { Size } from '../grouping/view.ts';

export interface PanelSpec extends Size {
  letter?: string;
  title: string;
  marks: ComponentChildren;
}

/** Something the paper says of a figure, and whether our computation bears it out. */
export interface Claim {
  text: string;
  holds: boolean;
}

export interface Figure<Numbers = unknown> {
  /** As in the paper: 1 to 16, or A1. */
  id: string;
  title: string;
  rows: PanelSpec[][];
  caption: string;
  claims: Claim[];
  /** The results behind the claims, as plain data. */
  numbers: Numbers;
}

const WIDTH = 720;
const GAP = 12;
const MARGIN = 12;

/** The size of a panel of which `across` fill a row. None is wider than a phone. */
export const cell = (across: 2 | 3 | 4, height: number): Size => ({ width: (WIDTH + GAP) / across - GAP, height });

const rowHeight = (row: PanelSpec[]): number => HEADING_HEIGHT + (max(row, ({ height }) => height) ?? 0) + GAP;

/** The whole figure, as one file. */
export function FigureSvg({ figure: { id, title, rows } }: { figure: Figure }): JSX.Element {
  const height = sum(rows, rowHeight) - GAP + 2 * MARGIN;
  return (
    <Svg width={WIDTH + 2 * MARGIN} height={height} title={`Figure ${id}. ${title}`}>
      {rows.map((row, down) =>
        row.map(({ marks, ...panel }, along) => (
          <Panel
            x={MARGIN + sum(row.slice(0, along), ({ width }) => width + GAP)}
            y={MARGIN + sum(rows.slice(0, down), rowHeight)}
            {...panel}
          >
            {marks}
          </Panel>
        )),
      )}
    </Svg>
  );
}

/** One panel alone, so that a page can wrap a figure's rows. */
export function PanelSvg({ panel: { marks, ...panel } }: { panel: PanelSpec }): JSX.Element {
  return (
    <Svg width={panel.width} height={HEADING_HEIGHT + panel.height} title={panel.title}>
      <Panel x={0} y={0} {...panel}>
        {marks}
      </Panel>
    </Svg>
  );
}
