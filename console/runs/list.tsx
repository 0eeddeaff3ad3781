import type { ComponentChildren, JSX } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import { useLocation } from 'preact-iso';
import { count } from '../../analysis/wording.ts';
import type { RunStatus } from '../../experiments/protocol.ts';
import type { Review, RunPage, RunSummary } from '../../server/console-api.ts';
import { dateAndTime, duration, trialsOf } from '../format.ts';
import { studyPath } from '../paths.ts';
import { LIVE, useGrowing, useRead, withQuery } from '../queries.ts';
import { OfKind, type StudyProps, useKind } from '../study/kinds.tsx';
import { Badge, STATUSES, Status } from '../ui/badges.tsx';
import { Pager } from '../ui/controls.tsx';
import { Table } from '../ui/page.tsx';
import { Empty, Loaded, Loading } from '../ui/states.tsx';
import { useSettled } from '../ui/use-settled.ts';

const PAGE = 25;
const FILTERS: RunStatus[] = ['active', 'finished', 'abandoned', 'screened-out', 'withdrawn'];

export function RunList({ study }: StudyProps): JSX.Element {
  const kind = useKind();
  // The filter is in the address, so that Back from a run returns to the same rows. A search may hold a person's ID, and is not.
  const { path, query, route } = useLocation();
  const { status } = query;
  const offset = Number(query.offset) || 0;
  const go = (change: { status?: string; offset: number }): void =>
    route(withQuery(path, { kind, status, ...change }), true);
  const [typed, setTyped] = useState('');
  const search = useSettled(typed);
  useEffect(() => void (search && go({ offset: 0 })), [search]);

  const filter = { kind, status, search, offset, limit: PAGE };
  const runs = useRead<RunPage>(withQuery(`/studies/${study.slug}/runs`, filter), {
    // Listing reads every run, on the thread that also serves participants' sessions.
    refetchInterval: LIVE.refetchInterval + study.counts[kind].started / 2,
    placeholderData: (previous) => previous,
  });
  const review = useGrowing<Review>(study, kind, 'review').query;
  const excluded = review.data?.excluded ?? {};

  const columns = (rows: RunSummary[]): [string, (run: RunSummary) => ComponentChildren, boolean?][] => [
    [
      'Run',
      ({ id }) => (
        <a class="id" href={studyPath(study.slug, `runs/${id}`, kind)}>
          {id}
        </a>
      ),
    ],
    [
      'Status',
      ({ id, status, credit }) => (
        <span class="row">
          <Status status={status} />
          {excluded[id] && <Badge tone="bad">{`Excluded: ${excluded[id].join(', ')}`}</Badge>}
          {credit && credit.state !== 'granted' && <Badge tone="bad">Credit not granted</Badge>}
        </span>
      ),
    ],
    [
      'Recruiter’s ID',
      ({ recruiterId }) => <span class="id">{recruiterId}</span>,
      rows.some(({ recruiterId }) => recruiterId),
    ],
    ['Condition', ({ condition }) => condition, study.settings.conditions.length > 0],
    ['Trials', trialsOf],
    ['Started', ({ startedAt }) => dateAndTime(startedAt)],
    ['Time', ({ startedAt, lastSeenAt }) => duration(lastSeenAt - startedAt), kind !== 'simulated'],
  ];

  const tools = (
    <div class="row">
      {review.isPending && <Loading label="Checking exclusions" />}
      <input
        class="grow"
        type="search"
        aria-label="Search by run or recruiter’s ID"
        placeholder="Search by ID"
        maxLength={200}
        value={typed}
        onInput={(event) => setTyped(event.currentTarget.value)}
      />
      <select
        aria-label="Status"
        value={status ?? ''}
        onChange={(event) => go({ status: event.currentTarget.value, offset: 0 })}
      >
        <option value="">Any status</option>
        {FILTERS.map((one) => (
          <option value={one}>
            {STATUSES[one][0]} ({count(study.counts[kind][one])})
          </option>
        ))}
      </select>
    </div>
  );
  return (
    <OfKind study={study} tools={tools}>
      <Loaded query={runs}>
        {({ total, runs: rows }) => {
          if (total === 0) return <Empty title="No run matches">Try part of the ID, or any status.</Empty>;
          const shown = columns(rows).filter(([, , applies = true]) => applies);
          return (
            <>
              <div class="card flush">
                <Table
                  columns={shown.map(([name]) => name)}
                  rows={rows.map((run) => shown.map(([, cell]) => cell(run)))}
                />
              </div>

              <Pager of="runs" total={total} offset={offset} size={PAGE} onChange={(to) => go({ offset: to })} />
            </>
          );
        }}
      </Loaded>
    </OfKind>
  );
}
