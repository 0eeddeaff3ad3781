import { useMutation } from '@tanstack/preact-query';
import { FileArchive } from 'lucide-preact';
import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import { counted } from '../../analysis/wording.ts';
import type { Restored } from '../../server/console-api.ts';
import { request } from '../api.ts';
import { studyPath } from '../paths.ts';
import { withQuery } from '../queries.ts';
import { FileButton } from '../ui/controls.tsx';
import { Card } from '../ui/page.tsx';
import { Failure, Loading, Notice } from '../ui/states.tsx';

export function ImportStudy(): JSX.Element {
  const [slug, setSlug] = useState('');
  const upload = useMutation({
    mutationFn: (body: File) => request<Restored>('POST', withQuery('/imports', { slug: slug.trim() }), { body }),
  });
  const { data } = upload;
  return (
    <Card title="Import an export" about="Restores a study and its data from the zip that any installation exported.">
      <div class="row">
        <FileButton accept=".zip" disabled={upload.isPending} onFiles={([file]) => upload.mutate(file)}>
          <FileArchive />
          Choose a zip
        </FileButton>
        <input
          class="grow"
          aria-label="Rename the imported study"
          placeholder="Rename (optional)"
          autocapitalize="none"
          value={slug}
          onInput={(event) => setSlug(event.currentTarget.value)}
        />
      </div>
      {upload.isPending && <Loading label="Importing" />}
      <Failure error={upload.error} />
      {data && (
        <Notice tone="good">
          Imported {counted(data.runs, data.kind === 'person' ? 'run' : `${data.kind} run`)}, with{' '}
          {counted(data.trials, 'trial')}. {data.notes.join(' ')}{' '}
          <a href={studyPath(data.slug, 'runs', data.kind)}>Open {data.slug}</a>
        </Notice>
      )}
    </Card>
  );
}
