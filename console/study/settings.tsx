import { CopyPlus, Trash2 } from 'lucide-preact';
import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import { useLocation } from 'preact-iso';
import type { StudyDetail } from '../../server/console-api.ts';
import { request } from '../api.ts';
import { uploadExperiment } from '../form/hosted-files.tsx';
import { StudyForm } from '../form/study-form.tsx';
import type { Edits } from '../form/unsaved.ts';
import { titleOf } from '../format.ts';
import { HOME, studyPath } from '../paths.ts';
import { client, readKey, useTask } from '../queries.ts';
import { Creation } from '../studies/new-study.tsx';
import { Confirm } from '../ui/confirm.tsx';
import { BackLink } from '../ui/page.tsx';
import { Notice } from '../ui/states.tsx';
import { Download } from './download.tsx';
import type { StudyProps } from './kinds.tsx';
import { remember } from './status.tsx';

export function CopyStudy({ study }: StudyProps): JSX.Element {
  const { settings, design } = study;
  // Codes and tokens belong to one study on the recruiter's site.
  const start = { ...settings, recruiter: { kind: settings.recruiter.kind } };
  return (
    <>
      <BackLink href={studyPath(study.slug, 'settings')}>{titleOf(study)}</BackLink>
      <Creation
        title="Copy a study"
        about={`The copy has the same settings, but none of the runs${design ? '' : ', uploaded files'} or recruiter’s codes.`}
        experiment={study.experiment}
        start={start}
      />
    </>
  );
}

function Delete({ study }: StudyProps): JSX.Element {
  const [asking, setAsking] = useState(false);
  const { route } = useLocation();
  async function remove(): Promise<void> {
    await request('DELETE', `/studies/${study.slug}`);
    route(HOME);
    client.removeQueries({ queryKey: readKey(`/studies/${study.slug}`) });
  }
  return (
    <>
      <button type="button" class="button" onClick={() => setAsking(true)}>
        <Trash2 />
        Delete
      </button>
      {asking && (
        <Confirm title="Delete this study?" verb="Delete study" danger act={remove} onClose={() => setAsking(false)}>
          <p>“{titleOf(study)}” goes for good, with its previews and simulations, and its link stops working.</p>
        </Confirm>
      )}
    </>
  );
}

export function StudySettings({ study }: StudyProps): JSX.Element {
  const task = useTask(study.experiment);
  const { slug, frozen } = study;
  async function save({ settings, upload }: Edits): Promise<StudyDetail> {
    if (upload) await uploadExperiment(slug, upload);
    return remember(await request('PUT', `/studies/${slug}/settings`, { body: settings }));
  }
  return (
    <>
      <div class="row">
        <a class="button" href={studyPath(slug, 'copy')}>
          <CopyPlus />
          Copy study
        </a>
        <Download slug={slug} name="study.json">
          Save as a study file
        </Download>
        {!frozen && <Delete study={study} />}
      </div>
      {frozen && (
        <Notice>
          A person has started this study, so the settings with a lock are frozen, and it cannot be deleted. To change
          the design, copy the study.
        </Notice>
      )}
      {task ? (
        <StudyForm task={task} study={study} initial={study.settings} save={save} />
      ) : (
        <Notice tone="bad">
          This server has no task named “{study.experiment}”. Put its file back in the data folder’s tasks/, and
          restart.
        </Notice>
      )}
    </>
  );
}
