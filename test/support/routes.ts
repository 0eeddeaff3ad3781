import { createApp } from '../../server/app.ts';
import type { Context } from '../../server/routes/context.ts';

const MOUNTS = ['/api/run', '/api/console'];

function routesOf(router, prefix: string): { method: string; path: string }[] {
  return router.stack.flatMap((layer) => {
    if (layer.route) {
      const path = (prefix + layer.route.path).replace(/(.)\/$/, '$1');
      return Object.keys(layer.route.methods).map((method) => ({ method: method.toUpperCase(), path }));
    }
    if (!layer.handle.stack) return [];
    const mount = layer.slash ? '' : MOUNTS.find((candidate) => layer.match(candidate));
    if (mount === undefined) throw new Error('A router is mounted at a path that this list lacks.');
    return routesOf(layer.handle, prefix + mount);
  });
}

/** Every route, read from the app itself, so that a new one cannot escape the tests that go through them all. */
export const ROUTES = routesOf(createApp({} as Context, 0).router, '');
