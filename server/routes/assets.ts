import type { RequestHandler } from 'express';
import sirv from 'sirv';
import { builtFile } from '../built-files.ts';

/** Built scripts and styles, compressed at build time. They hold nothing secret, and other origins load the extension. */
export function assets(folder: string): RequestHandler {
  const send = sirv(builtFile(folder), { brotli: true, gzip: true, etag: true, extensions: [] });
  return (request, response, next) => {
    // Here and not in sirv's own hook, which a 304 skips.
    response.set({ 'Cache-Control': 'no-cache', 'Cross-Origin-Resource-Policy': 'cross-origin' });
    send(request, response, next);
  };
}
