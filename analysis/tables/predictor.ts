import { numbersOf } from './column.ts';
import type { PredictorColumns, PredictorSource } from './predictor-source.ts';
import type { Table } from './table.ts';

export async function predictorSource(
  table: Table,
  options: PredictorColumns,
  onProgress?: (share: number) => void,
): Promise<PredictorSource> {
  const { predictor, coordinates } = options;
  if (predictor !== undefined && coordinates) throw new Error('Give --predictor or --coordinates, but not both.');
  if (coordinates) return (await import('./coordinates.ts')).coordinateSource(table, options, onProgress);
  if (predictor === undefined) {
    throw new Error(`Name a column with --predictor, or use --coordinates. The table has: ${table.names.join(', ')}.`);
  }
  return {
    columns: [predictor],
    read(column) {
      const { name, codes } = column(predictor);
      const values = numbersOf(column(predictor));
      return { name, valueAt: (row) => values[codes[row]], pictureAt: () => null, model: null };
    },
  };
}
