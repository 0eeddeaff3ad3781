// What the pages read from the server. Polling rests in a hidden tab, and waits for the last reply before it asks again.
import {
  MutationCache,
  QueryClient,
  type UseQueryOptions,
  type UseQueryResult,
  useQuery,
} from '@tanstack/preact-query';
import { createContext } from 'preact';
import { useContext, useEffect, useRef, useState } from 'preact/hooks';
import type { RunKind } from '../experiments/protocol.ts';
import type { Installation, StudyDetail, TaskInfo } from '../server/console-api.ts';
import { request, slowRequest } from './api.ts';

export const LIVE = { refetchInterval: 3000 };

/** For what only a change of its address can change. */
export const CONSTANT = { staleTime: 'static' } as const;

export const client: QueryClient = new QueryClient({
  defaultOptions: {
    // A server on this computer answers even when the browser is offline.
    queries: { retry: false, networkMode: 'always' },
    mutations: { networkMode: 'always' },
  },
  mutationCache: new MutationCache({
    onSuccess(_result, _input, _context, { meta }) {
      if (!meta?.changesNothing) void client.invalidateQueries({ queryKey: ['read'] });
    },
  }),
});

export const readKey = (path: string): string[] => ['read', path];

export function useRead<T>(path: string, options: Omit<UseQueryOptions<T>, 'queryKey'> = {}): UseQueryResult<T> {
  return useQuery({
    queryKey: readKey(path),
    queryFn: ({ signal }) => request<T>('GET', path, { signal }),
    ...options,
  });
}

export interface Growing<T> {
  query: UseQueryResult<T>;
  progress: number;
}

/** The rest grows with the study, so that watching it never takes more than a small share of the server. */
const restMs = (trials: number): number => 2000 + trials / 25;

/**
 * A result that reads all of a study's trials. It is asked for again only when the study's counts have changed.
 * One that takes minutes is asked for `once`.
 */
export function useGrowing<T>(
  study: StudyDetail,
  kind: RunKind,
  route: string,
  { options = {}, once = false }: { options?: Record<string, boolean>; once?: boolean } = {},
): Growing<T> {
  const counts = study.counts[kind];
  const state = JSON.stringify(counts);
  const asked = useRef(state);
  const [progress, onProgress] = useState(0);
  const path = withQuery(`/studies/${study.slug}/${route}`, { kind, ...options });
  const query = useQuery({
    queryKey: readKey(path),
    queryFn({ signal }) {
      asked.current = state;
      onProgress(0);
      return slowRequest<T>('GET', path, { signal, onProgress });
    },
    enabled: counts.started > 0,
    refetchOnWindowFocus: false,
  });

  const { isFetching, dataUpdatedAt, errorUpdatedAt, refetch } = query;
  useEffect(() => {
    if (once || isFetching || asked.current === state || counts.started === 0) return undefined;
    const timer = setTimeout(refetch, Math.max(dataUpdatedAt, errorUpdatedAt) + restMs(counts.trials) - Date.now());
    return () => clearTimeout(timer);
  }, [state, isFetching, once]);
  return { query, progress };
}

/** Leaves out what is empty, false or 0. */
export function withQuery(path: string, values: Record<string, string | number | boolean | undefined>): string {
  const given = Object.entries(values).flatMap(([name, value]) => (value ? [[name, String(value)]] : []));
  return given.length > 0 ? `${path}?${new URLSearchParams(given)}` : path;
}

export const InstallationContext = createContext({} as Installation);

export const useInstallation = (): Installation => useContext(InstallationContext);

export const useTask = (name: string): TaskInfo | undefined =>
  useInstallation().tasks.find((task) => task.name === name);

/** The full address of a path, as a participant needs it. */
export function usePublicUrl(): (path: string) => string {
  const { publicUrl } = useInstallation();
  return (path) => (publicUrl ?? location.origin) + path;
}
