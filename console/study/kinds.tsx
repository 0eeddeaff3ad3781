// People, previews and simulated runs are never pooled: a page shows one kind, and says which.
import { FlaskConical, Play } from 'lucide-preact';
import type { ComponentChildren, JSX } from 'preact';
import { useLocation } from 'preact-iso';
import { count, SIMULATED_LABEL } from '../../analysis/wording.ts';
import type { RunKind } from '../../experiments/protocol.ts';
import type { StudyDetail } from '../../server/console-api.ts';
import { studyPath } from '../paths.ts';
import { Empty } from '../ui/states.tsx';

export interface StudyProps {
  study: StudyDetail;
}

const KINDS: Record<RunKind, string> = { person: 'People', preview: 'Previews', simulated: 'Simulated' };

export function useKind(): RunKind {
  const { kind } = useLocation().query;
  return Object.hasOwn(KINDS, kind) ? (kind as RunKind) : 'person';
}

export function SimulatedBanner({ children = SIMULATED_LABEL }: { children?: string }): JSX.Element {
  return (
    <p class="simulated">
      <FlaskConical />
      {children}
    </p>
  );
}

/** An experiment of the researcher's own cannot run before it has been uploaded or given an address. */
export const canRun = ({ design, settings, hostedFiles }: StudyDetail): boolean =>
  Boolean(design || settings.options.url || hostedFiles.length > 0);

export function PreviewLink({
  study,
  primary,
  children,
}: StudyProps & { primary?: boolean; children: string }): JSX.Element | null {
  if (!canRun(study)) return null;
  return (
    <a class={primary ? 'button primary' : 'button'} href={study.paths.preview} target="_blank" rel="noopener">
      <Play />
      {children}
    </a>
  );
}

function NoRuns({ study, kind }: StudyProps & { kind: RunKind }): JSX.Element {
  const linkTo = (page: string, text: string): JSX.Element => (
    <a class="button primary" href={studyPath(study.slug, page)}>
      {text}
    </a>
  );
  if (kind === 'preview') {
    return (
      <Empty
        title="No previews yet"
        action={
          <PreviewLink study={study} primary>
            Take a preview
          </PreviewLink>
        }
      >
        A preview opens in a new tab{study.design && ` and takes about ${study.design.previewMinutes} min`}. Your
        answers appear here as you give them.
      </Empty>
    );
  }
  if (kind === 'simulated') {
    return (
      <Empty title="No simulated observers yet" action={linkTo('simulate', 'Simulate observers')}>
        Simulated observers let you see the whole analysis before anyone is paid.
      </Empty>
    );
  }
  return (
    <Empty title="Nobody has taken part yet" action={linkTo('recruit', 'Get the link')}>
      {study.status === 'open' ? 'Give people the link' : 'Open the study and give people the link'}. Their answers
      appear here as they arrive.
    </Empty>
  );
}

interface OfKindProps extends StudyProps {
  /** Shown beside the switch. */
  tools?: ComponentChildren;
  children: ComponentChildren;
}

/** The switch between kinds, over what a page shows of the chosen one. */
export function OfKind({ study, tools, children }: OfKindProps): JSX.Element {
  const { path } = useLocation();
  const kind = useKind();
  const any = study.counts[kind].started > 0;
  const kinds = (Object.keys(KINDS) as RunKind[]).filter((one) => study.design || one !== 'simulated');
  return (
    <>
      <div class="toolbar">
        <nav class="switch" aria-label="Kind of run">
          {kinds.map((one) => (
            <a href={`${path}?kind=${one}`} aria-current={one === kind}>
              {KINDS[one]} <span>{count(study.counts[one].started)}</span>
            </a>
          ))}
        </nav>
        {any && tools}
      </div>
      {any && kind === 'simulated' && <SimulatedBanner />}
      {any ? children : <NoRuns study={study} kind={kind} />}
    </>
  );
}
