import type { ComponentChildren, JSX } from 'preact';
import { useEffect, useLayoutEffect, useRef, useState } from 'preact/hooks';
import { ErrorBoundary, lazy, Route, Router, useLocation } from 'preact-iso';
import type { Installation } from '../server/console-api.ts';
import { failedWith } from './api.ts';
import { ERASE, HOME, NEW_STUDY } from './paths.ts';
import { CONSTANT, client, InstallationContext, useRead } from './queries.ts';
import { ErasePage } from './runs/erase.tsx';
import { setSecret, useSecret } from './secret.ts';
import { SignIn } from './sign-in.tsx';
import { StudyList } from './studies/list.tsx';
import { NewStudy } from './studies/new-study.tsx';
import { TaskChoice } from './studies/task-choice.tsx';
import { StudyPage } from './study/study.tsx';
import { NotFound } from './ui/page.tsx';
import { Loaded } from './ui/states.tsx';

const PLAYGROUND = `${HOME}/playground`;
const Playground = lazy(async () => (await import('./playground/playground.tsx')).Playground);

/** A page belongs to the last section whose path it is under. */
const SECTIONS = [
  { path: HOME, label: 'Studies' },
  { path: PLAYGROUND, label: 'Playground' },
  { path: ERASE, label: 'Erasure' },
];

function Shell({ signedIn, children }: { signedIn?: boolean; children: ComponentChildren }): JSX.Element {
  const { path } = useLocation();
  const current = SECTIONS.findLast((section) => path.startsWith(section.path));
  const main = useRef<HTMLElement>(null);
  const shown = useRef(path);
  useLayoutEffect(() => {
    // The link that led here has gone with its page, and a screen reader should go on from the new one.
    if (shown.current !== path && document.activeElement === document.body)
      main.current?.focus({ preventScroll: true });
    shown.current = path;
  }, [path]);

  return (
    <>
      <header class="top">
        <a class="brand" href={HOME}>
          <svg viewBox="0 0 16 16" aria-hidden="true">
            <path d="M3 4.5h10.1M3 11.5h10.1" />
          </svg>
          <span>pragnanz</span>
        </a>
        {signedIn && (
          <nav aria-label="Console">
            {SECTIONS.map((section) => (
              <a href={section.path} aria-current={section === current}>
                {section.label}
              </a>
            ))}
            <button type="button" onClick={() => setSecret(null)}>
              Sign out
            </button>
          </nav>
        )}
      </header>
      <main ref={main} tabIndex={-1}>
        {children}
      </main>
    </>
  );
}

function Pages(): JSX.Element {
  const installation = useRead<Installation>('/installation', CONSTANT);
  return (
    <Loaded query={installation}>
      {(value) => (
        <InstallationContext.Provider value={value}>
          <ErrorBoundary>
            <Router>
              <Route path={HOME} component={StudyList} />
              <Route path={NEW_STUDY} component={TaskChoice} />
              <Route path={`${NEW_STUDY}/:task`} component={NewStudy} />
              <Route path={`${HOME}/studies/:slug/:tab?/:run?`} component={StudyPage} />
              <Route path={PLAYGROUND} component={Playground} />
              <Route path={ERASE} component={ErasePage} />
              <Route default component={NotFound} />
            </Router>
          </ErrorBoundary>
        </InstallationContext.Provider>
      )}
    </Loaded>
  );
}

export function App(): JSX.Element {
  const secret = useSecret();
  const [refused, setRefused] = useState(false);
  useEffect(() => {
    if (!secret) return client.clear();
    setRefused(false);
    return client.getQueryCache().subscribe(({ query }) => {
      if (!failedWith(query.state.error, 'unauthorised')) return;
      setRefused(true);
      setSecret(null);
    });
  }, [secret]);

  return <Shell signedIn={Boolean(secret)}>{secret ? <Pages /> : <SignIn refused={refused} />}</Shell>;
}
