import { type ChildProcess, spawn } from 'node:child_process';
import { once } from 'node:events';
import { COMMAND } from './built-command.ts';

export interface ServerOptions {
  data: string;
  /** By default any free one. */
  port?: number;
  args?: string[];
  env?: Record<string, string>;
  /** An installed copy's script, in place of this checkout's. */
  command?: string;
}

/** The built `pragnanz serve`, as a process of its own. It needs no test runner, so benchmarks use it too. */
export class TestServer {
  url = '';
  secret = '';
  stdout = '';
  /** The structured log. */
  stderr = '';
  process!: ChildProcess;

  private constructor(readonly options: ServerOptions) {}

  static async start(options: ServerOptions) {
    const server = new TestServer(options);
    await server.launch();
    return server;
  }

  /** After `stop`, starts again on the same port and data. */
  async launch() {
    const { data, port = 0, args = [], env, command = COMMAND } = this.options;
    const portNow = this.url ? new URL(this.url).port : String(port);
    const child = spawn(process.execPath, [command, 'serve', '--data', data, '--port', portNow, ...args], {
      env: { ...process.env, ...env },
    });
    this.process = child;
    this.stdout = '';
    let log = '';
    child.stderr.on('data', (chunk) => {
      log += chunk;
      this.stderr += chunk;
    });
    await new Promise<void>((resolve, reject) => {
      const check = () => {
        const secret = /#secret=(\w+)/.exec(this.stdout);
        const listening = /"port":(\d+),"msg":"listening"/.exec(log);
        if (!secret || !listening) return;
        this.secret = secret[1];
        this.url = `http://127.0.0.1:${listening[1]}`;
        child.stderr.off('data', check);
        resolve();
      };
      child.stdout.on('data', (chunk) => {
        this.stdout += chunk;
        check();
      });
      child.stderr.on('data', check);
      child.once('close', () => reject(new Error(`The server did not start: ${log}`)));
    });
  }

  /** Resolves with the exit status. */
  async stop(signal: NodeJS.Signals = 'SIGTERM') {
    const child = this.process;
    if (child.exitCode === null && child.signalCode === null) {
      child.kill(signal);
      await once(child, 'exit');
    }
    return child.exitCode;
  }

  /** Bytes are sent as they are, and any other body as JSON. */
  async request(method: string, path: string, { token, body }: { token?: string; body?: unknown } = {}) {
    const json = body !== undefined && !(body instanceof Uint8Array);
    const response = await fetch(this.url + path, {
      method,
      headers: {
        ...(token && { Authorization: `Bearer ${token}` }),
        ...(json && { 'Content-Type': 'application/json' }),
      },
      body: json ? JSON.stringify(body) : (body as BodyInit),
    });
    const bytes = Buffer.from(await response.arrayBuffer());
    const isJson = response.headers.get('content-type')?.includes('application/json');
    return {
      status: response.status,
      headers: response.headers,
      bytes,
      body: isJson ? JSON.parse(String(bytes)) : String(bytes),
    };
  }

  /** Calls a route under /api/console as the researcher, and gives the body of a successful reply. */
  async console(method: string, path: string, body?: unknown) {
    const reply = await this.request(method, `/api/console${path}`, { token: this.secret, body });
    if (reply.status >= 300) throw new Error(`${method} ${path}: ${reply.status} ${reply.bytes}`);
    return reply.body;
  }

  /** An open study, as a `StudyDetail`. */
  createStudy(slug: string, experiment: string, settings: object = {}) {
    return this.console('POST', '/studies', { slug, experiment, settings, status: 'open' });
  }

  /** Every run of a kind, oldest first, each as a `RunDetail` with its stored trials and events. */
  async storedRuns(slug: string, kind = 'person') {
    const { runs } = await this.console('GET', `/studies/${slug}/runs?kind=${kind}&limit=1000`);
    const details = [];
    for (const { id } of runs.reverse()) details.push(await this.console('GET', `/studies/${slug}/runs/${id}`));
    return details;
  }
}
