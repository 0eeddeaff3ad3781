import { pipeline } from 'node:stream/promises';
import { Router } from 'express';
import { LRUCache } from 'lru-cache';
import { z } from 'zod';
import type { Fit } from '../../analysis/fit.ts';
import { checked } from '../refusal.ts';
import { withScratchFile } from '../scratch-file.ts';
import { SLUG_PATTERN } from '../studies/save.ts';
import type { Selection } from '../studies/study-data.ts';
import { kindQuery } from './console-runs.ts';
import type { Context } from './context.ts';
import { matching } from './errors.ts';

const flag = z.stringbool().default(false);
const fitQuery = kindQuery.extend({ randomSlope: flag, hyperparameters: flag });
const downloadQuery = fitQuery.extend({ identifiers: flag });

const FILE_LABELS = { person: '', preview: '-preview', simulated: '-SIMULATED' };

export function resultRoutes({ store, slow }: Context): Router {
  const router = Router();
  router.param('slug', matching(SLUG_PATTERN));
  const results = new LRUCache<string, Promise<unknown>>({ max: 32 });

  /** Computes a result once for each state of the study, however many pages ask for it. */
  async function remembered<T>({ slug, kind }: Selection, what: unknown, compute: () => Promise<T>): Promise<T> {
    await store.runs.abandonLapsed();
    const { id, revision } = await store.read.study(slug);
    const key = JSON.stringify([
      what,
      id,
      revision,
      kind,
      (await store.read.tallies(id)).filter((tally) => tally.kind === kind),
    ]);
    const result = results.get(key) ?? compute();
    results.set(key, result);
    result.catch(() => results.delete(key));
    return result as Promise<T>;
  }

  function fitOf(slug: string, query: unknown): Promise<Fit> {
    const { kind, ...options } = checked(fitQuery, query);
    return remembered({ slug, kind }, ['fit', options], () => slow.run('fit', { slug, kind }, options));
  }

  router.get('/studies/:slug/fit', async ({ params, query }, response) =>
    response.json(await fitOf(params.slug, query)),
  );

  router.get('/studies/:slug/report', async ({ params, query }, response) => {
    response.type('html').send(await slow.run('report', await fitOf(params.slug, query)));
  });

  router.get('/studies/:slug/review', async ({ params: { slug }, query }, response) => {
    const selection = { slug, ...checked(kindQuery, query) };
    response.json(await remembered(selection, 'review', () => slow.run('review', selection)));
  });

  router.get('/studies/:slug/files/:name', async ({ params: { slug, name }, query }, response) => {
    const { kind, ...options } = checked(downloadQuery, query);
    await withScratchFile(async (file) => {
      await slow.run('writeDownload', { slug, kind }, name, options, file.fd);
      response.attachment(`${slug}${FILE_LABELS[kind]}-${name}`);
      // With its length, and not compressed, so that the browser can tell a cut connection from the end.
      response.set({ 'Content-Length': String((await file.stat()).size), 'Cache-Control': 'no-store, no-transform' });
      await pipeline(file.createReadStream({ start: 0 }), response);
    });
  });

  return router;
}
