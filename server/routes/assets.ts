import type { RequestHandler } from 'express';
import sirv from 'sirv';
import { builtFile } from '../built-files.ts';

/** Built scripts and styles, compressed at build time. They hold nothing secret, and other origins load the extension. */
export function assets(folder: string): RequestHandler {
  return sirv(builtFile(folder), {
    brotli: true,
    gzip: true,
    etag: true,
    extensions: [],
    setHeaders(response) {
      response.setHeader('Cache-Control', 'no-cache');
      response.setHeader('Cross-Origin-Resource-Policy', 'cross-origin');
    },
  });
}
