import type { StudySummary } from '../../server/console-api.ts';

/** A name for links, made from `text`, that no study has. */
export function freeSlug(text: string, studies: StudySummary[]): string {
  const words = text
    .normalize('NFKD')
    .replace(/\p{M}/gu, '')
    .toLowerCase()
    .match(/[a-z0-9]+/g);
  const base = (words?.join('-') ?? 'study').slice(0, 48).replace(/-$/, '');
  const taken = new Set(studies.map(({ slug }) => slug));
  let slug = base;
  for (let n = 2; taken.has(slug); n++) slug = `${base}-${n}`;
  return slug;
}
