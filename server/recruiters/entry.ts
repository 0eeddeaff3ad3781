import type { Recruiter } from '../../experiments/recruiter.ts';

interface Contract {
  /** What a real ID looks like. An unfilled placeholder must not pass, or everyone would share one run. */
  id: RegExp;
  /** What the recruiter replaces with the ID. */
  placeholder?: string;
  /** Its other parameters, each with its placeholder if we must ask for it. */
  details: Record<string, string | null>;
}

const PLAIN_ID = /^[\w-]{1,128}$/;

const CONTRACTS: Record<Exclude<Recruiter['kind'], 'link'>, Contract> = {
  prolific: {
    id: PLAIN_ID,
    placeholder: '{{%PROLIFIC_PID%}}',
    details: { STUDY_ID: '{{%STUDY_ID%}}', SESSION_ID: '{{%SESSION_ID%}}' },
  },
  sona: { id: /^\d{2,7}$/, placeholder: '%SURVEY_CODE%', details: {} },
  // Connect appends its parameters by itself.
  connect: { id: PLAIN_ID, details: { assignmentId: null, projectId: null } },
};

export interface Identity {
  recruiterId: string | null;
  recruiterDetails: Record<string, string>;
}

export const ANONYMOUS: Identity = { recruiterId: null, recruiterDetails: {} };

/** Who the link says that the participant is. Undefined if the recruiter's ID is missing. */
export function identify(recruiter: Recruiter, query: Record<string, unknown>): Identity | undefined {
  if (recruiter.kind === 'link') return ANONYMOUS;
  const { id, details } = CONTRACTS[recruiter.kind];
  const parameter = (name: string, pattern: RegExp): string[] => {
    // A recruiter may append a parameter that the pasted link has already. The page, too, reads the last.
    const value = [query[name]].flat().at(-1);
    return typeof value === 'string' && pattern.test(value.trim()) ? [value.trim()] : [];
  };
  const [recruiterId] = parameter(recruiter.idParameter, id);
  const known = Object.keys(details).flatMap((name) => parameter(name, PLAIN_ID).map((value) => [name, value]));
  return recruiterId === undefined ? undefined : { recruiterId, recruiterDetails: Object.fromEntries(known) };
}

/** The path to give the recruiter. Its placeholders are not percent-encoded, or they would not be found. */
export function entryPath(slug: string, recruiter: Recruiter): string {
  const path = `/s/${slug}`;
  if (recruiter.kind === 'link') return path;
  const { placeholder, details } = CONTRACTS[recruiter.kind];
  const asked = Object.entries({ [recruiter.idParameter]: placeholder, ...details }).filter(([, value]) => value);
  return asked.length === 0 ? path : `${path}?${asked.map((pair) => pair.join('=')).join('&')}`;
}
