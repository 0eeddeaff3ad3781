import { Check } from 'lucide-preact';
import type { ComponentChildren, JSX } from 'preact';
import { people } from '../../analysis/wording.ts';
import { Samples, useDraft } from '../form/draft.tsx';
import { studyPath } from '../paths.ts';
import { useTask } from '../queries.ts';
import { Card } from '../ui/page.tsx';
import { Loaded } from '../ui/states.tsx';
import { canRun, PreviewLink, type StudyProps } from './kinds.tsx';
import { ParticipantLink } from './recruit.tsx';

function Step({ title, done, children }: { title: string; done?: boolean; children: ComponentChildren }): JSX.Element {
  return (
    <li class={done ? 'done' : ''}>
      {done && <Check role="img" aria-label="Done" />}
      <h3>{title}</h3>
      {children}
    </li>
  );
}

function Stimuli({ study }: StudyProps): JSX.Element {
  const { query } = useDraft(study.experiment, study.settings);
  return (
    <Card title="The task" about={useTask(study.experiment)?.summary}>
      <Loaded query={query} label="Drawing stimuli">
        {({ samples }) => <Samples samples={samples} />}
      </Loaded>
    </Card>
  );
}

/** The overview of a study that no person has started. */
export function FirstSteps({ study }: StudyProps): JSX.Element {
  const { slug, design, status, counts, settings } = study;
  const previewed = counts.preview.trials > 0;
  const simulated = counts.simulated.started;
  const link = (page: string, text: string, kind?: 'preview' | 'simulated'): JSX.Element => (
    <a href={studyPath(slug, page, kind)}>{text}</a>
  );
  return (
    <div class={design ? 'with-side' : ''}>
      <Card title="From here to live data">
        <ol class="steps">
          {!design && (
            <Step title="Add your experiment" done={canRun(study)}>
              <p class="quiet">Upload its folder or give its address, in the {link('settings', 'settings')}.</p>
            </Step>
          )}
          <Step title="Try it yourself" done={previewed}>
            <p class="quiet">
              {design
                ? `A preview takes about ${design.previewMinutes} min, and ends with your answers against the model.`
                : 'A preview shows that trials are saved.'}
            </p>
            <div class="row">
              <PreviewLink study={study} primary={!previewed}>
                Take a preview
              </PreviewLink>
              {previewed && link(design ? 'results' : 'runs', 'See your answers', 'preview')}
            </div>
          </Step>
          <Step title="Check the consent text and the numbers" done={Boolean(settings.consent)}>
            <p class="quiet">
              Put your own consent text, contact and target in the {link('settings', 'settings')}.{' '}
              {design && <>To learn how many people you need, {link('simulate', 'simulate the study')}.</>}{' '}
              {simulated > 0 && <>It has {link('results', people(simulated, true), 'simulated')}.</>}
            </p>
          </Step>
          <Step title="Launch" done={status === 'open'}>
            <p class="quiet">
              {status === 'draft' && 'Use the button at the top. Until then, the link turns everyone away.'}
              {status === 'open' && 'The study is open. Its design is frozen once the first person starts.'}
              {(status === 'paused' || status === 'closed') && `The study is ${status}. Reopen it to let people in.`}
            </p>
          </Step>
          <Step title="Share the link">
            <ParticipantLink study={study} />
            <p class="quiet">{link('recruit', 'Recruit')} has the codes, and what to do on the recruiter’s site.</p>
          </Step>
        </ol>
      </Card>
      {design && <Stimuli study={study} />}
    </div>
  );
}
