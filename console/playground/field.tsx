// The prediction field, drawn quickly enough to follow a drag.
import { group, max } from 'd3-array';
import { renderToStaticMarkup } from 'preact-render-to-string';
import { Field } from '../../analysis/grouping/field.tsx';
import type { View } from '../../analysis/grouping/view.ts';
import { type Box, type Grouping, type Point, predict, slice } from '../../model/index.ts';

/** How often a density may be asked for. A field that needs more is drawn more coarsely. */
const BUDGET = 400_000;
/** In pixels, from the finest. The last is taken whatever it costs. */
const STEPS = [3, 6, 12];
/** An object is followed outward until it falls to this share of its height, far below the faintest shade. */
const FAINT = 2e-4;

type Density = (point: Point) => number;

/**
 * A slice's density, up to a factor, at the middle of each cell of the view. Each object spreads from its own points,
 * so the cost is that of the area that it covers. Gives nothing if that is over the budget.
 */
export function spread(grouping: Grouping, count: number, view: View, step: number, budget = Infinity): Density | null {
  const { groups, sampleLabels } = slice(grouping, count);
  const [columns, rows] = [view.width, view.height].map((pixels) => Math.floor(pixels / step));
  const cellAt = (column: number, row: number): number =>
    Math.max(0, Math.min(rows - 1, row)) * columns + Math.max(0, Math.min(columns - 1, column));
  function cellOf(point: Point): number {
    const [x, y] = view.toPixel(point);
    return cellAt(Math.floor(x / step), Math.floor(y / step));
  }

  const values = new Float64Array(columns * rows);
  let asked = 0;
  for (const [label, points] of group(grouping.samples, (_, sample) => sampleLabels[sample])) {
    const surface = predict({ groups: [groups[label]], alpha: grouping.alpha });
    const faint = FAINT * (max(points, (point) => surface(...point)) as number);
    // A set's loop also visits what is added to it on the way.
    const cells = new Set(points.map(cellOf));
    const starts = cells.size;
    let visited = 0;
    for (const cell of cells) {
      const [column, row] = [cell % columns, Math.floor(cell / columns)];
      const value = surface(...view.toInput([step * (column + 0.5), step * (row + 0.5)]));
      values[cell] += (grouping.alpha + groups[label].size) * value;
      if (++visited > starts && value < faint) continue;
      for (const way of [-1, 1]) cells.add(cellAt(column + way, row)).add(cellAt(column, row + way));
    }
    asked += visited;
    if (asked > budget) return null;
  }
  return (point) => values[cellOf(point)];
}

/** Where a slice expects another point, as SVG in the stage's pixels. */
export function predictionField(grouping: Grouping, count: number, view: View, [step, ...coarser] = STEPS): string {
  const density = spread(grouping, count, view, step, coarser.length > 0 ? BUDGET : Infinity);
  if (!density) return predictionField(grouping, count, view, coarser);
  return renderToStaticMarkup(<Field view={view} density={density} step={step} />);
}

/** The same behind an occluder, with each part's peak made equal. */
export function completionField(grouping: Grouping, count: number, stage: View, occluder: Box): string {
  const surface = predict({ groups: slice(grouping, count).groups, alpha: grouping.alpha }, { equalised: true });
  const [[left, top], [right, bottom]] = occluder.map(stage.toPixel);
  const [width, height] = [right - left, bottom - top];
  const step = Math.min(10, Math.max(1.5, Math.sqrt((width * height * count) / BUDGET)));
  const view = { ...stage, width, height, toInput: ([x, y]: Point) => stage.toInput([left + x, top + y]) };
  return renderToStaticMarkup(
    <g transform={`translate(${left} ${top})`}>
      <Field view={view} density={(point) => surface(...point)} step={step} peak={1} />
    </g>,
  );
}
