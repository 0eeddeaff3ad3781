import { once } from 'node:events';
import { createServer, IncomingMessage, type Server, type ServerOptions, ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import type { Express } from 'express';

/** Longer than common proxies keep an idle connection, so that they never reuse one that is being closed. */
const KEEP_ALIVE_MS = 75_000;
const BACKLOG = 4096;
const DRAIN_MS = 30_000;

export interface Listener {
  port: number;
  /** Takes no new request, and resolves when those in flight have been answered. */
  close(): Promise<void>;
}

/**
 * Express swaps the prototype of every request and response, which defeats V8's caches in all the code that touches
 * them. Objects that are born with the right prototype are left alone.
 */
function classesOf(app: Express): ServerOptions {
  class Request extends IncomingMessage {}
  class Response<Incoming extends IncomingMessage> extends ServerResponse<Incoming> {}
  app.request = Object.setPrototypeOf(Request.prototype, app.request);
  app.response = Object.setPrototypeOf(Response.prototype, app.response);
  return { IncomingMessage: Request, ServerResponse: Response };
}

async function drain(server: Server): Promise<void> {
  server.prependListener('request', (_request, response) => response.setHeader('Connection', 'close'));
  const sweep = setInterval(() => server.closeIdleConnections(), 50);
  const deadline = setTimeout(() => server.closeAllConnections(), DRAIN_MS);
  await once(server.close(), 'close');
  clearInterval(sweep);
  clearTimeout(deadline);
}

export async function listen(app: Express, host: string, port: number, option: string): Promise<Listener> {
  const server = createServer({ ...classesOf(app), keepAliveTimeout: KEEP_ALIVE_MS }, app);
  await once(server.listen({ host, port, backlog: BACKLOG }), 'listening').catch((error: NodeJS.ErrnoException) => {
    throw error.code === 'EADDRINUSE' ? new Error(`Port ${port} is in use. Choose another with ${option}.`) : error;
  });
  return { port: (server.address() as AddressInfo).port, close: () => drain(server) };
}
