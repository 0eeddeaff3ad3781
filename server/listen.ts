import { once } from 'node:events';
import { createServer, type RequestListener, type Server } from 'node:http';
import type { AddressInfo } from 'node:net';

/** Longer than common proxies keep an idle connection, so that they never reuse one that is being closed. */
const KEEP_ALIVE_MS = 75_000;
const BACKLOG = 4096;
const DRAIN_MS = 30_000;

export interface Listener {
  port: number;
  /** Takes no new request, and resolves when those in flight have been answered. */
  close(): Promise<void>;
}

async function drain(server: Server): Promise<void> {
  server.prependListener('request', (_request, response) => response.setHeader('Connection', 'close'));
  const sweep = setInterval(() => server.closeIdleConnections(), 50);
  const deadline = setTimeout(() => server.closeAllConnections(), DRAIN_MS);
  await once(server.close(), 'close');
  clearInterval(sweep);
  clearTimeout(deadline);
}

export async function listen(app: RequestListener, host: string, port: number, option: string): Promise<Listener> {
  const server = createServer({ keepAliveTimeout: KEEP_ALIVE_MS }, app);
  await once(server.listen({ host, port, backlog: BACKLOG }), 'listening').catch((error: NodeJS.ErrnoException) => {
    throw error.code === 'EADDRINUSE' ? new Error(`Port ${port} is in use. Choose another with ${option}.`) : error;
  });
  return { port: (server.address() as AddressInfo).port, close: () => drain(server) };
}
