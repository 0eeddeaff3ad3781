import compression from 'compression';
import { json, type Request, Router } from 'express';
import { demographicsSchema, endSchema, eventSchema } from '../../experiments/messages.ts';
import { LIMITS } from '../limits.ts';
import { checked, invalidFields, Refused, unknownToken } from '../refusal.ts';
import { Intake } from '../runs/intake.ts';
import type { Run } from '../store/rows.ts';
import { jsonBody } from './bodies.ts';
import type { Context } from './context.ts';
import { allowExperiments } from './cross-origin.ts';
import { matching } from './errors.ts';
import { perMinute } from './rate-limit.ts';
import { stateOf, tokenHashOf, tokenOf } from './run-state.ts';

/** What a run's token opens. No path names a run, so a token cannot reach another. */
export function runRoutes(context: Context): Router {
  const { store, quick, slow, log } = context;
  const intake = new Intake(store);
  const router = Router();

  async function runOf(request: Request): Promise<Run> {
    const run = await store.read.runOfToken(tokenHashOf(request));
    if (!run) throw unknownToken();
    return run;
  }

  const limitJobs = perMinute(LIMITS.runJobsPerMinute, tokenOf);
  router.use(allowExperiments(context), perMinute(LIMITS.runRequestsPerMinute, tokenOf));
  router.param('index', matching(/^\d{1,9}$/));
  router.param('event', matching(/^[\w-]{1,40}$/));

  router.put('/trials/:index', jsonBody, async (request, response) => {
    await intake.submit(tokenHashOf(request), Number(request.params.index), request.body);
    response.status(204).end();
  });

  router.use(compression(), (_request, response, next) => {
    response.set({ 'Cache-Control': 'no-store', 'X-Content-Type-Options': 'nosniff' });
    next();
  });

  router.get('/', async (request, response) => {
    const stored = await runOf(request);
    const run = stored.status === 'active' ? await store.runs.touch(stored) : stored;
    response.json(await stateOf(context, request, await store.read.studyOf(run), run));
  });

  router.get('/session', limitJobs, async (request, response) => {
    response.type('json').send(await quick.run('sessionJson', await runOf(request)));
  });

  router.route('/events/:event').put(json({ limit: LIMITS.eventBytes }), async (request, response) => {
    await store.receipts.event(tokenHashOf(request), request.params.event, checked(eventSchema, request.body));
    response.status(204).end();
  });

  router.put('/demographics', jsonBody, async (request, response) => {
    const run = await runOf(request);
    const answers = checked(demographicsSchema, request.body);
    const questions = (await store.read.studyOf(run)).settings.demographics;
    const unasked = Object.entries(answers).filter(([name, answer]) => {
      const choices = questions.find((question) => question.name === name)?.choices;
      return !choices || (choices.length > 0 && answer !== '' && !choices.includes(answer));
    });
    if (unasked.length > 0) {
      throw invalidFields(unasked.map(([path]) => ({ path, message: 'The study has no such question or choice.' })));
    }
    await store.receipts.demographics(tokenHashOf(request), answers);
    response.status(204).end();
  });

  router.post('/end', jsonBody, async (request, response) => {
    const before = await runOf(request);
    const study = await store.read.studyOf(before);
    const creditDue = before.kind === 'person' && study.settings.recruiter.kind === 'sona';
    const run = await store.runs.end(study, before, checked(endSchema, request.body), creditDue);
    if (run.status !== before.status) log.info({ study: study.slug, kind: run.kind, status: run.status }, 'run ended');
    response.json(await stateOf(context, request, study, run));
  });

  router.get('/report', limitJobs, async (request, response) => {
    const run = await runOf(request);
    if (run.kind !== 'preview' || run.status !== 'finished') {
      throw new Refused('forbidden', 'Only a finished preview can see the model’s predictions.');
    }
    const { slug } = await store.read.studyOf(run);
    response
      .type('html')
      .send(await slow.run('report', await slow.run('fit', { slug, kind: run.kind, runId: run.id }, {})));
  });

  return router;
}
