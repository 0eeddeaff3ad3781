import { LRUCache } from 'lru-cache';
import type { Stimulus } from '../../experiments/definition.ts';
import type { Start, TurnAway } from '../../experiments/messages.ts';
import type { Availability, Exit } from '../../experiments/protocol.ts';
import { ANONYMOUS, type Identity, identify } from '../recruiters/entry.ts';
import { exitFor } from '../recruiters/exit.ts';
import { Refused } from '../refusal.ts';
import { randomSeed, sameSecret } from '../secrets.ts';
import type { Run, Study } from '../store/rows.ts';
import { consentOf } from '../studies/settings.ts';
import type { Workspace } from '../workspace.ts';
import { deal } from './deal.ts';

type Query = Record<string, unknown>;

const TURNED_AWAY: Record<Exclude<Availability, 'open'>, string> = {
  paused: 'This study is not taking participants at the moment.',
  closed: 'This study has closed.',
  full: 'Every place in this study is taken.',
  'missing-id': 'The link lacks the ID that the recruiting site adds. Start from the link on that site.',
};

/** For so long after a study stops being open or full, a page that was loaded before still gets its exit. */
const GRACE_MS = 24 * 3_600_000;
const NOTE_FULL_EVERY_MS = 60_000;

const isWithin = (ms: number, time: number | null): boolean => time !== null && Date.now() - time < ms;

/** A wrong key is refused, so that a mistyped preview never passes as a person's run. */
export function isPreview(study: Study, { preview }: Query): boolean {
  if (preview === undefined) return false;
  if (typeof preview === 'string' && sameSecret(preview, study.previewKey)) return true;
  throw new Refused('forbidden', 'This preview link is not valid. Get a new one from the console.');
}

/** Decides who may enter a study, and starts their runs. */
export class Admissions {
  readonly #stimuli = new LRUCache<string, Stimulus[], number>({
    max: 16,
    ignoreFetchAbort: true,
    fetchMethod: (_key, _stale, { context: studyId }) => this.workspace.store.read.stimuli(studyId),
  });

  constructor(private readonly workspace: Workspace) {}

  /** Undefined if the link lacks the recruiter's ID. */
  identity(study: Study, query: Query): Identity | undefined {
    return isPreview(study, query) ? ANONYMOUS : identify(study.settings.recruiter, query);
  }

  async availability(study: Study, query: Query): Promise<Availability> {
    if (isPreview(study, query)) return 'open';
    if (study.status !== 'open') return study.status === 'closed' ? 'closed' : 'paused';
    if (!this.identity(study, query)) return 'missing-id';
    if (!(await this.workspace.store.runs.isFull(study))) return 'open';
    await this.#noteFull(study);
    return 'full';
  }

  /**
   * A recruiter's code may be paid, so it goes only to somebody whom the study could have turned away like this. That
   * was some time before they ask: since then it may have been paused or closed, or a place may have come free.
   */
  async turnAway(study: Study, { outcome, query }: TurnAway): Promise<Exit> {
    const { store } = this.workspace;
    const invited = !isPreview(study, query) && this.identity(study, query) !== undefined;
    const wasOpen = study.status === 'open' || isWithin(GRACE_MS, study.stoppedAt);
    const paid =
      invited &&
      wasOpen &&
      (outcome !== 'full' || isWithin(GRACE_MS, study.fullAt) || (await store.runs.isFull(study)));
    if (paid) await store.studies.countTurnAway(study, outcome);
    return exitFor(study.settings, outcome, paid);
  }

  /** Comes before anybody is told so. */
  async #noteFull(study: Study): Promise<void> {
    if (!isWithin(NOTE_FULL_EVERY_MS, study.fullAt)) await this.workspace.store.studies.noteFull(study);
  }

  async start(study: Study, tokenHash: string, { query, consentVersion, device }: Start): Promise<Run> {
    const { store, catalogue } = this.workspace;
    const started = await store.read.runOfToken(tokenHash);
    if (started?.studyId === study.id) return started;
    if (started) throw new Refused('conflict', 'This token belongs to a run of another study.');

    await store.runs.abandonLapsed(study);
    // Whether a place is left is settled in the transaction, after a returning ID has been recognised.
    const availability = await this.availability(study, query);
    if (availability !== 'open' && availability !== 'full') throw new Refused(availability, TURNED_AWAY[availability]);
    const consent = consentOf(study.settings);
    if (consentVersion !== consent.version) {
      throw new Refused('consent-changed', 'The consent text has changed. Reload the page to read it.');
    }

    const kind = isPreview(study, query) ? 'preview' : 'person';
    const identity = this.identity(study, query) ?? ANONYMOUS;
    const experiment = catalogue.get(study.experiment);
    const stimuli = await this.#stimuli.forceFetch(`${study.id} ${study.revision}`, { context: study.id });
    const starting = store.runs.start(study, {
      tokenHash,
      kind,
      consent,
      recruiterId: identity.recruiterId,
      deal(place) {
        const seed = randomSeed();
        const { run, plan } = deal(study, experiment, stimuli, { kind, seed, place: place ?? seed % 1000 });
        return { plan, run: { ...run, ...identity, consentVersion, device } };
      },
    });
    return starting.catch(async (error) => {
      if (error instanceof Refused && error.code === 'full') await this.#noteFull(study);
      throw error;
    });
  }
}
