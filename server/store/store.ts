import { randomHex } from '../secrets.ts';
import { Backups } from './backups.ts';
import { Contents } from './contents.ts';
import { Credits } from './credits.ts';
import type { Engine } from './engine.ts';
import { eraseRuns } from './erase.ts';
import { HostedFiles } from './hosted-files.ts';
import { Images } from './images.ts';
import { Lifecycle } from './lifecycle.ts';
import { PredictorCache } from './predictor-cache.ts';
import { Reader } from './reader.ts';
import { Receipts } from './receipts.ts';
import type { Run } from './rows.ts';
import { Studies } from './studies.ts';

/** Everything that is kept, behind one interface. No SQL is written outside this folder. */
export class Store {
  readonly read: Reader;
  readonly contents: Contents;
  readonly studies: Studies;
  readonly runs: Lifecycle;
  readonly receipts: Receipts;
  readonly credits: Credits;
  readonly predictors: PredictorCache;
  readonly images: Images;
  readonly hostedFiles: HostedFiles;
  readonly backups: Backups;
  readonly #engine: Engine;

  constructor(engine: Engine, folder: string) {
    this.#engine = engine;
    this.read = new Reader(engine.db);
    this.contents = new Contents(engine);
    this.studies = new Studies(engine);
    this.runs = new Lifecycle(engine);
    this.receipts = new Receipts(engine);
    this.credits = new Credits(engine);
    this.predictors = new PredictorCache(engine);
    this.images = new Images(engine);
    this.hostedFiles = new HostedFiles(engine);
    this.backups = new Backups(engine, folder);
  }

  /** Reads that all see one moment. Keep it brief: until it ends, the database's log can only grow. */
  snapshot<T>(work: (read: Reader) => Promise<T>): Promise<T> {
    return this.#engine.snapshot((tx) => work(new Reader(tx)));
  }

  erase(runs: Run[]): Promise<number[]> {
    return eraseRuns(this.#engine, runs);
  }

  /** The researcher's secret, made on first use. It is in the database so that every server of a lab shares it. */
  async secret({ renew = false } = {}): Promise<string> {
    const stored = this.#engine.db.selectFrom('installation').select('value').where('name', '=', 'secret');
    if (renew || !(await stored.executeTakeFirst())) {
      const value = randomHex(24);
      await this.#engine.write((tx) =>
        tx
          .insertInto('installation')
          .values({ name: 'secret', value })
          .onConflict((on) => (renew ? on.column('name').doUpdateSet({ value }) : on.doNothing()))
          .execute(),
      );
    }
    return (await stored.executeTakeFirstOrThrow()).value;
  }

  close(): Promise<void> {
    return this.#engine.db.destroy();
  }
}
