import { useMutation } from '@tanstack/preact-query';
import { Pause, Rocket } from 'lucide-preact';
import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import { useLocation } from 'preact-iso';
import { list, people } from '../../analysis/wording.ts';
import type { StudyDetail, StudyStatus } from '../../server/console-api.ts';
import { faultsOf, request } from '../api.ts';
import { hasUnsaved } from '../form/unsaved.ts';
import { lengthOf } from '../format.ts';
import { studyPath } from '../paths.ts';
import { client, readKey } from '../queries.ts';
import { Confirm } from '../ui/confirm.tsx';
import { Facts } from '../ui/page.tsx';
import { Failure, Notice } from '../ui/states.tsx';
import { canRun, type StudyProps } from './kinds.tsx';
import { useRecruiterSchema } from './recruit.tsx';

/** Shows a study that the server has just sent, without waiting for the next poll. */
export function remember(study: StudyDetail): StudyDetail {
  client.setQueryData(readKey(`/studies/${study.slug}`), study);
  return study;
}

/** A study that could not pay people is not opened. The refusal names the fields as the form does. */
function useSetStatus(study: StudyDetail): (status: StudyStatus) => Promise<StudyDetail> {
  const { properties } = useRecruiterSchema(study);
  return (status) =>
    request<StudyDetail>('PUT', `/studies/${study.slug}/status`, { body: { status } }).then(remember, (error) => {
      const missing = faultsOf(error).flatMap(({ path }) => properties?.[path.replace('recruiter.', '')]?.title ?? []);
      throw missing.length > 0 ? new Error(`First fill these in, in the settings: ${list(missing)}.`) : error;
    });
}

function Launch({ study }: StudyProps): JSX.Element {
  const [asking, setAsking] = useState(false);
  const { route } = useLocation();
  const setStatus = useSetStatus(study);
  const { slug, design, target, settings } = study;
  const launch = (): Promise<void> => setStatus('open').then(() => route(studyPath(slug, 'recruit')));
  return (
    <>
      <button type="button" class="button primary" disabled={!canRun(study)} onClick={() => setAsking(true)}>
        <Rocket />
        Launch
      </button>
      {asking && (
        <Confirm title="Launch this study?" verb="Launch now" act={launch} onClose={() => setAsking(false)}>
          <p>Anyone with the link can then take part. The design is frozen as soon as the first person starts.</p>
          <Facts
            rows={[
              ['Length', design && lengthOf(design)],
              ['Target', target ? people(target) : 'No limit'],
              ['Contact', settings.contact || 'None given'],
            ]}
          />
          <a href={studyPath(slug, 'settings')} onClick={() => setAsking(false)}>
            Change the settings
          </a>
          {hasUnsaved(slug) && (
            <Notice tone="warning">
              Your changes to the settings are not saved, so the study would open without them.
            </Notice>
          )}
          {!settings.consent && (
            <Notice tone="warning">
              The study shows the general consent text. Your ethics board may need its own.
            </Notice>
          )}
        </Confirm>
      )}
    </>
  );
}

export function StatusActions({ study }: StudyProps): JSX.Element {
  const [closing, setClosing] = useState(false);
  const setStatus = useSetStatus(study);
  const change = useMutation({ mutationFn: setStatus });
  const { status } = study;
  if (status === 'draft') return <Launch study={study} />;
  const open = status === 'open';
  return (
    <>
      <button type="button" class="button" onClick={() => change.mutate(open ? 'paused' : 'open')}>
        {open ? <Pause /> : <Rocket />}
        {open ? 'Pause' : 'Reopen'}
      </button>
      {status !== 'closed' && (
        <button type="button" class="button" onClick={() => setClosing(true)}>
          Close
        </button>
      )}
      <Failure error={change.error} />
      {closing && (
        <Confirm
          title="Close this study?"
          verb="Close study"
          act={() => setStatus('closed')}
          onClose={() => setClosing(false)}
        >
          <p>
            Nobody new can start, and people who are under way can finish. Stop the study on the recruiter’s site too.
            You can reopen it later.
          </p>
        </Confirm>
      )}
    </>
  );
}
