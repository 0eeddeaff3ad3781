import type { StudyPage } from '../protocol.ts';
import type { RUNTIME_WORDING } from './wording.ts';

export const study: StudyPage = JSON.parse(document.getElementById('study')?.textContent as string);

/** The parameters of the link that the participant followed. */
export const query = Object.fromEntries(new URLSearchParams(location.search));

export type WordingKey = keyof typeof RUNTIME_WORDING;

/** The study's text for `key`, with its `{placeholders}` filled. */
export function say(key: WordingKey, values: Record<string, string | number> = {}): string {
  return study.wording[key].replace(/\{(\w+)\}/g, (placeholder, name) => String(values[name] ?? placeholder));
}

export const studyTitle = (): string => study.title || say('title');
