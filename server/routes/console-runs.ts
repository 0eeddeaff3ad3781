import { Router } from 'express';
import { z } from 'zod';
import { powerOptionsSchema } from '../../analysis/simulation/power.ts';
import { checked } from '../refusal.ts';
import { resumePath } from '../runs/resume.ts';
import { simulationSchema } from '../runs/simulate.ts';
import { SLUG_PATTERN } from '../studies/save.ts';
import { jsonBody } from './bodies.ts';
import { Work } from './console-work.ts';
import type { Context } from './context.ts';
import { matching } from './errors.ts';

export const kindQuery = z.object({ kind: z.enum(['person', 'preview', 'simulated']).default('person') });

const page = (most: number, usual: number) => ({
  offset: z.coerce.number().int().min(0).default(0),
  limit: z.coerce.number().int().min(1).max(most).default(usual),
});
const runFilter = kindQuery.extend({
  status: z.enum(['active', 'abandoned', 'finished', 'screened-out', 'withdrawn']).optional(),
  search: z
    .string()
    .trim()
    .max(200)
    .regex(/^[^\0]*$/)
    .default(''),
  ...page(1000, 50),
});
const trialPage = z.object(page(48, 12));

const PERSON_ID = /^[\w-]{1,128}$/;

export function peopleRoutes({ store, quick, slow }: Context): Router {
  const router = Router();
  router.param('slug', matching(SLUG_PATTERN));
  router.param('id', matching(PERSON_ID));

  router.get('/studies/:slug/runs', async ({ params, query }, response) => {
    response.json(await quick.run('listRuns', params.slug, checked(runFilter, query)));
  });

  router.get('/studies/:slug/runs/:id', async ({ params }, response) => {
    response.json(await quick.run('describeRun', params.slug, params.id));
  });

  router.get('/studies/:slug/runs/:id/pictures', async ({ params, query }, response) => {
    response.json(await slow.run('pictureTrials', params.slug, params.id, checked(trialPage, query)));
  });

  router.post('/studies/:slug/runs/:id/resume-links', async ({ params }, response) => {
    response.status(201).json({ path: await resumePath(store, params.slug, params.id) });
  });

  router.route('/studies/:slug/simulations').post(jsonBody, async ({ params, body }, response) => {
    const request = checked(simulationSchema, body);
    await new Work((gauge) => slow.run('simulate', params.slug, request, gauge)).answer(response.status(201));
  });

  router.route('/studies/:slug/power').post(jsonBody, async ({ params, body }, response) => {
    const request = checked(powerOptionsSchema, body);
    await new Work((gauge) => slow.run('studyPower', params.slug, request, gauge), true).answer(response);
  });

  router
    .route('/people/:id')
    .get(async ({ params }, response) => response.json(await quick.run('findPerson', params.id)))
    .delete(async ({ params }, response) => response.json(await slow.run('erasePerson', params.id)));

  return router;
}
