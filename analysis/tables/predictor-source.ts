import type { Drawing } from '../../stimuli/drawing.ts';
import type { Column } from './column.ts';
import type { Key } from './keys.ts';

/** Where a table's predictor comes from: a column of its own, or the coordinates of the stimuli. */
export interface PredictorColumns {
  predictor?: string;
  /** The column that lists each stimulus's points, or `true` for the columns x1, y1, x2, y2 and so on. */
  coordinates?: string | true;
  /** With `coordinates`: the column that gives each point's group, in the grouping that is set against one group. */
  groups?: string;
  /** With `coordinates`: what the groups are. Contours by default. */
  objects?: 'cluster' | 'contour' | 'part';
  /** With `coordinates`: the length of one model unit. By default it is taken from each stimulus. */
  unit?: number;
}

export interface Predictor {
  name: string;
  key: Key;
  /** Numbers the stimuli, where more is known of them than the predictor. */
  stimulusKey?: Key;
  pictureAt(row: number): Drawing | null;
  /** How it was computed, if the table did not hold it. */
  model: { description: string; settings: Record<string, unknown> } | null;
}

export interface PredictorSource {
  /** The names of the columns that `read` needs. */
  columns: string[];
  read(column: (name: string) => Column, rows: number[]): Predictor;
}
