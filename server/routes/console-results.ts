import { pipeline } from 'node:stream/promises';
import { Router } from 'express';
import { LRUCache } from 'lru-cache';
import { z } from 'zod';
import type { Fit } from '../../analysis/fit/types.ts';
import { checked } from '../refusal.ts';
import type { Gauge } from '../researcher/gauge.ts';
import { withScratchFile } from '../scratch-file.ts';
import { SLUG_PATTERN } from '../studies/save.ts';
import type { Selection } from '../studies/study-data.ts';
import { kindQuery } from './console-runs.ts';
import { Work } from './console-work.ts';
import type { Context } from './context.ts';
import { matching } from './errors.ts';

const flag = z.stringbool().default(false);
const fitQuery = kindQuery.extend({ randomSlope: flag, hyperparameters: flag });
const downloadQuery = fitQuery.extend({ identifiers: flag });

const FILE_LABELS = { person: '', preview: '-preview', simulated: '-SIMULATED' };

export function resultRoutes({ store, slow }: Context): Router {
  const router = Router();
  router.param('slug', matching(SLUG_PATTERN));
  const results = new LRUCache<string, Work<unknown>>({ max: 32 });

  /** Computes a result once for each state of the study, however many pages ask for it. */
  async function remembered<T>({ slug, kind }: Selection, what: unknown, start: () => Work<T>): Promise<Work<T>> {
    const study = await store.read.study(slug);
    const { id, createdAt, revision } = study;
    await store.runs.abandonLapsed(study);
    const tallies = (await store.read.tallies(id)).filter((tally) => tally.kind === kind);
    const key = JSON.stringify([what, id, createdAt, revision, kind, tallies]);
    const known = results.get(key);
    if (known && !known.stopped) return known as Work<T>;
    const work = start();
    results.set(key, work);
    work.result.catch(() => results.peek(key) === work && results.delete(key));
    return work;
  }

  function fitOf(slug: string, query: unknown): Promise<Work<Fit>> {
    const { kind, ...options } = checked(fitQuery, query);
    const fit = (gauge: Gauge): Promise<Fit> => slow.run('fit', { slug, kind }, options, gauge);
    return remembered({ slug, kind }, ['fit', options], () => new Work(fit, options.hyperparameters));
  }

  router.get('/studies/:slug/fit', async ({ params, query }, response) => {
    await (await fitOf(params.slug, query)).answer(response);
  });

  for (const view of ['report', 'glance'] as const) {
    router.get(`/studies/:slug/${view}`, async ({ params, query }, response) => {
      const work = await fitOf(params.slug, query);
      const drawn = work.result.then((fit) => slow.run(view, fit));
      await work.answer(response, drawn);
    });
  }

  router.get('/studies/:slug/review', async ({ params: { slug }, query }, response) => {
    const selection = { slug, ...checked(kindQuery, query) };
    const work = await remembered(selection, 'review', () => new Work(() => slow.run('review', selection)));
    await work.answer(response);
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
