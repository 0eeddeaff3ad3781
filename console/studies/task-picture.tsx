import { FileCode } from 'lucide-preact';
import type { JSX } from 'preact';
import type { TaskInfo } from '../../server/console-api.ts';
import { Picture } from '../ui/picture.tsx';

export function TaskPicture({ task }: { task?: TaskInfo }): JSX.Element {
  if (task?.picture) return <Picture drawing={task.picture} />;
  return (
    <div class="picture blank">
      <FileCode />
    </div>
  );
}
