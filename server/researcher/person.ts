import type { Erasure, Person } from '../console-api.ts';
import { Refused } from '../refusal.ts';
import type { Workspace } from '../workspace.ts';

const nobody = (id: string): Refused => new Refused('not-found', `No run has the ID "${id}".`);

/** What erasing this run ID or recruiter's ID would remove, and what it would leave. */
export async function findPerson({ store }: Workspace, id: string): Promise<Person> {
  const runs = await store.read.runsOfPerson(id);
  if (runs.length === 0) throw nobody(id);
  const slugs = new Map((await store.read.studies()).map((study) => [study.id, study.slug]));
  return {
    runs: runs.map(({ id, studyId, savedTrials, startedAt }) => ({
      id,
      study: slugs.get(studyId) as string,
      savedTrials,
      startedAt,
    })),
    backups: await store.backups.madeSince(Math.min(...runs.map(({ startedAt }) => startedAt))),
  };
}

/** Erases every run that has this run ID or recruiter's ID, in any study, for good. */
export async function erasePerson({ store }: Pick<Workspace, 'store'>, id: string): Promise<Erasure> {
  const starts = await store.erase(await store.read.runsOfPerson(id));
  if (starts.length === 0) throw nobody(id);
  return { runs: starts.length, backups: await store.backups.madeSince(Math.min(...starts)) };
}
