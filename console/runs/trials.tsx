import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import { type ExclusionSettings, trialExclusions } from '../../analysis/exclusions.ts';
import { capitalised, count, significant } from '../../analysis/wording.ts';
import type { ExternalTrial } from '../../experiments/messages.ts';
import type { RunDetail, TrialDetail, TrialPictures } from '../../server/console-api.ts';
import { timeOfDay } from '../format.ts';
import { CONSTANT, useRead, withQuery } from '../queries.ts';
import type { StudyProps } from '../study/kinds.tsx';
import { Badge } from '../ui/badges.tsx';
import { Pager } from '../ui/controls.tsx';
import { Card, Facts, Table } from '../ui/page.tsx';
import { Picture, stimulusOf } from '../ui/picture.tsx';
import { Failure } from '../ui/states.tsx';

const PAGE = 12;

type Answered = Exclude<TrialDetail, ExternalTrial>;

function Pictures({ pictures, number }: { pictures?: TrialPictures; number: number }): JSX.Element {
  const shown = pictures && stimulusOf(pictures.view);
  const prompt = pictures?.view.prompt;
  const drawings = [
    { caption: 'Shown', drawing: shown },
    ...(prompt && prompt !== shown ? [{ caption: 'Asked about', drawing: prompt }] : []),
    { caption: 'Model’s grouping', drawing: pictures?.grouping, placement: pictures?.placement },
  ];
  return (
    <div class="trial-pictures">
      {drawings.map(({ caption, drawing, placement }) => (
        <figure>
          {drawing ? (
            <Picture drawing={drawing} placement={placement} title={`Trial ${number}: ${caption}`} />
          ) : (
            <div class="picture blank" />
          )}
          <figcaption class="hint">{caption}</figcaption>
        </figure>
      ))}
    </div>
  );
}

interface Judged {
  /** The exclusion rules, where they apply. */
  rules?: ExclusionSettings;
}

function Trial({ rules, trial, pictures }: Judged & { trial: Answered; pictures?: TrialPictures }): JSX.Element {
  const { index, role, answer, correct, rtMs, input, intendedFrames, shownFrames } = trial;
  const icon = pictures?.view.choices[trial.choice]?.icon;
  const broken = rules && role === 'main' ? trialExclusions(trial, rules) : [];
  return (
    <li class="trial">
      <div class="row">
        <h3>Trial {count(index + 1)}</h3>
        {role !== 'main' && <Badge>{capitalised(role)}</Badge>}
        {broken.map(({ label }) => (
          <Badge tone="bad">{`Excluded: ${label}`}</Badge>
        ))}
      </div>
      <Pictures pictures={pictures} number={index + 1} />
      <Facts
        rows={[
          [
            'Answer',
            <span class="row end">
              {correct !== null &&
                (answer === correct ? (
                  <Badge tone="good">Right</Badge>
                ) : (
                  <Badge tone="warning">{`Wrong, was ${correct}`}</Badge>
                ))}
              {icon && <Picture drawing={icon} />}
              <strong>{answer}</strong>
            </span>,
          ],
          [
            <span title={pictures?.prediction.description}>Model’s prediction</span>,
            pictures ? significant(pictures.prediction.value, 3) : '…',
          ],
          ['Response time', input !== 'simulated' && `${count(Math.round(rtMs))} ms`],
          ['Frames shown', intendedFrames !== null && `${shownFrames} of ${intendedFrames}`],
          ['Stimulus', trial.stimulus],
        ]}
      />
    </li>
  );
}

export function Trials({
  study,
  rules,
  detail: { run, trials },
}: StudyProps & Judged & { detail: RunDetail }): JSX.Element {
  const [offset, setOffset] = useState(0);
  const shown = trials.filter(({ index }) => index >= offset && index < offset + PAGE);
  const total = (trials.at(-1)?.index ?? -1) + 1;
  const pictures = useRead<TrialPictures[]>(
    withQuery(`/studies/${study.slug}/runs/${run.id}/pictures`, { offset, limit: PAGE }),
    { ...CONSTANT, enabled: study.design !== null && total > 0 },
  );
  const about = study.design && 'Each stimulus as it was shown, and as the model groups it.';
  const pager = <Pager of="trials" total={total} offset={offset} size={PAGE} onChange={setOffset} />;
  return (
    <Card title="Trials" about={about} action={pager}>
      {total === 0 && <p class="quiet">No trial has arrived.</p>}
      <Failure error={pictures.error} retry={pictures.refetch} />
      {study.design && (
        <ul class="trials">
          {(shown as Answered[]).map((trial) => (
            <Trial key={trial.index} rules={rules} trial={trial} pictures={pictures.data?.[trial.index - offset]} />
          ))}
        </ul>
      )}
      {!study.design && total > 0 && (
        <Table
          columns={['Trial', 'Received', 'Data']}
          rows={shown.map((trial) => [
            count(trial.index + 1),
            timeOfDay(trial.receivedAt),
            <Values values={(trial as ExternalTrial).data} />,
          ])}
        />
      )}
    </Card>
  );
}

/** Enough to recognise a value. The downloads have the whole of it. */
const LONGEST_VALUE = 300;

export function Values({ values }: { values: Record<string, unknown> }): JSX.Element {
  return (
    <span class="values">
      {Object.entries(values).map(([name, value]) => {
        const text = typeof value === 'string' ? value : JSON.stringify(value);
        return (
          <span>
            <span class="quiet">{name}</span> {text.length > LONGEST_VALUE ? `${text.slice(0, LONGEST_VALUE)}…` : text}
          </span>
        );
      })}
    </span>
  );
}
