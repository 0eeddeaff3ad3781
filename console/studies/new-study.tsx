import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import { useLocation } from 'preact-iso';
import type { StudyDetail, StudySummary, TaskInfo } from '../../server/console-api.ts';
import { request } from '../api.ts';
import { uploadExperiment } from '../form/hosted-files.tsx';
import { completed, type Schema, type Values } from '../form/schema.ts';
import { StudyForm } from '../form/study-form.tsx';
import type { Edits } from '../form/unsaved.ts';
import { NEW_STUDY, studyPath } from '../paths.ts';
import { useInstallation, useRead, useTask } from '../queries.ts';
import { Badge } from '../ui/badges.tsx';
import { BackLink, NotFound, PageHead } from '../ui/page.tsx';
import { Loaded } from '../ui/states.tsx';
import { freeSlug } from './slugs.ts';

async function create(task: TaskInfo, { slug, settings, upload }: Edits): Promise<StudyDetail> {
  const study = await request<StudyDetail>('POST', '/studies', { body: { slug, experiment: task.name, settings } });
  try {
    return upload ? await uploadExperiment(study.slug, upload) : study;
  } catch (error) {
    // So that the form can be sent again under the same name.
    await request('DELETE', `/studies/${study.slug}`);
    throw error;
  }
}

interface CreationProps {
  title: string;
  about?: string;
  experiment: string;
  /** What is left out takes its default. */
  start?: Values;
}

export function Creation({ title, about, experiment, start }: CreationProps): JSX.Element {
  const schema: Schema = useInstallation().settings;
  const task = useTask(experiment);
  const studies = useRead<StudySummary[]>('/studies');
  const { route } = useLocation();
  const [initial] = useState(() => {
    const settings = completed(schema, { title: task?.typicalObserver ? task.title : '', ...start }) as Values;
    return { ...settings, options: completed(task?.options ?? {}, settings.options) };
  });
  if (!task) return <NotFound>This server has no such task.</NotFound>;
  return (
    <>
      <PageHead title={title} badge={<Badge tone="busy">{task.title}</Badge>} about={about ?? task.summary} />
      <Loaded query={studies}>
        {(all) => (
          <StudyForm
            task={task}
            initial={initial}
            slugFor={(name) => freeSlug(name || task.name, all)}
            save={(edits) => create(task, edits)}
            onSaved={({ slug }) => route(studyPath(slug))}
          />
        )}
      </Loaded>
    </>
  );
}

export function NewStudy({ task }: { task?: string }): JSX.Element {
  return (
    <div class="stack roomy">
      <BackLink href={NEW_STUDY}>Tasks</BackLink>
      <Creation key={task} title="New study" experiment={task ?? ''} />
    </div>
  );
}
