import { workerData } from 'piscina';
import { Refused } from '../refusal.ts';
import { openWorkspace, type Workspace } from '../workspace.ts';
import { jobs } from './jobs.ts';
import type { JobName, JobReply } from './pool.ts';

let workspace: Workspace | undefined;

export default async function runJob({ name, inputs }: { name: JobName; inputs: unknown[] }): Promise<JobReply> {
  workspace ??= await openWorkspace(workerData);
  const job = jobs[name] as (workspace: Workspace, ...inputs: unknown[]) => Promise<unknown>;
  try {
    return { result: await job(workspace, ...inputs) };
  } catch (error) {
    if (error instanceof Refused) return error.toJSON();
    // A driver's own error class would arrive as a bare object.
    throw error instanceof Error ? Object.assign(new Error(error.message), { stack: error.stack }) : error;
  }
}
