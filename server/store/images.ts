import { Refused } from '../refusal.ts';
import { type Engine, insertOnce } from './engine.ts';

export class Images {
  constructor(private readonly engine: Engine) {}

  async png(id: string): Promise<Buffer> {
    const row = await this.engine.db.selectFrom('images').select('png').where('id', '=', id).executeTakeFirst();
    if (!row) throw new Refused('not-found', `There is no image ${id}.`);
    return row.png;
  }

  async put(id: string, png: Buffer): Promise<void> {
    await this.engine.write((tx) => insertOnce(tx, 'images', { id, png }));
  }

  async segmentation(cacheKey: string): Promise<Buffer | undefined> {
    const query = this.engine.db.selectFrom('segmentations').select('bytes').where('cacheKey', '=', cacheKey);
    return (await query.executeTakeFirst())?.bytes;
  }

  async putSegmentation(cacheKey: string, bytes: Buffer): Promise<void> {
    await this.engine.write((tx) => insertOnce(tx, 'segmentations', { cacheKey, bytes }));
  }
}
