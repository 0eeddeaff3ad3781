import { readFile } from 'node:fs/promises';
import { describeStudy } from '../server/researcher/study-summary.ts';
import { EXTERNAL } from '../server/studies/catalogue.ts';
import { filesOfFolder } from '../server/studies/hosted-folder.ts';
import { createStudy } from '../server/studies/save.ts';
import { readStudyFile } from '../server/studies/study-file.ts';
import type { Workspace } from '../server/workspace.ts';
import { showProgress } from './progress.ts';
import type { DataOptions } from './study-access.ts';

export interface CreateOptions extends DataOptions {
  slug: string;
  from?: string;
  set?: string[];
  folder?: string;
  draft?: boolean;
  json?: boolean;
}

type Settings = Record<string, unknown>;

/** Codes and IDs are text even when they are all digits. */
const TEXT_SETTINGS = /^(recruiter\.|wording\.|title$|contact$)/;

function typedValue(path: string, text: string): unknown {
  try {
    return TEXT_SETTINGS.test(path) ? text : JSON.parse(text);
  } catch {
    return text;
  }
}

function withValue(settings: Settings, [key, ...rest]: string[], value: unknown): Settings {
  // The keys of the wording have dots of their own.
  const inner = key === 'wording' && rest.length > 0 ? [rest.join('.')] : rest;
  return {
    ...settings,
    [key]: inner.length === 0 ? value : withValue((settings[key] ?? {}) as Settings, inner, value),
  };
}

function assign(settings: Settings, assignment: string): Settings {
  const [, path, text] = /^([^=]+)=(.*)$/s.exec(assignment) ?? [];
  if (!path) throw new Error(`--set takes path=value, such as target=40, and not "${assignment}".`);
  return withValue(settings, path.split('.'), typedValue(path, text));
}

function changed(settings: Settings, assignments: string[]): Settings {
  // One kind of recruiter has no use for another's settings.
  const newKind = assignments.some((assignment) => assignment.startsWith('recruiter.kind='));
  const recruiter = newKind ? {} : (settings.recruiter ?? { kind: 'link' });
  return assignments.reduce(assign, { ...settings, recruiter });
}

export async function create(workspace: Workspace, experiment: string, options: CreateOptions): Promise<string> {
  const { slug, from, folder } = options;
  const base = from ? await readStudyFile(workspace, await readFile(from)) : { experiment, settings: {} };
  if (base.experiment !== experiment)
    throw new Error(`${from} is a study of ${base.experiment}, not of ${experiment}.`);
  if (folder && experiment !== EXTERNAL.name) throw new Error(`--folder goes with the experiment ${EXTERNAL.name}.`);

  const progress = showProgress('Making the stimuli');
  const study = await createStudy(workspace, {
    slug,
    experiment,
    settings: changed(base.settings, options.set ?? []),
    status: options.draft ? 'draft' : 'open',
    hostedFiles: folder ? await filesOfFolder(folder) : undefined,
    onProgress: progress.update,
  }).finally(progress.end);
  const detail = await describeStudy(workspace.store, study);
  if (options.json) return JSON.stringify(detail, null, 2);
  const length = detail.design ? `: ${detail.design.trials} trials, about ${detail.design.minutes} minutes` : '';
  return [
    `Made the study "${slug}" (${study.status})${length}.`,
    `Participants  ${detail.paths.participant}`,
    `Preview       ${detail.paths.preview}`,
  ].join('\n');
}
