import { Piscina } from 'piscina';
import type { Refusal } from '../../experiments/protocol.ts';
import { builtFile } from '../built-files.ts';
import { Refused } from '../refusal.ts';
import type { Location } from '../store/open.ts';
import type { jobs } from './jobs.ts';

export type JobName = keyof typeof jobs;
type Inputs<Name extends JobName> = Parameters<(typeof jobs)[Name]> extends [unknown, ...infer Rest] ? Rest : never;
type Output<Name extends JobName> = Awaited<ReturnType<(typeof jobs)[Name]>>;

/** An error loses its class between threads, so a refusal travels as a value. */
export type JobReply = { result: unknown } | Refusal;

const IDLE_MS = 120_000;

/** Worker threads for whatever is slow. They start when first needed, and one that crashes is replaced. */
export class Pool {
  readonly #threads: Piscina;

  constructor(location: Location, { threads, yielding }: { threads: number; yielding: boolean }) {
    this.#threads = new Piscina({
      filename: builtFile('server/jobs/jobs.worker.js'),
      workerData: location,
      minThreads: 0,
      maxThreads: threads,
      idleTimeout: IDLE_MS,
      // Only on Linux is a priority a thread's own, and not the whole process's.
      niceIncrement: yielding && process.platform === 'linux' ? 10 : 0,
      // Atomics would pause a waiting thread's timers and database sockets.
      atomics: 'disabled',
    });
    // A thread that dies in a job fails that job. One that dies while idle has nobody to tell.
    this.#threads.on('error', () => {});
  }

  async run<Name extends JobName>(name: Name, ...inputs: Inputs<Name>): Promise<Output<Name>> {
    const reply: JobReply = await this.#threads.run({ name, inputs });
    if ('error' in reply) throw new Refused(reply.error.code, reply.error.message, reply.error.fields);
    return reply.result as Output<Name>;
  }

  close(): Promise<void> {
    return this.#threads.destroy();
  }
}
