import { extname } from 'node:path';
import compression from 'compression';
import express, { type Express, type Request, type Response } from 'express';
import { LRUCache } from 'lru-cache';
import type { Logger } from 'pino';
import { LIMITS } from './limits.ts';
import { type Listener, listen } from './listen.ts';
import { Refused } from './refusal.ts';
import { assets } from './routes/assets.ts';
import { matching, notFound, replyWithRefusal } from './routes/errors.ts';
import type { Store } from './store/store.ts';
import { SLUG_PATTERN } from './studies/save.ts';

/** Browsers seek in sound and video by asking for a range. */
function sendRange(request: Request, response: Response, bytes: Buffer): void {
  const ranges = request.range(bytes.length);
  response.set('Accept-Ranges', 'bytes');
  if (typeof ranges !== 'object' || ranges.length !== 1) return void response.send(bytes);
  const [{ start, end }] = ranges;
  response
    .status(206)
    .set({ 'Content-Range': `bytes ${start}-${end}/${bytes.length}`, 'Cache-Control': 'no-transform' });
  response.send(bytes.subarray(start, end + 1));
}

function hostedApp(store: Store, log: Logger): Express {
  // A video is asked for in many ranges, by many people at once. They all share one reading of it.
  const files = new LRUCache<string, Buffer, { id: number; path: string }>({
    max: LIMITS.hostedFiles,
    maxSize: LIMITS.hostedBytes + LIMITS.hostedFiles,
    sizeCalculation: ({ length }) => length + 1,
    ignoreFetchAbort: true,
    fetchMethod: (_key, _stale, { context }) => store.hostedFiles.bytes(context.id, context.path),
  });
  const app = express().disable('x-powered-by');
  app.param('slug', matching(SLUG_PATTERN));
  app.use('/assets/extension', assets('web/extension'));
  app.get('/e/:slug/{*path}', compression(), async (request: Request<{ slug: string; path?: string[] }>, response) => {
    const path = (request.params.path?.join('/') ?? '').replace(/(^|\/)$/, '$1index.html');
    const { id, createdAt, revision } = await store.read.study(request.params.slug);
    const version = `${id}-${createdAt}-${revision}`;
    const bytes = path.includes('\0') ? undefined : await files.fetch(`${version} ${path}`, { context: { id, path } });
    if (!bytes) throw new Refused('not-found', `The experiment has no file named ${path}.`);
    response.type(extname(path) || 'bin');
    response.set({ 'Cache-Control': 'no-cache', 'Referrer-Policy': 'no-referrer', ETag: `"${version}"` });
    sendRange(request, response, bytes);
  });
  return app.use(notFound, replyWithRefusal(log));
}

export interface HostedAddress {
  host: string;
  port: number;
  /** Where a proxy makes that port public. */
  url?: string;
  behindProxy: boolean;
}

/**
 * Serves uploaded experiments from an origin of their own, so that their scripts cannot read the console's secret.
 * It takes its port only once there is something to serve.
 */
export class HostedOrigin {
  #opening?: Promise<Listener>;
  #port: number;

  constructor(
    private readonly store: Store,
    private readonly log: Logger,
    private readonly address: HostedAddress,
  ) {
    this.#port = address.port;
  }

  async open(): Promise<void> {
    this.#opening ??= listen(hostedApp(this.store, this.log), this.address.host, this.#port, '--hosted-port');
    try {
      this.#port = (await this.#opening).port;
    } catch (error) {
      this.#opening = undefined;
      throw error;
    }
  }

  async originFor(request: Request): Promise<string> {
    if (this.address.behindProxy && !this.address.url) {
      throw new Refused('unavailable', 'Behind a proxy, an uploaded experiment needs the server’s --hosted-url.');
    }
    await this.open();
    return this.knownOriginFor(request) as string;
  }

  /** Undefined while nothing of ours listens there. */
  knownOriginFor({ protocol, hostname }: Request): string | undefined {
    return this.address.url ?? (this.#opening && `${protocol}://${hostname}:${this.#port}`);
  }

  async close(): Promise<void> {
    await (await this.#opening)?.close();
  }
}
