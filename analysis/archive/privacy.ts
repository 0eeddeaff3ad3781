// What a study's data loses on its way out: always its secrets, and unless asked for, whatever names a person.
import { isUtf8 } from 'node:buffer';
import type { ExternalTrial } from '../../experiments/messages.ts';
import type { Recruiter } from '../../experiments/recruiter.ts';
import type { StudySettings } from '../../experiments/study-settings.ts';
import type { RunRecord, StudyData } from '../study-data.ts';

export interface Disclosure {
  /** Keeps recruiters' IDs, e-mail addresses, browsers' full names and the time of day. */
  identifiers?: boolean;
}

const REMOVED = '[removed]';
const SHORTEST_SECRET = 4;
/** A SONA code may have only two digits. One shorter than this could as well be part of a measurement. */
const DISTINCTIVE_LENGTH = 5;
const NAMES_A_PERSON = /^(p?id|code)$|subj|partic|sona|survey_?code|worker/i;
const NAMES_A_TIME = /^rt$|time|duration|ms$/i;
const EMAIL = /[\w.%+-]{1,64}@[a-z][a-z0-9-]{0,62}(\.[a-z0-9-]{1,63}){0,4}\.[a-z]{2,24}\b/gi;
/** An experiment that saves its own address saves these with it. */
const KEY_IN_LINK = /(?<=\b(?:token|preview|resume)=)[0-9a-f]{24,64}/g;
const SYSTEM = /Windows|Android|iPhone|iPad|Macintosh|CrOS/;
/** Most specific first: Edge also calls itself Chrome. Safari gives only "Version". */
const BROWSERS = ['Edg', 'OPR', 'SamsungBrowser', 'Firefox', 'FxiOS', 'CriOS', 'Chrome', 'Version'];

const literal = (text: string): string => text.replace(/[\\^$.*+?()[\]{}|]/g, '\\$&');

/** Matches any of the words where it stands alone or follows an escape, but not within a longer word or number. */
function anyOf(words: string[], flags: string): RegExp | null {
  const choices = words.toSorted((a, b) => b.length - a.length).map(literal);
  const start = '(?:(?<=%[0-9A-F]{2}|\\\\[nt])|(?<![A-Za-z0-9]|\\d\\.))';
  return words.length === 0 ? null : new RegExp(`${start}(?:${choices.join('|')})(?![A-Za-z0-9]|\\.\\d)`, flags);
}

/** Every setting of a recruiter but these two would let a stranger claim pay or grant credit. */
function partRecruiter(recruiter: Recruiter): { open: Recruiter; secrets: string[] } {
  const secret = Object.entries(recruiter).filter(([key]) => key !== 'kind' && key !== 'idParameter');
  return {
    open: { ...recruiter, ...Object.fromEntries(secret.map(([key]) => [key, ''])) },
    secrets: secret.flatMap(([key, value]) => (/(Code|Token|Url)$/.test(key) ? value : [])),
  };
}

type Row = ExternalTrial['data'];
type Edit = (value: string | number, key: string) => string | number;

/** Edits every text and number in a JSON value, and the keys too. */
function edited<T>(value: T, edit: Edit, key = ''): T {
  if (typeof value === 'string' || typeof value === 'number') return edit(value, key) as T;
  if (Array.isArray(value)) return value.map((item) => edited(item, edit, key)) as T;
  if (typeof value !== 'object' || value === null) return value;
  return Object.fromEntries(
    Object.entries(value).map(([name, item]) => [edit(name, ''), edited(item, edit, name)]),
  ) as T;
}

/** The keys that hold `id` in every row that has them, and in two at least, as jsPsych's addProperties leaves them. */
function keysAlwaysHolding(id: string | null, rows: Row[]): Set<string> {
  const counts = new Map<string, number>();
  for (const row of id === null ? [] : rows) {
    for (const [key, value] of Object.entries(row)) {
      const holds = typeof value !== 'object' && String(value) === id;
      counts.set(key, holds ? (counts.get(key) ?? 0) + 1 : -Infinity);
    }
  }
  return new Set([...counts.keys()].filter((key) => (counts.get(key) as number) > 1));
}

