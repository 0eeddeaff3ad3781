import type { Logger } from 'pino';
import { createApp } from './app.ts';
import { HostedOrigin } from './hosted-origin.ts';
import { Pool } from './jobs/pool.ts';
import { listen } from './listen.ts';
import { grantCredits } from './recruiters/sona.ts';
import type { Location } from './store/open.ts';
import type { Workspace } from './workspace.ts';

export interface Serving {
  host: string;
  /** 0 takes any free one. */
  port: number;
  /** For uploaded experiments: by default the next port. */
  hostedPort?: number;
  /** The origins that a reverse proxy gives the two ports. */
  publicUrl?: string;
  hostedUrl?: string;
  /** How many proxies stand in front, and so how much of X-Forwarded-For to believe. */
  proxies: number;
}

export interface RunningServer {
  /** The origin to put in links. */
  url: string;
  port: number;
  /** Finishes what is in flight. The workspace stays open. */
  close(): Promise<void>;
}

const EVERY_INTERFACE = ['0.0.0.0', '::'];

export async function serve(
  workspace: Workspace,
  location: Location,
  serving: Serving,
  log: Logger,
): Promise<RunningServer> {
  const { host, port, publicUrl, hostedUrl, proxies, hostedPort = port && port + 1 } = serving;
  if (hostedUrl && (!publicUrl || hostedUrl === publicUrl)) {
    throw new Error(
      '--hosted-url needs a --public-url on another origin, or uploaded scripts could reach the console.',
    );
  }
  const { store } = workspace;
  await store.secret();
  const hosted = new HostedOrigin(store, log, { host, port: hostedPort, url: hostedUrl, behindProxy: proxies > 0 });
  const quick = new Pool(location, { threads: 1, yielding: false });
  // More threads than a small machine has cores, so that saving a study never waits for somebody's power analysis.
  const slow = new Pool(location, { threads: 4, yielding: true });
  const app = createApp({ ...workspace, quick, slow, hosted, log, publicUrl }, proxies);

  const listener = await listen(app, host, port, '--port');
  if (hostedUrl || (await store.hostedFiles.any())) await hosted.open();
  const stopGranting = grantCredits(store, log);

  const name = EVERY_INTERFACE.includes(host) ? 'localhost' : host.replace(/^.*:.*$/, '[$&]');
  return {
    url: publicUrl ?? `http://${name}:${listener.port}`,
    port: listener.port,
    async close() {
      await Promise.all([listener.close(), hosted.close(), stopGranting()]);
      await Promise.all([quick.close(), slow.close()]);
    },
  };
}
