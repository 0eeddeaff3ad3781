import type { RunKind } from '../experiments/protocol.ts';
import { withQuery } from './queries.ts';

export const HOME = '/console';
export const NEW_STUDY = `${HOME}/new`;
export const ERASE = `${HOME}/erase`;

export const studyPath = (slug: string, page = '', kind: RunKind = 'person'): string =>
  withQuery(`${HOME}/studies/${slug}${page && `/${page}`}`, { kind: kind !== 'person' && kind });
