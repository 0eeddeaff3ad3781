import { type UseQueryResult, useIsFetching, useQuery } from '@tanstack/preact-query';
import type { JSX } from 'preact';
import { useRef } from 'preact/hooks';
import type { DraftPreview } from '../../server/console-api.ts';
import { request } from '../api.ts';
import { CONSTANT } from '../queries.ts';
import { Picture, stimulusOf } from '../ui/picture.tsx';
import { useSettled } from '../ui/use-settled.ts';

interface Draft {
  query: UseQueryResult<DraftPreview>;
  /** That of the last settings that were valid. */
  preview?: DraftPreview;
  /** The latest verdict, which stands while the next is awaited. */
  error: Error | null;
}

/** The server's check of the settings as they are typed, with the stimuli and length that they would give. */
export function useDraft(experiment: string, typed: object): Draft {
  const settings = useSettled(typed, useIsFetching({ queryKey: ['draft'] }) > 0);
  const query = useQuery({
    queryKey: ['draft', experiment, settings],
    queryFn: () => request<DraftPreview>('POST', '/drafts', { body: { experiment, settings } }),
    ...CONSTANT,
  });
  const last = useRef<Omit<Draft, 'query'>>({ error: null });
  if (!query.isPending) last.current = { preview: query.data ?? last.current.preview, error: query.error };
  return { query, ...last.current };
}

export function Samples({ samples }: Pick<DraftPreview, 'samples'>): JSX.Element {
  return (
    <div class="samples">
      {samples.map(({ key, view }) => (
        <Picture drawing={stimulusOf(view)} title={`Stimulus ${key}`} />
      ))}
    </div>
  );
}
