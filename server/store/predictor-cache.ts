import { type Engine, inChunks, insertOnce } from './engine.ts';

type Values = Record<string, number>;

export class PredictorCache {
  constructor(private readonly engine: Engine) {}

  async get(keys: string[]): Promise<Map<string, Values>> {
    const found = new Map<string, Values>();
    for (const chunk of inChunks(keys)) {
      const rows = await this.engine.db.selectFrom('predictors').selectAll().where('cacheKey', 'in', chunk).execute();
      for (const { cacheKey, values } of rows) found.set(cacheKey, JSON.parse(values));
    }
    return found;
  }

  async put(entries: [key: string, values: Values][]): Promise<void> {
    const rows = entries.map(([cacheKey, values]) => ({ cacheKey, values: JSON.stringify(values) }));
    for (const chunk of inChunks(rows)) {
      await this.engine.write((tx) => insertOnce(tx, 'predictors', chunk));
    }
  }
}
