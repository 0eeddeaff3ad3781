// The page's side of the worker.
import { useEffect, useState } from 'preact/hooks';
import type { InputOf, JobName, OutputOf, Reply } from './jobs.ts';

/** How long a newer request waits for the one at work. A new worker starts cold, so quick work is left to finish. */
const PATIENCE_MS = 400;
const NO_WORKER = 'The model could not be started. Check that the server is running, and try again.';

interface Request<Name extends JobName> {
  input: InputOf<Name>;
  hear(reply: Reply<Name>): void;
}

/** Runs one kind of job in a worker of its own. Of the requests that come while it is busy, only the latest is run. */
class Runner<Name extends JobName> {
  private worker?: Worker;
  private running?: Request<Name>;
  private waiting?: Request<Name>;
  private deadline?: number;

  constructor(private readonly name: Name) {}

  request(request: Request<Name>): void {
    this.waiting = request;
    if (this.running) this.deadline ??= window.setTimeout(() => this.restart(), PATIENCE_MS);
    else this.runNext();
  }

  stop(): void {
    this.waiting = undefined;
    this.restart();
  }

  private restart(): void {
    this.worker?.terminate();
    this.worker = undefined;
    this.runNext();
  }

  private runNext(): void {
    clearTimeout(this.deadline);
    [this.running, this.waiting, this.deadline] = [this.waiting, undefined, undefined];
    if (!this.running) return;
    this.worker ??= this.start();
    this.worker.postMessage({ name: this.name, input: this.running.input });
  }

  private start(): Worker {
    const worker = new Worker(new URL('worker.js', import.meta.url), { type: 'module' });
    worker.onmessage = ({ data }: MessageEvent<Reply<Name>>) => {
      if (worker !== this.worker) return;
      this.running?.hear(data);
      if (data.progress === undefined) this.runNext();
    };
    worker.onerror = () => {
      this.running?.hear({ error: NO_WORKER });
      this.restart();
    };
    return worker;
  }
}

export function runOnce<Name extends JobName>(name: Name, input: InputOf<Name>): Promise<OutputOf<Name>> {
  const runner = new Runner(name);
  return new Promise<OutputOf<Name>>((resolve, reject) => {
    runner.request({
      input,
      hear: ({ output, error }) => (error ? reject(new Error(error)) : output && resolve(output)),
    });
  }).finally(() => runner.stop());
}

export interface Job<Name extends JobName> {
  /** The latest result for this subject. While `busy`, it answers an earlier input. */
  done?: { input: InputOf<Name>; output: OutputOf<Name> };
  busy: boolean;
  progress?: number;
  error?: string;
  /** Present if the error was no fault of the input. */
  retry?(): void;
}

type Heard<Name extends JobName> = Reply<Name> & { input: InputOf<Name>; subject: unknown };

/** Keeps a job's result up to date with its input. What was worked out for another `subject` is never given. */
export function useJob<Name extends JobName>(
  name: Name,
  input: InputOf<Name> | undefined,
  subject: unknown,
): Job<Name> {
  const [runner] = useState(() => new Runner(name));
  const [ended, setEnded] = useState<Heard<Name>>();
  const [underWay, setUnderWay] = useState<Heard<Name>>();
  function run(): void {
    if (!input) runner.stop();
    else
      runner.request({
        input,
        hear: (reply) => (reply.progress === undefined ? setEnded : setUnderWay)({ ...reply, input, subject }),
      });
  }
  function retry(): void {
    setEnded(undefined);
    run();
  }
  useEffect(run, [input]);
  useEffect(() => () => runner.stop(), []);

  const latest = input && ended?.subject === subject ? ended : undefined;
  const busy = input !== undefined && latest?.input !== input;
  return {
    done: latest?.output && { input: latest.input, output: latest.output },
    busy,
    progress: underWay?.input === input ? underWay?.progress : undefined,
    error: busy ? undefined : latest?.error,
    retry: latest?.error === NO_WORKER ? retry : undefined,
  };
}
