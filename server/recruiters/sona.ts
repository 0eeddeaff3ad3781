import { XMLParser } from 'fast-xml-parser';
import type { Logger } from 'pino';
import type { Recruiter } from '../../experiments/recruiter.ts';
import type { Store } from '../store/store.ts';

const POLL_MS = 1000;
const TIMEOUT_MS = 20_000;
const LONGEST_WAIT_MS = 3_600_000;
/** The waits double from two seconds up to an hour, so this is about a day and a half. */
const ATTEMPTS = 48;

const xml = new XMLParser({ removeNSPrefix: true, parseTagValue: false });

/** Resolves if SONA says that the credit is granted, and throws its reason otherwise. */
async function requestCredit(recruiter: Recruiter, surveyCode: string | null, stop: AbortSignal): Promise<void> {
  if (recruiter.kind !== 'sona' || surveyCode === null) throw new Error('The study no longer has SONA settings.');
  const url = new URL('/services/SonaAPI.svc/WebstudyCredit', recruiter.site);
  url.search = String(
    new URLSearchParams({
      experiment_id: recruiter.experimentId,
      credit_token: recruiter.creditToken,
      survey_code: surveyCode,
    }),
  );
  // A redirect could carry the token to another host.
  const reply = await fetch(url, {
    redirect: 'error',
    signal: AbortSignal.any([stop, AbortSignal.timeout(TIMEOUT_MS)]),
  }).catch((error: Error) => {
    // fetch says only "fetch failed", and keeps the reason in the cause.
    const { code, message } = (error.cause ?? {}) as NodeJS.ErrnoException;
    throw new Error(`SONA could not be reached at ${url.host} (${code ?? message ?? error.name}).`);
  });
  if (!reply.ok) throw new Error(`SONA answered with status ${reply.status}.`);
  const { Result, Errors } = xml.parse(await reply.text()).WebstudyCreditResponse?.WebstudyCreditResult ?? {};
  if (Result?.credit_status === 'G') return;
  const reasons = [Errors?.string ?? Errors].flat().filter((reason) => typeof reason === 'string' && reason);
  // What a retry hears when the reply to a granted request was lost.
  if (reasons.some((reason) => /already received credit/i.test(reason))) return;
  throw new Error(`SONA refused: ${reasons.join(' ').slice(0, 300) || 'its reply shows no granted credit.'}`);
}

/** Grants due credits until the returned function is called. The queue is in the database, so a restart loses none. */
export function grantCredits(store: Store, log: Logger): () => Promise<void> {
  const stopping = new AbortController();
  let working: Promise<void> | undefined;

  async function grantDue(): Promise<void> {
    while (!stopping.signal.aborted) {
      const due = await store.credits.claim(2 * TIMEOUT_MS);
      if (!due) return;
      const { run, attempts } = due;
      const { slug, settings } = await store.read.studyOf(run);
      const failure = await requestCredit(settings.recruiter, run.recruiterId, stopping.signal).catch(
        (error: Error) => error,
      );
      if (!failure) {
        await store.credits.settle(run, 'granted', null, Date.now());
        continue;
      }
      log.warn({ study: slug, run: run.id, attempts, reason: failure.message }, 'credit not granted');
      const retryAt = Date.now() + Math.min(LONGEST_WAIT_MS, 1000 * 2 ** attempts);
      await store.credits.settle(run, attempts < ATTEMPTS ? 'due' : 'failed', failure.message, retryAt);
    }
  }

  const timer = setInterval(() => {
    working ??= grantDue()
      .catch((error) => log.error(error, 'could not go through the due credits'))
      .finally(() => {
        working = undefined;
      });
  }, POLL_MS);

  return async () => {
    clearInterval(timer);
    stopping.abort();
    await working;
  };
}
