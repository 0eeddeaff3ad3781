import { useMutation } from '@tanstack/preact-query';
import { Play } from 'lucide-preact';
import type { JSX } from 'preact';
import { useLocation } from 'preact-iso';
import type { StudySummary, TaskInfo } from '../../server/console-api.ts';
import { request } from '../api.ts';
import { studyPath } from '../paths.ts';
import { useInstallation } from '../queries.ts';
import { Card } from '../ui/page.tsx';
import { Failure, Loading } from '../ui/states.tsx';
import { freeSlug } from './slugs.ts';
import { TaskPicture } from './task-picture.tsx';

/** A preview of any task in one click. A task that has no study yet gets a draft. */
export function TryIt({ studies }: { studies: StudySummary[] }): JSX.Element {
  const tasks = useInstallation().tasks.filter(({ typicalObserver }) => typicalObserver);
  const { route } = useLocation();
  const preview = useMutation({
    mutationFn: async ({ name, title }: TaskInfo): Promise<StudySummary> =>
      studies.find(({ experiment }) => experiment === name) ??
      request('POST', '/studies', { body: { slug: freeSlug(name, studies), experiment: name, settings: { title } } }),
  });
  // In this tab: making stimuli can outlast the click, and a browser then blocks a new one. Back leads to the results.
  function onSuccess({ slug, paths }: StudySummary): void {
    route(studyPath(slug, 'results', 'preview'));
    location.assign(paths.preview);
  }
  return (
    <Card
      title="Try a task on yourself"
      about="Take a two-minute preview, then see your own answers against the model. Previews never mix with a study’s data."
    >
      <div class="try-it">
        {tasks.map((task) => (
          <button
            type="button"
            class="tile"
            disabled={preview.isPending}
            onClick={() => preview.mutate(task, { onSuccess })}
          >
            <TaskPicture task={task} />
            <Play class="play" />
            <span>
              <span class="unseen">Preview </span>
              {task.title}
            </span>
          </button>
        ))}
      </div>
      {preview.isPending && <Loading label="Making the stimuli" />}
      <Failure error={preview.error} />
    </Card>
  );
}
