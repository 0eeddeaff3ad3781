import type { Request, RequestHandler } from 'express';
import { rateLimit } from 'express-rate-limit';
import { Refused } from '../refusal.ts';

/** Counts by address unless given a key. Counts live in memory for a minute or two, and are never written anywhere. */
export function perMinute(limit: number, keyGenerator?: (request: Request) => string): RequestHandler {
  return rateLimit({
    windowMs: 60_000,
    limit,
    keyGenerator,
    standardHeaders: false,
    legacyHeaders: false,
    validate: false,
    handler(_request, response, next) {
      response.set('Retry-After', '60');
      next(new Refused('too-many', `There were more than ${limit} such requests in a minute. Wait, and try again.`));
    },
  });
}
