import type { ErrorRequestHandler, RequestHandler, RequestParamHandler } from 'express';
import type { Logger } from 'pino';
import type { RefusalCode } from '../../experiments/protocol.ts';
import { Refused } from '../refusal.ts';

/** The rest are conflicts with the present state, 409. */
const STATUS: Partial<Record<RefusalCode, number>> = {
  invalid: 400,
  'missing-id': 400,
  unauthorised: 401,
  forbidden: 403,
  'not-found': 404,
  'too-large': 413,
  'too-many': 429,
  unavailable: 503,
};

/** Refusals that mean lost data or a fault, and so belong in the log. */
const NOTABLE: RefusalCode[] = ['too-large', 'conflict', 'unavailable'];

interface ExpressError extends Error {
  status?: number;
  limit?: number;
}

function asRefusal(error: ExpressError): Refused | undefined {
  if (error instanceof Refused) return error;
  if (error.status === 413) return new Refused('too-large', `The body is over the limit of ${error.limit} bytes.`);
  if (error.status && error.status < 500) return new Refused('invalid', `The request cannot be read: ${error.message}`);
  return undefined;
}

export function replyWithRefusal(log: Logger): ErrorRequestHandler {
  return (error, request, response, _next) => {
    // The route's pattern and never its address, whose query may identify a person.
    const where = { method: request.method, route: request.route?.path };
    let refusal = asRefusal(error);
    if (!refusal) {
      log.error({ ...where, reason: error.message, stack: error.stack }, 'request failed');
      refusal = new Refused('unavailable', 'The server could not do that. Try again; its log has the cause.');
    } else if (NOTABLE.includes(refusal.code)) {
      log.warn({ ...where, code: refusal.code }, refusal.message);
    }
    // A download that has begun must break, so that it cannot pass for a whole file.
    if (response.headersSent) response.destroy();
    else
      response
        .status(STATUS[refusal.code] ?? 409)
        .type('json')
        .set('Cache-Control', 'no-store')
        .send(JSON.stringify(refusal));
  };
}

export const notFound: RequestHandler = () => {
  throw new Refused('not-found', 'There is nothing at this address.');
};

/** Keeps a path's parameter that cannot name anything away from the database. */
export function matching(pattern: RegExp): RequestParamHandler {
  return (request, response, next, value) => (pattern.test(value) ? next() : notFound(request, response, next));
}
