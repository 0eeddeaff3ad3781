import { useMutation } from '@tanstack/preact-query';
import { FileCode, FileUp } from 'lucide-preact';
import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import { useLocation } from 'preact-iso';
import type { StudySettings } from '../../experiments/study-settings.ts';
import type { StudyDetail, StudySummary, TaskInfo } from '../../server/console-api.ts';
import { request } from '../api.ts';
import { uploadExperiment } from '../form/hosted-files.tsx';
import { completed, type Schema, type Values } from '../form/schema.ts';
import { type Edits, StudyForm } from '../form/study-form.tsx';
import { HOME, NEW_STUDY, studyPath } from '../paths.ts';
import { useInstallation, useRead, useTask } from '../queries.ts';
import { Badge } from '../ui/badges.tsx';
import { FileButton } from '../ui/controls.tsx';
import { BackLink, Card, NotFound, PageHead } from '../ui/page.tsx';
import { Failure, Loaded } from '../ui/states.tsx';
import { ImportStudy } from './import-study.tsx';
import { freeSlug } from './slugs.ts';
import { TaskPicture } from './task-picture.tsx';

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

interface StudyFile {
  experiment: string;
  settings: StudySettings;
}

export function TaskChoice(): JSX.Element {
  const { tasks } = useInstallation();
  const own = tasks.find(({ typicalObserver }) => !typicalObserver) as TaskInfo;
  const [loaded, setLoaded] = useState<StudyFile & { name: string }>();
  const load = useMutation({
    mutationFn: (body: File) => request<StudyFile>('POST', '/study-files', { body }),
    onSuccess(file, { name }) {
      setLoaded({ ...file, name });
      scrollTo(0, 0);
    },
  });
  return (
    <div class="stack roomy">
      <BackLink href={HOME}>Studies</BackLink>
      {loaded ? (
        <Creation
          title="New replication"
          about={`The settings are from ${loaded.name}. Add your own contact, recruiter and consent text.`}
          experiment={loaded.experiment}
          start={loaded.settings}
        />
      ) : (
        <>
          <PageHead
            title="New study"
            about="Choose a task. Each comes ready to run, and every setting can be changed."
          />
          <div class="task-choice">
            {tasks
              .filter((task) => task !== own)
              .map((task) => (
                <a class="tile" href={`${NEW_STUDY}/${task.name}`}>
                  <TaskPicture task={task} />
                  <span>
                    {task.title}
                    <span class="hint">{task.summary}</span>
                  </span>
                </a>
              ))}
          </div>
          <h2>Or start from something of your own</h2>
          <div class="own-start">
            <Card title={own.title} about={own.summary}>
              <div class="row">
                <a class="button" href={`${NEW_STUDY}/${own.name}`}>
                  <FileCode />
                  Set it up
                </a>
              </div>
            </Card>
            <Card
              title="Replicate from a study file"
              about="Starts from the exact settings and stimuli that another lab saved."
            >
              <div class="row">
                <FileButton accept=".json" disabled={load.isPending} onFiles={([file]) => load.mutate(file)}>
                  <FileUp />
                  Choose a study file
                </FileButton>
              </div>
              <Failure error={load.error} />
            </Card>
            <ImportStudy />
          </div>
        </>
      )}
    </div>
  );
}
