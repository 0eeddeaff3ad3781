import { Router } from 'express';
import { LRUCache } from 'lru-cache';
import { z } from 'zod';
import { DESIGN_SETTINGS } from '../../experiments/study-settings.ts';
import type { Draft, DraftPreview } from '../console-api.ts';
import { LIMITS } from '../limits.ts';
import { checked } from '../refusal.ts';
import { describeStudy, listStudies } from '../researcher/study-summary.ts';
import { changeStatus, SLUG_PATTERN } from '../studies/save.ts';
import { checkedSettings } from '../studies/settings.ts';
import { fileBody, jsonBody, uploaded } from './bodies.ts';
import type { Context } from './context.ts';
import { matching } from './errors.ts';

const draft = z.strictObject({ experiment: z.string(), settings: z.unknown().default({}) });
const newStudy = draft.extend({ slug: z.string(), status: z.enum(['draft', 'open']).default('draft') });
const statusChange = z.strictObject({ status: z.enum(['open', 'paused', 'closed']) });

const PREVIEW_KEPT_MS = 600_000;

export function studyRoutes({ store, catalogue, slow }: Context): Router {
  const router = Router();
  router.param('slug', matching(SLUG_PATTERN));

  // A form asks after every edit, and most edits leave the stimuli as they were.
  const previews = new LRUCache<string, DraftPreview, Draft>({
    max: 16,
    ttl: PREVIEW_KEPT_MS,
    ignoreFetchAbort: true,
    fetchMethod: (_key, _stale, { context }) => slow.run('previewDraft', context),
  });

  router.post('/drafts', jsonBody, async (request, response) => {
    const { experiment, settings: input } = checked(draft, request.body);
    const settings = checkedSettings(catalogue.get(experiment), input);
    const key = JSON.stringify([experiment, settings.breakEvery, DESIGN_SETTINGS.map((name) => settings[name])]);
    response.json(await previews.fetch(key, { context: { experiment, settings } }));
  });

  router.post('/study-files', fileBody(LIMITS.studyFileBytes), async (request, response) => {
    response.json(await slow.run('readStudyFile', uploaded(request)));
  });

  router
    .route('/studies')
    .get(async (_request, response) => response.json(await listStudies(store)))
    .post(jsonBody, async (request, response) => {
      const study = await slow.run('createStudy', checked(newStudy, request.body));
      response.status(201).json(await describeStudy(store, study));
    });

  router
    .route('/studies/:slug')
    .get(async ({ params }, response) => response.json(await describeStudy(store, await store.read.study(params.slug))))
    .delete(async ({ params }, response) => {
      await slow.run('removeStudy', params.slug);
      response.status(204).end();
    });

  router.route('/studies/:slug/settings').put(jsonBody, async ({ params, body }, response) => {
    const study = await slow.run('updateStudy', params.slug, checked(z.unknown(), body));
    response.json(await describeStudy(store, study));
  });

  router.route('/studies/:slug/status').put(jsonBody, async ({ params, body }, response) => {
    const study = await changeStatus(store, params.slug, checked(statusChange, body).status);
    response.json(await describeStudy(store, study));
  });

  router.route('/studies/:slug/hosted-files').put(fileBody(LIMITS.hostedBytes), async (request, response) => {
    await slow.run('hostZip', request.params.slug, uploaded(request));
    response.json(await describeStudy(store, await store.read.study(request.params.slug)));
  });

  router.post('/studies/:slug/credit-retries', async ({ params }, response) => {
    await store.credits.retry((await store.read.study(params.slug)).id);
    response.status(204).end();
  });

  return router;
}
