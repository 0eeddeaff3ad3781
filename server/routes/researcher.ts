import { createHmac } from 'node:crypto';
import type { Request, RequestHandler } from 'express';
import { Refused } from '../refusal.ts';
import { sameSecret } from '../secrets.ts';
import type { Store } from '../store/store.ts';
import { bearer } from './context.ts';

const TICKET_MS = 60_000;
const TICKETED = /^(.*)[?&]ticket=(\d{1,15})\.([0-9a-f]+)$/;

function signature(secret: string, path: string, expiry: number): string {
  return createHmac('sha256', secret).update(`${expiry} ${path}`).digest('hex');
}

/** A link cannot carry a header, so a download's is signed: it opens that one address, for a minute. */
export function withTicket(secret: string, path: string): string {
  const expiry = Date.now() + TICKET_MS;
  return `${path}${path.includes('?') ? '&' : '?'}ticket=${expiry}.${signature(secret, path, expiry)}`;
}

function hasTicket(secret: string, { method, originalUrl }: Request): boolean {
  const [, path, expiry, signed] = TICKETED.exec(originalUrl) ?? [];
  return method === 'GET' && Date.now() < Number(expiry) && sameSecret(signed, signature(secret, path, Number(expiry)));
}

/** The secret travels in a header and never in a cookie, so no other site or port can make a browser send it. */
export function researcherOnly(store: Store): RequestHandler {
  return async (request, _response, next) => {
    const secret = await store.secret();
    if (sameSecret(bearer(request), secret) || hasTicket(secret, request)) return next();
    throw new Refused(
      'unauthorised',
      'This needs the researcher’s secret. Open the console link that the server printed.',
    );
  };
}
