import type { JSX } from 'preact';
import { capitalised, count, counted, people } from '../../analysis/wording.ts';
import type { CalibrationMethod } from '../../experiments/messages.ts';
import type { RunStatus } from '../../experiments/protocol.ts';
import type { Glance, Review } from '../../server/console-api.ts';
import { CALIBRATIONS, duration, share } from '../format.ts';
import { studyPath } from '../paths.ts';
import { type Growing, useGrowing, withQuery } from '../queries.ts';
import { STATUSES } from '../ui/badges.tsx';
import { Meter } from '../ui/controls.tsx';
import { Card, Facts, Markup } from '../ui/page.tsx';
import { Loaded } from '../ui/states.tsx';
import { Credits } from './credits.tsx';
import { Dropouts } from './dropouts.tsx';
import { FirstSteps } from './first-steps.tsx';
import type { StudyProps } from './kinds.tsx';

function Tallies({ study: { slug, target, counts }, review }: StudyProps & { review?: Review }): JSX.Element {
  const { person } = counts;
  const tile = (status?: RunStatus, note?: JSX.Element | string | false): JSX.Element => (
    <a class="tally" href={withQuery(studyPath(slug, 'runs'), { status })}>
      <span class="hint">{status ? STATUSES[status][0] : 'Started'}</span>
      <strong>
        {count(person[status ?? 'started'])}
        {status === 'finished' && target && <span> of {count(target)}</span>}
      </strong>
      <span class="hint">{note}</span>
    </a>
  );
  const usually = review?.medianMs ? `Median ${duration(review.medianMs)}` : '';
  return (
    <div class="tallies">
      {tile(undefined, counted(person.trials, 'trial'))}
      {tile('active', 'Answering, or may resume')}
      {tile(
        'finished',
        <>
          {usually}
          {target && <Meter label="Finished, of the target" value={person.finished} of={target} />}
        </>,
      )}
      {tile('abandoned', `${share(person.abandoned, person.started)} of starters`)}
    </div>
  );
}

function FitSoFar({ study, glance }: StudyProps & { glance: Growing<Glance> }): JSX.Element {
  return (
    <Card
      title="The fit so far"
      about={glance.query.data?.sample}
      action={<a href={studyPath(study.slug, 'results')}>Full report</a>}
    >
      <Loaded {...glance} label="Fitting">
        {({ finding, verdict, figure }) => (
          <>
            <p>
              {finding} {verdict}
            </p>
            {figure && (
              <figure>
                <Markup class="chart" html={figure.svg} />
                <figcaption class="hint">{figure.caption}</figcaption>
              </figure>
            )}
          </>
        )}
      </Loaded>
    </Card>
  );
}

const RUNS_NAMED = 12;

function Excluded({ study, glance, review }: StudyProps & { glance: Growing<Glance>; review?: Review }): JSX.Element {
  const runs = Object.keys(review?.excluded ?? {});
  return (
    <Card title="Excluded from the fit" about="By the rules fixed before launch. Nothing is deleted.">
      <Loaded {...glance} label="Applying the rules">
        {({ exclusions }) => (
          <Facts
            rows={(exclusions?.rules ?? []).map(({ label, people: left, trials }) => [
              capitalised(label),
              left === null ? counted(trials, 'trial') : people(left),
            ])}
          />
        )}
      </Loaded>
      {runs.length > 0 && (
        <p class="row hint">
          Runs left out:
          {runs.slice(-RUNS_NAMED).map((id) => (
            <a class="id" href={studyPath(study.slug, `runs/${id}`)}>
              {id}
            </a>
          ))}
          {runs.length > RUNS_NAMED && `and ${count(runs.length - RUNS_NAMED)} more`}
        </p>
      )}
    </Card>
  );
}

function TimingQuality({ review: { quality, calibration } }: { review: Review }): JSX.Element {
  const ofTrials = (part: number): string => `${count(part)} (${share(part, quality.trials)})`;
  const methods = Object.entries(calibration) as [CalibrationMethod, number][];
  return (
    <Facts
      rows={[
        ['Trials with dropped frames', ofTrials(quality.droppedFrames)],
        ['Trials with focus lost', ofTrials(quality.focusLost)],
        ['Trials repeated after a reload', ofTrials(quality.seenBefore)],
        ...methods.map(([method, runs]): [string, string] => [`Size ${CALIBRATIONS[method]}`, people(runs)]),
      ]}
    />
  );
}

function Balance({ study: { conditions, target } }: StudyProps): JSX.Element | null {
  const rows = Object.entries(conditions);
  if (rows.length < 2) return null;
  const most = Math.max(Math.ceil((target ?? 0) / rows.length), ...rows.map(([, { finished }]) => finished));
  return (
    <Card title="Balance of conditions">
      <Facts
        rows={rows.map(([name, { finished, active }]) => [
          name,
          <span class="row end">
            {active > 0 && <span class="hint">{count(active)} under way</span>}
            {count(finished)} finished
            <Meter label={`Finished in ${name}`} value={finished} of={most} />
          </span>,
        ])}
      />
    </Card>
  );
}

function TurnedAway({ study: { turnedAway, counts } }: StudyProps): JSX.Element {
  return (
    <Card title="Turned away or withdrawn">
      <Facts
        rows={[
          ['Did not consent', count(turnedAway['no-consent'] ?? 0)],
          ['Screen too small', count(turnedAway['screened-out'] ?? 0)],
          ['Came when the study was full', count(turnedAway.full ?? 0)],
          ['Screened out after consent', count(counts.person['screened-out'])],
          ['Withdrew', count(counts.person.withdrawn)],
        ]}
      />
    </Card>
  );
}

function OfModel({ study, review }: StudyProps & { review?: Review }): JSX.Element {
  const glance = useGrowing<Glance>(study, 'person', 'glance');
  return (
    <div class="stack roomy">
      <FitSoFar study={study} glance={glance} />
      <Excluded study={study} glance={glance} review={review} />
    </div>
  );
}

function Monitor({ study }: StudyProps): JSX.Element {
  const review = useGrowing<Review>(study, 'person', 'review');
  const { design, settings } = study;
  const leaving = (
    <Card
      title="Where people dropped out"
      about={`A run counts as dropped after ${duration(settings.resumeMinutes * 60_000)} away.`}
    >
      <Loaded {...review}>{({ dropouts }) => <Dropouts trialsGiven={dropouts} planned={design?.trials ?? 0} />}</Loaded>
    </Card>
  );
  return (
    <>
      <Tallies study={study} review={review.query.data} />
      <div class="columns ragged">
        {design ? <OfModel study={study} review={review.query.data} /> : leaving}
        <div class="stack roomy">
          <Credits study={study} />
          {design && leaving}
          <Balance study={study} />
          {design && (
            <Card title="Timing and size">
              <Loaded {...review}>{(value) => <TimingQuality review={value} />}</Loaded>
            </Card>
          )}
          <TurnedAway study={study} />
        </div>
      </div>
    </>
  );
}

export function Overview({ study }: StudyProps): JSX.Element {
  if (study.counts.person.started > 0) return <Monitor study={study} />;
  return (
    <>
      <FirstSteps study={study} />
      {Object.keys(study.turnedAway).length > 0 && <TurnedAway study={study} />}
    </>
  );
}
