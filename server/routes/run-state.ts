import type { Request } from 'express';
import type { RunState } from '../../experiments/protocol.ts';
import { exitFor } from '../recruiters/exit.ts';
import { Refused } from '../refusal.ts';
import { sha256 } from '../secrets.ts';
import type { Run, Study } from '../store/rows.ts';
import { optionsOf } from '../studies/settings.ts';
import { bearer, type Context } from './context.ts';

const TOKEN = /^[0-9a-f]{64}$/;

export function tokenOf(request: Request): string {
  const token = bearer(request);
  if (TOKEN.test(token)) return token;
  throw new Refused('unauthorised', 'Send the run’s token, 64 hex digits, as "Authorization: Bearer TOKEN".');
}

/** Only hashes are stored, so a copy of the database opens no run. */
export function tokenHashOf(request: Request): string {
  return sha256(tokenOf(request));
}

export async function stateOf({ store, hosted }: Context, request: Request, study: Study, run: Run): Promise<RunState> {
  const { id, kind, status } = run;
  const ended = status !== 'active' && status !== 'abandoned';
  const external = study.design === null;
  const options = optionsOf(study.settings, run.condition);
  return {
    id,
    kind,
    status,
    nextTrial: await store.contents.nextTrial(run),
    demographicsAnswered: run.demographics !== null,
    externalUrl: external ? String(options.url || `${await hosted.originFor(request)}/e/${study.slug}/`) : null,
    condition: external ? { name: run.condition, options } : null,
    exit: ended ? exitFor(study.settings, status, kind === 'person', run) : null,
  };
}
