import type { ComponentChildren, JSX } from 'preact';
import { people } from '../../analysis/wording.ts';
import type { Recruiter } from '../../experiments/recruiter.ts';
import type { StudyDetail } from '../../server/console-api.ts';
import { type Schema, variantOf } from '../form/schema.ts';
import { studyPath } from '../paths.ts';
import { useInstallation, usePublicUrl } from '../queries.ts';
import { Copyable } from '../ui/controls.tsx';
import { Card } from '../ui/page.tsx';
import { Notice } from '../ui/states.tsx';
import { Credits } from './credits.tsx';
import type { StudyProps } from './kinds.tsx';

const LOOPBACK = /^(localhost|127\.[\d.]+|\[::1\])$/;

export function ParticipantLink({ study }: StudyProps): JSX.Element {
  return <Copyable label="the participants’ link" text={usePublicUrl()(study.paths.participant)} />;
}

export function useRecruiterSchema({ settings }: StudyDetail): Schema {
  const { properties }: Schema = useInstallation().settings;
  return variantOf(properties?.recruiter.oneOf ?? [], settings.recruiter);
}

type Step = [title: string, text: string, thing?: ComponentChildren];

function Codes({ codes }: { codes: [name: string, code: string, use: string][] }): JSX.Element {
  return (
    <div class="codes">
      {codes.map(([name, code, use]) => (
        <div class="field">
          <span class="label">{name}</span>
          <Copyable label={`the code for ${name}`} text={code} />
          <p class="hint">{use}</p>
        </div>
      ))}
    </div>
  );
}

function stepsFor(recruiter: Recruiter, study: StudyDetail): Step[] {
  const { design, target } = study;
  const link = <ParticipantLink study={study} />;
  const length = design ? `A run takes about ${design.minutes} min. ` : '';
  const places = target
    ? `Offer places for ${people(target)}, the study’s target.`
    : 'The study has no target, so it takes everyone who is sent.';
  const size: Step = ['Set the length and the places', length + places];
  const code = (text: string): ComponentChildren => text && <Copyable label="the completion code" text={text} />;
  switch (recruiter.kind) {
    case 'link':
      return [
        ['Send people this link', `${length}Nothing that identifies them is asked for or stored.`, link],
        recruiter.completionCode
          ? ['Check who finished', 'Everyone who finishes is shown this code.', code(recruiter.completionCode)]
          : [
              'Check who finished',
              'Each person who finishes is shown their run’s ID, which you can search for under Runs.',
            ],
      ];
    case 'prolific':
      return [
        [
          'Paste this as the study’s URL',
          'Keep the placeholders, and have Prolific record IDs through URL parameters.',
          link,
        ],
        [
          'Add a completion path for each code',
          'Replace the code that Prolific suggests with ours. People are sent back with the one that fits.',
          <Codes
            codes={[
              ['Completed', recruiter.finishedCode, 'Approve it, or review it by hand.'],
              ['No consent', recruiter.noConsentCode, 'Declined or withdrew. Ask for a return.'],
              ['Screened out', recruiter.screenedOutCode, 'Screen too small, or calibration failed.'],
              ['Study full', recruiter.fullCode, 'No place was left. Ask for a return.'],
            ]}
          />,
        ],
        size,
      ];
    case 'sona':
      return [
        [
          'Paste this as the Study URL',
          'Make an online external study. SONA fills in the placeholder for each person.',
          link,
        ],
        [
          'Bring back the completion URL’s values',
          'SONA then shows a completion URL. Put its site, experiment_id and credit_token in this study’s settings. The server grants credit with them, so participants never see the token.',
        ],
        ['Add a time slot', length + places],
      ];
    case 'connect':
      return [
        ['Paste this as the project’s URL', `Connect adds each person’s ${recruiter.idParameter} to it.`, link],
        recruiter.finishedUrl
          ? ['Choose completion by redirect', `People who finish are sent to ${recruiter.finishedUrl}`]
          : [
              'Choose how people complete',
              'Connect’s completion code, or its redirect, must also be in this study’s settings.',
              code(recruiter.completionCode),
            ],
        size,
      ];
  }
}

export function Recruit({ study }: StudyProps): JSX.Element {
  const { recruiter } = study.settings;
  const { title } = useRecruiterSchema(study);
  const publicUrl = usePublicUrl();
  const { slug, status } = study;
  return (
    <>
      {status !== 'open' && (
        <Notice tone="warning">
          The study is {status === 'draft' ? 'a draft' : status}, so its link turns everyone away.{' '}
          {status === 'draft' ? 'Launch' : 'Reopen'} it before you send people.
        </Notice>
      )}
      {LOOPBACK.test(new URL(publicUrl('')).hostname) && (
        <Notice>
          These links work on this computer only. For people elsewhere, put the server at a public address and start it
          with <code>--public-url</code>, or with <code>--host 0.0.0.0</code> for a lab’s own network.
        </Notice>
      )}
      <div class="with-side">
        <Card title={title as string} action={<a href={studyPath(slug, 'settings')}>Change recruiter</a>}>
          <ol class="steps">
            {stepsFor(recruiter, study).map(([title, text, thing]) => (
              <li>
                <h3>{title}</h3>
                <p class="quiet">{text}</p>
                {thing}
              </li>
            ))}
          </ol>
        </Card>
        <div class="stack roomy">
          <Card
            title="Preview link"
            about="For colleagues and your ethics board. It works before launch, shows no code and counts toward nothing."
          >
            <Copyable label="the preview link" text={publicUrl(study.paths.preview)} />
          </Card>
          <Credits study={study} />
        </div>
      </div>
    </>
  );
}
