import { type Request, Router } from 'express';
import { z } from 'zod';
import { LIMITS } from '../limits.ts';
import { checked, Refused } from '../refusal.ts';
import { withScratchFile } from '../scratch-file.ts';
import { checkedSlug } from '../studies/save.ts';
import type { Context } from './context.ts';

const importQuery = z.object({ slug: z.string().optional() });

function requireWithinLimit(bytes: number): void {
  if (bytes <= LIMITS.importBytes) return;
  const limit = `${LIMITS.importBytes / 2 ** 20} MB`;
  throw new Refused('too-large', `An upload may have at most ${limit}. Use "pragnanz import" on the server.`);
}

async function* boundedBody(request: Request): AsyncGenerator<Uint8Array> {
  requireWithinLimit(Number(request.get('Content-Length') ?? 0));
  let size = 0;
  // The connection stays open, so that a refusal reaches the sender.
  for await (const chunk of request.iterator({ destroyOnReturn: false })) {
    size += chunk.length;
    requireWithinLimit(size);
    yield chunk;
  }
  if (size === 0) throw new Refused('invalid', 'Send the export’s zip file as the body of the request.');
}

export function importRoutes({ slow }: Context): Router {
  return Router().post('/imports', async (request, response) => {
    const query = checked(importQuery, request.query);
    const slug = query.slug ? checkedSlug(query.slug) : undefined;
    const restored = await withScratchFile(async (file) => {
      for await (const chunk of boundedBody(request)) await file.appendFile(chunk);
      return slow.run('restoreUpload', file.fd, slug);
    });
    response.status(201).json(restored);
  });
}
