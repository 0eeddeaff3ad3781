import { Refused } from '../refusal.ts';
import { randomHex, sha256 } from '../secrets.ts';
import type { Store } from '../store/store.ts';

/** A link that opens the run in any browser. The token is in the fragment, which no server or proxy ever logs. */
export async function resumePath(store: Store, slug: string, runId: string): Promise<string> {
  const study = await store.read.study(slug);
  const run = await store.read.run(study, runId);
  if (run.kind !== 'person') throw new Refused('conflict', 'Only a person’s run can be resumed.');
  const token = randomHex(32);
  await store.runs.reopen(study, run, sha256(token));
  const { recruiter } = study.settings;
  const query = run.recruiterId && 'idParameter' in recruiter ? `?${recruiter.idParameter}=${run.recruiterId}` : '';
  return `/s/${slug}${query}#resume=${token}`;
}
