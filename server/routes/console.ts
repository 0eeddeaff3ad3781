import { Router } from 'express';
import { z } from 'zod';
import type { Installation } from '../console-api.ts';
import { LIMITS } from '../limits.ts';
import { renderMarkdown } from '../markdown.ts';
import { checked } from '../refusal.ts';
import { describeInstallation } from '../researcher/installation.ts';
import { fileBody, jsonBody, uploaded } from './bodies.ts';
import { importRoutes } from './console-imports.ts';
import { resultRoutes } from './console-results.ts';
import { peopleRoutes } from './console-runs.ts';
import { studyRoutes } from './console-studies.ts';
import type { Context } from './context.ts';
import { researcherOnly, withTicket } from './researcher.ts';

const ticketRequest = z.strictObject({ path: z.string().regex(/^\/api\/console\/[\w./?=&-]{1,300}$/) });
const markdownRequest = z.strictObject({ text: z.string().max(50_000) });

/** Every route here needs the researcher's secret, which is checked before any body is read. */
export function consoleRoutes(context: Context): Router {
  const { store, catalogue, publicUrl, slow } = context;
  const router = Router().use(researcherOnly(store));

  let installation: Installation | undefined;
  router.get('/installation', (_request, response) => {
    installation ??= describeInstallation(catalogue, publicUrl);
    response.json(installation);
  });

  router.post('/tickets', jsonBody, async (request, response) => {
    response.json({ url: withTicket(await store.secret(), checked(ticketRequest, request.body).path) });
  });

  router.post('/markdown', jsonBody, (request, response) => {
    response.json({ html: renderMarkdown(checked(markdownRequest, request.body).text) });
  });

  router.post('/images', fileBody(LIMITS.imageBytes), async (request, response) => {
    response.status(201).json({ id: await slow.run('addImage', uploaded(request)) });
  });

  return router.use(studyRoutes(context), peopleRoutes(context), resultRoutes(context), importRoutes(context));
}
