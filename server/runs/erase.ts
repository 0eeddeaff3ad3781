import type { Erasure } from '../console-api.ts';
import { Refused } from '../refusal.ts';
import type { Workspace } from '../workspace.ts';

/** Erases every run that has this run ID or recruiter's ID, in any study, for good. */
export async function erasePerson({ store }: Workspace, id: string): Promise<Erasure> {
  const runs = await store.read.runsOfPerson(id);
  const starts = await store.erase(runs);
  if (starts.length === 0) throw new Refused('not-found', `No run has the ID "${id}".`);
  return { runs: starts.length, backups: await store.backups.madeSince(Math.min(...starts)) };
}
