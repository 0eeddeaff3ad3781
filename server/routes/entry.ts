import { Router } from 'express';
import { startSchema, turnAwaySchema } from '../../experiments/messages.ts';
import type { StudyPage } from '../../experiments/protocol.ts';
import { LIMITS } from '../limits.ts';
import { renderMarkdown } from '../markdown.ts';
import { noticePage, studyPage } from '../pages.tsx';
import { checked, Refused } from '../refusal.ts';
import { Admissions, isPreview } from '../runs/admission.ts';
import type { Study } from '../store/rows.ts';
import { SLUG_PATTERN } from '../studies/save.ts';
import { consentOf, wordingOf } from '../studies/settings.ts';
import { jsonBody } from './bodies.ts';
import type { Context } from './context.ts';
import { matching } from './errors.ts';
import { perMinute } from './rate-limit.ts';
import { stateOf, tokenHashOf } from './run-state.ts';

/** The way into a study, open to anyone who has its link. */
export function entryRoutes(context: Context): Router {
  const { store, catalogue } = context;
  const admissions = new Admissions(context);
  const entering = [perMinute(LIMITS.entriesPerMinute), jsonBody];
  const router = Router();
  router.param('image', matching(/^[0-9a-f]{32}$/));

  /** Checked here and not by the router, whose refusal is JSON: a person who mistypes a link needs a page. */
  function studyAt(slug: string): Promise<Study> {
    if (SLUG_PATTERN.test(slug)) return store.read.study(slug);
    throw new Refused('not-found', 'No study has this address. Check it for mistakes.');
  }

  async function describe(slug: string, query: Record<string, unknown>): Promise<StudyPage> {
    const study = await studyAt(slug);
    const { settings, design } = study;
    const { contact, language, demographics, calibration, fullscreen } = settings;
    const wording = wordingOf(catalogue.get(study.experiment), settings);
    const { version, text } = consentOf(settings);
    const preview = isPreview(study, query);
    return {
      ...{ slug, preview, contact, language, demographics, calibration, fullscreen, wording },
      title: settings.title || wording.title,
      availability: await admissions.availability(study, query),
      recruiterId: admissions.identity(study, query)?.recruiterId ?? null,
      consent: { version, html: renderMarkdown(text) },
      task: design && { size: design.size, minutes: preview ? design.previewMinutes : design.minutes },
    };
  }

  router.route('/s/:slug').get(perMinute(LIMITS.entriesPerMinute), async (request, response) => {
    try {
      response.send(studyPage(await describe(request.params.slug, request.query)));
    } catch (error) {
      if (!(error instanceof Refused) || error.code === 'unavailable') throw error;
      response.status(error.code === 'forbidden' ? 403 : 404).send(noticePage(error.message));
    }
  });

  router.route('/api/studies/:slug/runs').post(...entering, async (request, response) => {
    const tokenHash = tokenHashOf(request);
    const study = await studyAt(request.params.slug);
    const run = await admissions.start(study, tokenHash, checked(startSchema, request.body));
    response.json(await stateOf(context, request, study, run));
  });

  router.route('/api/studies/:slug/exits').post(...entering, async (request, response) => {
    const study = await studyAt(request.params.slug);
    response.json(await admissions.turnAway(study, checked(turnAwaySchema, request.body)));
  });

  router.get('/images/:image', async (request, response) => {
    const png = await store.images.png(request.params.image);
    response.type('png').set('Cache-Control', 'private, max-age=31536000, immutable').send(png);
  });

  return router;
}
