import { numericKey } from './keys.ts';
import type { PredictorColumns, PredictorSource } from './predictor-source.ts';
import type { Table } from './table.ts';

export async function predictorSource(
  table: Table,
  options: PredictorColumns,
  onProgress?: (share: number) => void,
): Promise<PredictorSource> {
  const { predictor, coordinates, groups, objects, unit } = options;
  if (predictor !== undefined && coordinates) throw new Error('Give --predictor or --coordinates, but not both.');
  if (coordinates) return (await import('./coordinates.ts')).coordinateSource(table, options, onProgress);
  if ((groups ?? objects ?? unit) !== undefined) throw new Error('--groups, --objects and --unit need --coordinates.');
  if (predictor === undefined) {
    throw new Error(
      `Name a column of the table with --predictor, or use --coordinates. It has: ${table.names.join(', ')}.`,
    );
  }
  return {
    columns: [predictor],
    read: (column) => ({
      name: column(predictor).name,
      key: numericKey(column(predictor)),
      pictureAt: () => null,
      model: null,
    }),
  };
}
