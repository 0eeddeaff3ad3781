import type { RunRecord } from '../../analysis/study-data.ts';
import type { Exit, Outcome } from '../../experiments/protocol.ts';
import type { Recruiter } from '../../experiments/recruiter.ts';
import type { StudySettings } from '../../experiments/study-settings.ts';
import { renderMarkdown } from '../markdown.ts';
import { wordingOf } from '../studies/settings.ts';
import { earnsPay } from './pay.ts';

type Payment = Partial<Pick<Exit, 'code' | 'url'>>;

const PROLIFIC_EXIT = 'https://app.prolific.com/submissions/complete';

function paymentFor(recruiter: Recruiter, outcome: Outcome, runId?: string): Payment {
  const finished = outcome === 'finished';
  switch (recruiter.kind) {
    case 'link':
      return finished ? { code: recruiter.completionCode || runId } : {};
    case 'sona':
      return {};
    case 'connect':
      if (finished) return { code: recruiter.completionCode, url: recruiter.finishedUrl };
      return outcome === 'screened-out' ? { url: recruiter.screenedOutUrl } : {};
    case 'prolific': {
      const code = {
        finished: recruiter.finishedCode,
        'no-consent': recruiter.noConsentCode,
        withdrawn: recruiter.noConsentCode,
        'screened-out': recruiter.screenedOutCode,
        full: recruiter.fullCode,
      }[outcome];
      return { code, url: `${PROLIFIC_EXIT}?${new URLSearchParams({ cc: code })}` };
    }
  }
}

/** Only a `paid` visit gets the recruiter's code. A preview is not one: its link may be passed around. */
export function exitFor(settings: StudySettings, outcome: Outcome, paid: boolean, run?: RunRecord): Exit {
  const earned = run && earnsPay(outcome, run) ? 'finished' : outcome;
  const { code, url } = paid ? paymentFor(settings.recruiter, earned, run?.id) : {};
  const credited = paid && earned === 'finished' && settings.recruiter.kind === 'sona';
  const debrief = run ? settings.debrief || wordingOf(null, settings)['debrief.default'] : '';
  return { outcome, code: code || null, url: url || null, credited, debriefHtml: renderMarkdown(debrief) };
}