/** Replaces a person's IDs by their run's own, in `rows` or in anything else that they sent. */
function pseudonymiser({ id, recruiterId, recruiterDetails }: RunRecord, recruiter: Recruiter, rows: Row[]): Edit {
  const known = [recruiterId ?? '', ...Object.values(recruiterDetails)].filter(Boolean);
  const idKeys = keysAlwaysHolding(recruiterId, rows);
  if ('idParameter' in recruiter) idKeys.add(recruiter.idParameter);
  const isId = (text: string, key: string): boolean =>
    known.includes(text) &&
    (idKeys.has(key) || NAMES_A_PERSON.test(key) || (text.length >= DISTINCTIVE_LENGTH && !NAMES_A_TIME.test(key)));
  const distinctive = anyOf(
    known.filter(({ length }) => length >= DISTINCTIVE_LENGTH),
    'gi',
  );
  const inLink =
    recruiterId &&
    'idParameter' in recruiter &&
    new RegExp(`(?<=${recruiter.idParameter}=)${literal(recruiterId)}\\b`, 'g');
  const replacement = (found: string): string => (found.toLowerCase() === recruiterId?.toLowerCase() ? id : REMOVED);
  return (value, key) => {
    if (isId(String(value), key)) return replacement(String(value));
    if (typeof value === 'number') return value;
    let text = value.includes('@') ? value.replace(EMAIL, REMOVED) : value;
    if (inLink) text = text.replace(inLink, id);
    return distinctive ? text.replace(distinctive, replacement) : text;
  };
}

/** The system and the browser's main version. The whole text can single out one phone. */
function browserFamily(userAgent: string): string {
  const system = SYSTEM.exec(userAgent) ?? /Linux/.exec(userAgent);
  const browser = BROWSERS.map((name) => new RegExp(`${name}/\\d+`).exec(userAgent)).find(Boolean);
  return [system?.[0], browser?.[0]].filter(Boolean).join(' ');
}

/** The same study, fit to be handed on. Its answers, and so its fit, are untouched. */
export function disclosed(
  data: StudyData,
  { identifiers }: Disclosure,
): StudyData & Required<Pick<StudyData, 'eventsOf'>> {
  const { study, files } = data;
  const { open, secrets } = partRecruiter(study.settings.recruiter);
  const secret = anyOf(
    secrets.filter(({ length }) => length >= SHORTEST_SECRET),
    'g',
  );
  const withoutSecrets = (text: string): string =>
    (secret ? text.replace(secret, REMOVED) : text).replace(KEY_IN_LINK, REMOVED);
  const hideSecrets: Edit = (value) => (typeof value === 'string' ? withoutSecrets(value) : value);

  const originals = new Map(data.runs.map((run) => [run.id, run]));
  const editorOf = ({ id }: RunRecord, rows: Row[] = []): Edit => {
    if (identifiers) return hideSecrets;
    const hidePerson = pseudonymiser(originals.get(id) as RunRecord, open, rows);
    return (value, key) => hidePerson(hideSecrets(value, key), key);
  };

  const { contact, consent, debrief, wording, options, conditions } = study.settings;
  const settings: StudySettings = {
    ...study.settings,
    ...edited({ consent, debrief, wording }, hideSecrets),
    ...(!data.experiment && edited({ options, conditions }, hideSecrets)),
    contact: identifiers ? contact : '',
    recruiter: open,
  };
  return {
    ...data,
    study: { ...study, settings },
    consents: edited(data.consents, hideSecrets),
    runs: data.runs.map((run) => {
      const demographics = run.demographics && edited(run.demographics, editorOf(run));
      if (identifiers) return { ...run, demographics };
      const device = run.device && { ...run.device, userAgent: browserFamily(run.device.userAgent) };
      return { ...run, demographics, device, recruiterId: null, recruiterDetails: {} };
    }),
    async contentsOf(run) {
      const contents = await data.contentsOf(run);
      if (data.experiment) return contents;
      const rows = contents.trials.map((trial) => (trial as ExternalTrial).data);
      const edit = editorOf(run, rows);
      return { ...contents, trials: contents.trials.map((trial, i) => ({ ...trial, data: edited(rows[i], edit) })) };
    },
    async eventsOf(run) {
      const events = (await data.eventsOf?.(run)) ?? (await data.contentsOf(run)).events;
      const edit = editorOf(run);
      return events.map((event) => ({ ...event, detail: edited(event.detail, edit) }));
    },
    files: files && {
      ...files,
      async hosted(path) {
        const bytes = await files.hosted(path);
        return isUtf8(bytes) ? Buffer.from(withoutSecrets(Buffer.from(bytes).toString())) : bytes;
      },
    },
  };
}
