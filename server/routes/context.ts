import type { Request } from 'express';
import type { Logger } from 'pino';
import type { HostedOrigin } from '../hosted-origin.ts';
import type { Pool } from '../jobs/pool.ts';
import type { Workspace } from '../workspace.ts';

/** What the routes work with. */
export interface Context extends Workspace {
  /** For jobs that somebody is waiting on, so that they never queue behind a fit. */
  quick: Pool;
  slow: Pool;
  hosted: HostedOrigin;
  log: Logger;
  /** The address that participants use, where it is not the one that a request names. */
  publicUrl?: string;
}

export function bearer(request: Request): string {
  return /^Bearer (\S+)$/i.exec(request.headers.authorization ?? '')?.[1] ?? '';
}
