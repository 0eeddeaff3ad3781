import { Refused } from '../refusal.ts';
import type { Engine } from './engine.ts';

export class Images {
  constructor(private readonly engine: Engine) {}

  async png(id: string): Promise<Buffer> {
    const row = await this.engine.db.selectFrom('images').select('png').where('id', '=', id).executeTakeFirst();
    if (!row) throw new Refused('not-found', `There is no image ${id}.`);
    return row.png;
  }

  async put(id: string, png: Buffer): Promise<void> {
    await this.engine.write((tx) =>
      tx
        .insertInto('images')
        .values({ id, png })
        .onConflict((on) => on.doNothing())
        .execute(),
    );
  }
}
