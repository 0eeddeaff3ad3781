import type { ComponentType, JSX } from 'preact';
import { useEffect, useRef } from 'preact/hooks';
import type { StudyDetail } from '../../server/console-api.ts';
import { failedWith } from '../api.ts';
import { lengthOf, titleOf } from '../format.ts';
import { HOME, studyPath } from '../paths.ts';
import { LIVE, useRead, useTask } from '../queries.ts';
import { RunList } from '../runs/list.tsx';
import { RunPage } from '../runs/run.tsx';
import { Status } from '../ui/badges.tsx';
import { BackLink, NotFound, PageHead } from '../ui/page.tsx';
import { Loaded, Stale } from '../ui/states.tsx';
import { Downloads } from './downloads.tsx';
import { PreviewLink, type StudyProps, useKind } from './kinds.tsx';
import { Overview } from './overview.tsx';
import { Recruit } from './recruit.tsx';
import { Results } from './results.tsx';
import { CopyStudy, StudySettings } from './settings.tsx';
import { Simulate } from './simulate.tsx';
import { StatusActions } from './status.tsx';

interface Tab {
  name: string;
  label: string;
  Page: ComponentType<StudyProps>;
  needsModel?: boolean;
  /** It shows one kind of run, and the choice carries over between such tabs. */
  byKind?: boolean;
}

const TABS: Tab[] = [
  { name: '', label: 'Overview', Page: Overview },
  { name: 'recruit', label: 'Recruit', Page: Recruit },
  { name: 'runs', label: 'Runs', Page: RunList, byKind: true },
  { name: 'results', label: 'Results', Page: Results, byKind: true, needsModel: true },
  { name: 'data', label: 'Data', Page: Downloads, byKind: true },
  { name: 'simulate', label: 'Simulate', Page: Simulate, needsModel: true },
  { name: 'settings', label: 'Settings', Page: StudySettings },
];

interface Place {
  slug?: string;
  tab?: string;
  run?: string;
}

function Study({ study, tab = '', run }: StudyProps & Place): JSX.Element {
  const task = useTask(study.experiment);
  const kind = useKind();
  const bar = useRef<HTMLElement>(null);
  useEffect(() => {
    // On a phone the tabs scroll sideways.
    const link = bar.current?.querySelector<HTMLElement>('[aria-current="page"]');
    if (link) bar.current?.scrollTo({ left: link.offsetLeft + link.offsetWidth / 2 - innerWidth / 2 });
  }, [tab]);
  if (tab === 'copy') return <CopyStudy study={study} />;
  const tabs = TABS.filter(({ needsModel }) => study.design || !needsModel);
  const current = tabs.find(({ name }) => name === tab);
  if (!current) return <NotFound />;
  const about = [
    task?.title !== study.title && task?.title,
    study.design && lengthOf(study.design),
    `/s/${study.slug}`,
  ];
  return (
    <>
      <BackLink href={HOME}>Studies</BackLink>
      <PageHead
        title={titleOf(study)}
        badge={<Status status={study.status} />}
        about={about.filter(Boolean).join(' · ')}
      >
        <PreviewLink study={study}>Preview</PreviewLink>
        <StatusActions study={study} />
      </PageHead>
      <nav ref={bar} class="tabs" aria-label="Study">
        {tabs.map(({ name, label, byKind }) => (
          <a href={studyPath(study.slug, name, byKind ? kind : 'person')} aria-current={name === tab && 'page'}>
            {label}
          </a>
        ))}
      </nav>
      {run ? <RunPage key={run} study={study} id={run} /> : <current.Page key={kind} study={study} />}
    </>
  );
}

export function StudyPage({ slug = '', tab, run }: Place): JSX.Element {
  const query = useRead<StudyDetail>(`/studies/${encodeURIComponent(slug)}`, LIVE);
  if (failedWith(query.error, 'not-found')) return <NotFound>{`There is no study named “${slug}”.`}</NotFound>;
  return (
    <div class="stack roomy">
      <Loaded query={query}>{(study) => <Study key={slug} study={study} tab={tab} run={run} />}</Loaded>
      <Stale query={query} />
    </div>
  );
}
