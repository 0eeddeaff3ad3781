// Computes the model's predictor from the points of each stimulus, so that any tool's data can be tested against it.
import { extent, range } from 'd3-array';
import { logSum, posteriors } from '../../model/index.ts';
import type { Drawing, Point, Shape } from '../../stimuli/drawing.ts';
import { isMissing, parseNumber } from './cells.ts';
import { type Column, cellError, numbersOf } from './column.ts';
import type { PredictorColumns, PredictorSource } from './predictor-source.ts';
import type { Table } from './table.ts';

type Objects = NonNullable<PredictorColumns['objects']>;

/** A row's points, or null if they are missing. */
type PointsAt = (row: number) => Point[] | null;

/** Every split is scored, so the time grows with the square of the points. */
const MAX_SPLIT_POINTS = 200;

const words = (text: string): string[] => text.match(/[^\s,;|()[\]]+/g) ?? [];

/** From cells such as `0 0; 1 0; 2 0.5` or `[[0,0],[1,0],[2,0.5]]`. */
function listedPoints(column: Column): PointsAt {
  const lists = column.texts.map((text, code) => {
    if (isMissing(text)) return null;
    const pieces = text
      .split(/[;|\])]/)
      .map(words)
      .filter(({ length }) => length > 0);
    const numbers = pieces.flat().map((word) => parseNumber(word, '.'));
    const paired = pieces.length > 1 ? pieces.every(({ length }) => length === 2) : numbers.length % 2 === 0;
    if (!paired || numbers.some(Number.isNaN)) {
      throw cellError(column, code, 'is not a list of points with decimal points, such as 0 0; 1 0; 2 0.5.');
    }
    return range(0, numbers.length, 2).map((i): Point => [numbers[i], numbers[i + 1]]);
  });
  return (row) => lists[column.codes[row]];
}

/** From the columns x1, y1, x2, y2 and so on. A stimulus with fewer points leaves the last ones empty. */
function spreadPoints(columns: Column[]): PointsAt {
  const values = columns.map(numbersOf);
  return (row) => {
    const numbers = columns.map(({ codes }, i) => values[i][codes[row]]);
    const given = numbers.slice(0, numbers.findLastIndex((number) => !Number.isNaN(number)) + 1);
    if (given.length === 0 || given.length % 2 > 0 || given.some(Number.isNaN)) return null;
    return range(0, given.length, 2).map((i): Point => [given[i], given[i + 1]]);
  };
}

function spreadNames(table: Table): string[] {
  const names: string[] = [];
  for (let i = table.find('x0') ? 0 : 1; names.length < 4 || table.find(`x${i}`); i++) names.push(`x${i}`, `y${i}`);
  return names;
}

/** Log odds of the given groups, or else of any split in two that keeps the order, against one group. */
function logPosteriorRatio(points: Point[], labels: string[] | null, objects: Objects, unit?: number): number {
  if (points.length < 2) throw new Error('A stimulus needs at least two points.');
  if (!labels && points.length > MAX_SPLIT_POINTS) {
    throw new Error(
      `A stimulus has ${points.length} points. Above ${MAX_SPLIT_POINTS}, name their groups with --groups.`,
    );
  }
  const splits = labels ? [labels] : range(1, points.length).map((cut) => points.map((_, i) => Number(i >= cut)));
  const [one, ...several] = posteriors(points, [points.map(() => 0), ...splits], { objects, preset: 'paper', unit });
  return logSum(several.map(({ logJoint }) => logJoint)) - one.logJoint;
}

function pictureOf(points: Point[], objects: Objects): Drawing {
  const [[left, right], [top, bottom]] = [0, 1].map((axis) => extent(points, (point) => point[axis]) as Point);
  const scale = 8 / (Math.max(right - left, bottom - top) || 1);
  const placed = points.map(([x, y]): Point => [scale * (x - (left + right) / 2), scale * (y - (top + bottom) / 2)]);
  const shape: Shape =
    objects === 'part' ? { kind: 'polygon', points: placed } : { kind: 'dots', points: placed, diameter: 0.28 };
  return { size: 10, shapes: [shape] };
}

export function coordinateSource(
  table: Table,
  { coordinates, groups, objects = 'contour', unit }: PredictorColumns,
  onProgress?: (share: number) => void,
): PredictorSource {
  if (!groups && objects !== 'contour')
    throw new Error(`For ${objects}s, name the column of each point’s group with --groups.`);
  const pointNames = typeof coordinates === 'string' ? [coordinates] : spreadNames(table);
  const names = groups ? [...pointNames, groups] : pointNames;
  const several = groups
    ? `the ${objects}s of column ${groups}`
    : 'two contours, summed over the splits that keep the points’ order,';
  const model = {
    description: `The predictor is the log posterior ratio of ${several} to one ${objects}, under Bayesian hierarchical grouping with the paper’s hyperparameters.`,
    settings: { objects, preset: 'paper', unit: unit ?? 'from each stimulus' },
  };

  return {
    columns: names,
    read(column, rows) {
      const columns = names.map(column);
      const pointsAt = pointNames.length === 1 ? listedPoints(columns[0]) : spreadPoints(pointNames.map(column));
      const groupsAt = (row: number): string | null =>
        groups ? column(groups).texts[column(groups).codes[row]] : null;
      // Each distinct stimulus is computed once, and known by the first row that has it.
      const firstRows = new Map<string, number>();
      const stimulusOf = new Uint32Array(columns[0].codes.length);
      for (const row of rows) {
        const key = columns.map(({ codes }) => codes[row]).join();
        stimulusOf[row] = firstRows.get(key) ?? row;
        firstRows.set(key, stimulusOf[row]);
      }
      const values = new Float64Array(stimulusOf.length).fill(Number.NaN);
      for (const [done, row] of [...firstRows.values()].entries()) {
        const [points, labels] = [pointsAt(row), groupsAt(row)];
        if (!points || (labels !== null && isMissing(labels))) continue;
        try {
          values[row] = logPosteriorRatio(points, labels === null ? null : words(labels), objects, unit);
        } catch (error) {
          throw new Error(`Row ${columns[0].rowNumbers[row]}: ${(error as Error).message}`, { cause: error });
        }
        onProgress?.((done + 1) / firstRows.size);
      }
      return {
        name: 'log_posterior_ratio',
        key: { codes: stimulusOf, values },
        stimulusKey: { codes: stimulusOf, values: values.map((_, row) => row) },
        pictureAt: (row) => pictureOf(pointsAt(row) ?? [], objects),
        model,
      };
    },
  };
}
