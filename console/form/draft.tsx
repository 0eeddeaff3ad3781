import { type UseQueryResult, useIsFetching, useQuery } from '@tanstack/preact-query';
import type { JSX } from 'preact';
import { useRef } from 'preact/hooks';
import { count } from '../../analysis/wording.ts';
import { ASSUMED_PIXELS_PER_DEGREE } from '../../experiments/runtime/calibration/geometry.ts';
import { ANSWER_ROOM } from '../../experiments/runtime/display/window.ts';
import type { DraftPreview } from '../../server/console-api.ts';
import { request } from '../api.ts';
import { CONSTANT } from '../queries.ts';
import { Card, Facts } from '../ui/page.tsx';
import { Picture, stimulusOf } from '../ui/picture.tsx';
import { Loading } from '../ui/states.tsx';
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

/** In CSS pixels. Few phones are narrower. */
const PHONE_WIDTH = 360;

function windowNeeded(size: number): string {
  const side = Math.ceil(size * ASSUMED_PIXELS_PER_DEGREE);
  const phones = side <= PHONE_WIDTH ? 'which a phone has' : 'so many phones are turned away';
  return `Without calibration that takes ${count(side)} × ${count(side + ANSWER_ROOM)} pixels, ${phones}.`;
}

export function DraftCard({ query, preview, error }: Draft): JSX.Element {
  return (
    <Card title="What participants get" about={error && preview && 'With the last settings that were valid.'}>
      {!preview && !error && <Loading label="Drawing stimuli" />}
      {!preview && error && <p class="quiet">The stimuli appear once the settings are complete.</p>}
      {preview?.design && (
        <div class="stack" aria-busy={query.isFetching}>
          <Samples samples={preview.samples} />
          <Facts
            rows={[
              ['Expected duration', `about ${preview.design.minutes} min`],
              ['Trials for each person', count(preview.design.trials)],
              ['Stimuli', count(preview.stimulusCount)],
              ['Screen needed', `${preview.design.size.toFixed(1)}° square`],
            ]}
          />
          <p class="hint">{windowNeeded(preview.design.size)}</p>
        </div>
      )}
    </Card>
  );
}
