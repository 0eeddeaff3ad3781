import { useMutation } from '@tanstack/preact-query';
import { Link, Trash2 } from 'lucide-preact';
import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import { runExclusions } from '../../analysis/exclusions.ts';
import { capitalised, count, counted, significant } from '../../analysis/wording.ts';
import type { RunEvent } from '../../experiments/messages.ts';
import type { Credit, Erasure, RunDetail } from '../../server/console-api.ts';
import { request } from '../api.ts';
import { CALIBRATIONS, dateAndTime, duration, timeOfDay, trialsOf } from '../format.ts';
import { studyPath } from '../paths.ts';
import { LIVE, usePublicUrl, useRead } from '../queries.ts';
import { SimulatedBanner, type StudyProps, useKind } from '../study/kinds.tsx';
import { Badge, Status } from '../ui/badges.tsx';
import { Copyable, Pager } from '../ui/controls.tsx';
import { BackLink, Card, Facts, Table } from '../ui/page.tsx';
import { Failure, Loaded, Notice } from '../ui/states.tsx';
import { EraseDialog, Erased } from './erase.tsx';
import { Trials, Values } from './trials.tsx';

const EVENTS_PAGE = 20;

function Events({ events }: { events: RunEvent[] }): JSX.Element | null {
  const [offset, setOffset] = useState(0);
  if (events.length === 0) return null;
  const pager = <Pager of="events" total={events.length} offset={offset} size={EVENTS_PAGE} onChange={setOffset} />;
  return (
    <Card title="Events" about="Calibration, reloads, and changes of focus, zoom and full screen." action={pager}>
      <Table
        columns={['Event', 'Time', 'At trial', 'Details']}
        rows={events
          .slice(offset, offset + EVENTS_PAGE)
          .map(({ type, at, trial, detail }) => [
            capitalised(type.replace('-', ' ')),
            timeOfDay(at),
            count(trial + 1),
            <Values values={detail} />,
          ])}
      />
    </Card>
  );
}

function creditText({ state, attempts, lastError }: Credit): string {
  if (state === 'granted') return 'Granted';
  return `${state === 'due' ? 'Still being tried' : 'Failed'}, after ${counted(attempts, 'attempt')}. ${lastError ?? ''}`;
}

function About({ study, detail: { run, credit } }: StudyProps & { detail: RunDetail }): JSX.Element {
  const { device, observer } = run;
  const person = run.kind !== 'simulated';
  return (
    <Facts
      wide
      rows={[
        ['Started', dateAndTime(run.startedAt)],
        ['Time', person && duration((run.endedAt ?? run.lastSeenAt) - run.startedAt)],
        ['Trials', trialsOf(run)],
        ['Condition', study.settings.conditions.length > 0 && run.condition],
        ['Recruiter’s ID', run.recruiterId],
        ...Object.entries(run.recruiterDetails),
        ['Credit', credit && creditText(credit)],
        [
          'Answered by',
          observer && `Intercept ${significant(observer.intercept, 3)}, slope ${significant(observer.slope, 3)}`,
        ],
        ['Size', person && run.calibration && capitalised(CALIBRATIONS[run.calibration])],
        [
          'Screen',
          device &&
            `${device.screenWidth} × ${device.screenHeight} at ${device.pixelRatio}×${device.touch ? ', touch' : ''}`,
        ],
        ['Consent version', run.consentVersion],
        ...Object.entries(run.demographics ?? {}),
        ['Browser', device && <span class="hint">{device.userAgent}</span>],
      ]}
    />
  );
}

function Run({ study, detail, onErase }: StudyProps & { detail: RunDetail; onErase(): void }): JSX.Element {
  const { run, trials, events } = detail;
  const publicUrl = usePublicUrl();
  const resume = useMutation({
    mutationFn: () => request<{ path: string }>('POST', `/studies/${study.slug}/runs/${run.id}/resume-links`),
  });
  const answers = trials.flatMap((trial) => ('data' in trial ? [] : [trial]));
  // All of a preview's answers are fitted.
  const rules = study.design && run.kind !== 'preview' ? study.settings.exclusions : undefined;
  const broken = rules ? runExclusions(run, answers, rules) : [];
  const withdrawn = run.status === 'withdrawn';
  return (
    <>
      {run.kind === 'simulated' && <SimulatedBanner />}
      <section class="card stack">
        <div class="card-head">
          <div class="row">
            <h2>
              Run <span class="id">{run.id}</span>
            </h2>
            {run.kind === 'preview' && <Badge tone="busy">Preview</Badge>}
            <Status status={run.status} />
            {broken.map(({ label }) => (
              <Badge tone="bad">{`Excluded: ${label}`}</Badge>
            ))}
          </div>
          <div class="row">
            {run.kind === 'person' && !withdrawn && (
              <button type="button" class="button small" onClick={() => resume.mutate()}>
                <Link />
                Make a resume link
              </button>
            )}
            <button type="button" class="button small" onClick={onErase}>
              <Trash2 />
              Erase
            </button>
          </div>
        </div>
        <Failure error={resume.error} />
        {resume.data && (
          <div class="field">
            <Copyable label="the resume link" text={publicUrl(resume.data.path)} />
            <p class="hint">
              It opens this run in any browser, at the next trial or the completion code. Send it to this person only.
            </p>
          </div>
        )}
        <About study={study} detail={detail} />
      </section>
      {withdrawn ? (
        <Notice>
          This person withdrew, so their answers are in no fit, file or page. Erase the run to remove them from the
          database too.
        </Notice>
      ) : (
        <Trials study={study} detail={detail} rules={rules} />
      )}
      <Events events={events} />
    </>
  );
}

export function RunPage({ study, id }: StudyProps & { id: string }): JSX.Element {
  const kind = useKind();
  const [erasing, setErasing] = useState(false);
  const [erasure, setErasure] = useState<Erasure>();
  const query = useRead<RunDetail>(`/studies/${study.slug}/runs/${encodeURIComponent(id)}`, {
    enabled: !erasure,
    refetchInterval: ({ state }) => state.data?.run.status === 'active' && LIVE.refetchInterval,
  });
  return (
    <>
      <BackLink href={studyPath(study.slug, 'runs', kind)}>All runs</BackLink>
      {erasure ? (
        <Erased erasure={erasure} />
      ) : (
        <Loaded query={query}>
          {(detail) => <Run study={study} detail={detail} onErase={() => setErasing(true)} />}
        </Loaded>
      )}
      {erasing && <EraseDialog id={id} onErased={setErasure} onClose={() => setErasing(false)} />}
    </>
  );
}
