import type { Response } from 'express';
import type { ProgressLine } from '../console-api.ts';
import { Refused } from '../refusal.ts';
import { type Gauge, isUnwanted, markUnwanted, newGauge, shareDone } from '../researcher/gauge.ts';

const LINES = 'application/x-ndjson';
const LINE_EVERY_MS = 400;

/** A slow job, for which several requests may wait. */
export class Work<T> {
  readonly result: Promise<T>;
  readonly #gauge = newGauge();
  #waiting = 0;
  #settled = false;

  /** A `stoppable` job ends early when its last request has gone, so that it does not hold a worker for minutes. */
  constructor(
    start: (gauge: Gauge) => Promise<T>,
    private readonly stoppable = false,
  ) {
    this.result = start(this.#gauge).finally(() => {
      this.#settled = true;
    });
  }

  get stopped(): boolean {
    return isUnwanted(this.#gauge);
  }

  /**
   * Replies with `reply`, which is the result or is made from it. A client that accepts lines of JSON gets the progress
   * first, which also keeps a proxy from giving up on a silent connection.
   */
  async answer(response: Response, reply: Promise<unknown> = this.result): Promise<void> {
    this.#waiting++;
    response.once('close', () => {
      if (--this.#waiting === 0 && this.stoppable && !this.#settled) markUnwanted(this.#gauge);
    });
    if (response.req.get('Accept') !== LINES) {
      const result = await reply;
      return void (typeof result === 'string' ? response.type('html').send(result) : response.json(result));
    }

    const write = (line: ProgressLine<unknown>): void => {
      if (!response.headersSent) response.type(LINES).set('X-Accel-Buffering', 'no');
      response.write(`${JSON.stringify(line)}\n`);
      response.flush();
    };
    const timer = setInterval(() => write({ progress: shareDone(this.#gauge) }), LINE_EVERY_MS);
    try {
      write({ result: await reply });
    } catch (error) {
      if (!(error instanceof Refused)) throw error;
      write(error.toJSON());
    } finally {
      clearInterval(timer);
    }
    response.end();
  }
}
