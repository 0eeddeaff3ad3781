import { Plus } from 'lucide-preact';
import type { JSX } from 'preact';
import { count, counted, people } from '../../analysis/wording.ts';
import type { StudySummary } from '../../server/console-api.ts';
import { titleOf } from '../format.ts';
import { NEW_STUDY, studyPath } from '../paths.ts';
import { LIVE, useRead, useTask } from '../queries.ts';
import { Status } from '../ui/badges.tsx';
import { Meter } from '../ui/controls.tsx';
import { PageHead } from '../ui/page.tsx';
import { Empty, Loaded, Stale } from '../ui/states.tsx';
import { TaskPicture } from './task-picture.tsx';
import { TryIt } from './try-it.tsx';

function StudyRow({ study }: { study: StudySummary }): JSX.Element {
  const task = useTask(study.experiment);
  const { slug, target, counts } = study;
  const { started, finished, active } = counts.person;
  const others = [
    active > 0 && `${count(active)} under way`,
    counts.preview.started > 0 && counted(counts.preview.started, 'preview'),
    counts.simulated.started > 0 && `${count(counts.simulated.started)} simulated`,
  ];
  return (
    <li class="study-row">
      <TaskPicture task={task} />
      <div class="study-name">
        <a href={studyPath(slug)}>{titleOf(study)}</a>
        <p class="hint">
          {task?.title !== study.title && `${task?.title ?? study.experiment} · `}/s/{slug}
        </p>
      </div>
      <div class="study-counts">
        {started === 0 && <p class="quiet">Nobody yet</p>}
        {started > 0 && <p>{target ? `${count(finished)} of ${people(target)}` : people(finished)} finished</p>}
        {started > 0 && target && <Meter label="Finished, of the target" value={finished} of={target} />}
        <p class="hint">{others.filter(Boolean).join(' · ')}</p>
      </div>
      <Status status={study.status} />
    </li>
  );
}

export function StudyList(): JSX.Element {
  const query = useRead<StudySummary[]>('/studies', LIVE);
  return (
    <div class="stack roomy">
      <PageHead title="Studies">
        <a class="button primary" href={NEW_STUDY}>
          <Plus />
          New study
        </a>
      </PageHead>
      <Stale query={query} />
      <Loaded query={query}>
        {(studies) => {
          const collecting = studies.some(({ frozen }) => frozen);
          return (
            <>
              {!collecting && <TryIt studies={studies} />}
              {studies.length === 0 ? (
                <Empty title="No studies yet">
                  Choose New study to set up a replication, load another lab’s study file, or bring your own jsPsych
                  experiment.
                </Empty>
              ) : (
                <ul class="card flush">
                  {[...studies].reverse().map((study) => (
                    <StudyRow key={study.slug} study={study} />
                  ))}
                </ul>
              )}
              {collecting && <TryIt studies={studies} />}
            </>
          );
        }}
      </Loaded>
    </div>
  );
}
