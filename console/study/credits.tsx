import { useMutation } from '@tanstack/preact-query';
import type { JSX } from 'preact';
import { count } from '../../analysis/wording.ts';
import { request } from '../api.ts';
import { studyPath } from '../paths.ts';
import { Card, Facts } from '../ui/page.tsx';
import { Failure, Notice } from '../ui/states.tsx';
import type { StudyProps } from './kinds.tsx';

export function Credits({ study: { slug, credits, settings } }: StudyProps): JSX.Element | null {
  const retry = useMutation({ mutationFn: () => request('POST', `/studies/${slug}/credit-retries`) });
  const owed = credits.due + credits.failed > 0;
  if (settings.recruiter.kind !== 'sona' && !owed) return null;
  const action = owed && (
    <button type="button" class="button small" disabled={retry.isPending} onClick={() => retry.mutate()}>
      Retry now
    </button>
  );
  return (
    <Card title="SONA credits" about="The server grants each as its run finishes." action={action}>
      <Facts
        rows={[
          ['Granted', count(credits.granted)],
          ['Still being tried', count(credits.due)],
          ['Failed', count(credits.failed)],
        ]}
      />
      {owed && (
        <Notice tone="warning">
          SONA’s reply is on each person’s <a href={studyPath(slug, 'runs')}>run</a>. If it refuses the token, mend that
          in the settings and retry.
        </Notice>
      )}
      <Failure error={retry.error} />
    </Card>
  );
}
