// Loading, empty and failed: what a page shows when it has nothing else.
import type { UseQueryResult } from '@tanstack/preact-query';
import { CircleAlert, CircleCheck, Info, TriangleAlert } from 'lucide-preact';
import type { ComponentChildren, JSX } from 'preact';
import { percent } from '../../analysis/wording.ts';

const ICONS = { plain: Info, good: CircleCheck, warning: TriangleAlert, bad: CircleAlert };

interface NoticeProps {
  tone?: keyof typeof ICONS;
  action?: ComponentChildren;
  children: ComponentChildren;
}

export function Notice({ tone = 'plain', action, children }: NoticeProps): JSX.Element {
  const Icon = ICONS[tone];
  return (
    <div class={`notice ${tone}`} role={tone === 'bad' ? 'alert' : 'status'}>
      <Icon />
      <div>{children}</div>
      {action}
    </div>
  );
}

export function Failure({ error, retry }: { error: Error | null; retry?(): void }): JSX.Element | null {
  const action = retry && (
    <button type="button" class="button small" onClick={() => retry()}>
      Try again
    </button>
  );
  return (
    error && (
      <Notice tone="bad" action={action}>
        {error.message}
      </Notice>
    )
  );
}

export function Loading({ label = 'Loading', progress }: { label?: string; progress?: number }): JSX.Element {
  return (
    <div class="loading" role="status">
      <span class="spinner" />
      {label}…{progress ? <span aria-hidden="true">{percent(progress)}</span> : null}
    </div>
  );
}

interface LoadedProps<T> {
  query: UseQueryResult<T>;
  label?: string;
  progress?: number;
  children(value: T): ComponentChildren;
}

/** Keeps the last value on screen when a later request fails. */
export function Loaded<T>({ query, children, ...waiting }: LoadedProps<T>): JSX.Element {
  if (query.data !== undefined) return <>{children(query.data)}</>;
  return query.error ? <Failure error={query.error} retry={query.refetch} /> : <Loading {...waiting} />;
}

/** Says that a polled page has stopped following the server. */
export function Stale({ query: { isRefetchError, error } }: { query: UseQueryResult }): JSX.Element | null {
  if (!isRefetchError) return null;
  return (
    <div class="stale">
      <Notice tone="warning">{error.message} This page shows what was last known, and keeps trying.</Notice>
    </div>
  );
}

interface EmptyProps {
  title: string;
  action?: ComponentChildren;
  children: ComponentChildren;
}

export function Empty({ title, action, children }: EmptyProps): JSX.Element {
  return (
    <div class="card empty">
      <h2>{title}</h2>
      <p class="quiet">{children}</p>
      {action}
    </div>
  );
}
