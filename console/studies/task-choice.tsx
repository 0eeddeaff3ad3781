import { useMutation } from '@tanstack/preact-query';
import { FileCode, FileUp } from 'lucide-preact';
import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import type { StudySettings } from '../../experiments/study-settings.ts';
import type { TaskInfo } from '../../server/console-api.ts';
import { request } from '../api.ts';
import { HOME, NEW_STUDY } from '../paths.ts';
import { useInstallation } from '../queries.ts';
import { FileButton } from '../ui/controls.tsx';
import { BackLink, Card, PageHead } from '../ui/page.tsx';
import { Failure } from '../ui/states.tsx';
import { ImportStudy } from './import-study.tsx';
import { Creation } from './new-study.tsx';
import { TaskPicture } from './task-picture.tsx';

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
