import { json, type Request, raw } from 'express';
import { LIMITS } from '../limits.ts';
import { Refused } from '../refusal.ts';

export const jsonBody = json({ limit: LIMITS.bodyBytes });

/** Takes a file as the whole body, whatever its stated type. */
export function fileBody(limit: number): ReturnType<typeof raw> {
  return raw({ limit, type: () => true });
}

export function uploaded({ body }: Pick<Request, 'body'>): Uint8Array {
  if (body instanceof Uint8Array && body.length > 0) return body;
  throw new Refused('invalid', 'Send the file as the body of the request.');
}
