import { existsSync } from 'node:fs';
import { mkdir, open, rename, rm } from 'node:fs/promises';
import { dirname, join, resolve } from 'node:path';
import { randomHex } from '../secrets.ts';
import type { Engine } from './engine.ts';

export class Backups {
  constructor(
    private readonly engine: Engine,
    private readonly folder: string,
  ) {}

  /** Copies the database while it is in use, by default into the data folder. The file appears whole or not at all. */
  async make(out?: string): Promise<string> {
    const stamp = new Date().toISOString().replace(/[:.]/g, '-');
    const path = resolve(out ?? join(this.folder, 'backups', `pragnanz-${stamp}.${this.engine.backupExtension}`));
    if (existsSync(path)) throw new Error(`${path} exists already. Name a new file.`);
    await mkdir(dirname(path), { recursive: true, mode: 0o700 });

    const unfinished = `${path}.${randomHex(4)}.unfinished`;
    const file = await open(unfinished, 'wx', 0o600);
    try {
      await this.engine.copyTo(unfinished);
      await file.sync();
      await rename(unfinished, path);
    } finally {
      await file.close();
      await rm(unfinished, { force: true });
    }
    await this.remember(path);
    return path;
  }

  /** Notes that this file holds everybody who has started by now. */
  async remember(path: string): Promise<void> {
    const createdAt = Date.now();
    await this.engine.write((tx) =>
      tx
        .insertInto('backups')
        .values({ path, createdAt })
        .onConflict((on) => on.column('path').doUpdateSet({ createdAt }))
        .execute(),
    );
  }

  /** Where each backup since then was written. It is named even if it is gone, as it may only have been moved. */
  async madeSince(time: number): Promise<string[]> {
    const query = this.engine.db.selectFrom('backups').select('path').where('createdAt', '>=', time);
    return (await query.orderBy('createdAt').execute()).map(({ path }) => path);
  }
}
