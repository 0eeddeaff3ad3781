import cors from 'cors';
import type { Request, RequestHandler } from 'express';
import { conditionsOf } from '../../experiments/study-settings.ts';
import type { Context } from './context.ts';

const PREFLIGHT_SECONDS = 600;
const REMEMBER_MS = 10_000;

async function externalOrigins({ store }: Context): Promise<string[]> {
  const external = (await store.read.studies()).filter(({ design }) => design === null);
  const urls = external.flatMap(({ settings }) => conditionsOf(settings).map(({ options }) => options.url));
  return urls.flatMap((url) => (url ? [new URL(String(url)).origin] : []));
}

/** Lets researchers' own experiments, and no other site, call a run's routes from a browser. */
export function allowExperiments(context: Context): RequestHandler {
  const allowedUntil = new Map<string, number>();
  const allow = cors({ origin: true, maxAge: PREFLIGHT_SECONDS, exposedHeaders: ['Retry-After'] });

  async function isAllowed(origin: string, request: Request): Promise<boolean> {
    if (origin === context.hosted.knownOriginFor(request) || Date.now() < (allowedUntil.get(origin) ?? 0)) return true;
    if (!(await externalOrigins(context)).includes(origin)) return false;
    allowedUntil.set(origin, Date.now() + REMEMBER_MS);
    return true;
  }

  return (request, response, next) => {
    const { origin, host } = request.headers;
    if (!origin || origin === context.publicUrl || origin.endsWith(`//${host}`)) return next();
    return isAllowed(origin, request).then((allowed) => (allowed ? allow(request, response, next) : next()));
  };
}
