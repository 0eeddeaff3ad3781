import type { Recruiter } from '../../experiments/recruiter.ts';
import { randomCode } from '../secrets.ts';

const CODE_LENGTH = 8;
const LOOPBACK = ['localhost', '127.0.0.1', '[::1]'];

/** What would leave a participant unpaid. */
export function recruiterFaults(recruiter: Recruiter): { path: string; message: string }[] {
  const faults: Record<string, string> = {};
  if (recruiter.kind === 'sona') {
    for (const field of ['site', 'experimentId', 'creditToken'] as const) {
      if (!recruiter[field]) faults[field] = 'SONA needs this to grant credit.';
    }
    const site = recruiter.site && new URL(recruiter.site);
    if (site && site.protocol !== 'https:' && !LOOPBACK.includes(site.hostname)) {
      faults.site = 'Use https, so that the credit token stays secret.';
    }
  }
  if (recruiter.kind === 'connect' && !recruiter.completionCode && !recruiter.finishedUrl) {
    faults.completionCode = 'Give the completion code or the completion redirect.';
  }
  return Object.entries(faults).map(([field, message]) => ({ path: `recruiter.${field}`, message }));
}

/** Makes the codes that the researcher left to us. */
export function completeRecruiter(recruiter: Recruiter): Recruiter {
  if (recruiter.kind !== 'prolific') return recruiter;
  return {
    ...recruiter,
    finishedCode: recruiter.finishedCode || randomCode(CODE_LENGTH),
    noConsentCode: recruiter.noConsentCode || randomCode(CODE_LENGTH),
    screenedOutCode: recruiter.screenedOutCode || randomCode(CODE_LENGTH),
    fullCode: recruiter.fullCode || randomCode(CODE_LENGTH),
  };
}
