import { useMutation } from '@tanstack/preact-query';
import { DownloadIcon } from 'lucide-preact';
import type { ComponentChildren, JSX } from 'preact';
import { useState } from 'preact/hooks';
import { API, request } from '../api.ts';
import { withQuery } from '../queries.ts';
import { Failure } from '../ui/states.tsx';

/** A file goes to disk and loads no page, so whatever page does load in the frame is a refusal. */
function refusalIn({ contentDocument: page }: HTMLIFrameElement): Error {
  try {
    return new Error(JSON.parse(page?.querySelector('pre')?.textContent ?? '').error.message);
  } catch {
    return new Error('The download failed. Check that the server is running, and try again.');
  }
}

interface DownloadProps {
  slug: string;
  name: string;
  options?: Record<string, string | boolean>;
  primary?: boolean;
  children: ComponentChildren;
}

/** The browser fetches the file itself, by a signed address, so that one of any size streams to disk. */
export function Download({ slug, name, options = {}, primary, children }: DownloadProps): JSX.Element {
  const [error, setError] = useState<Error | null>(null);
  const [asked, setAsked] = useState(false);
  const download = useMutation({
    async mutationFn() {
      setError(null);
      const path = withQuery(`${API}/studies/${slug}/files/${name}`, options);
      const { url } = await request<{ url: string }>('POST', '/tickets', { body: { path } });
      // Outside the page's tree, so that moving to another page does not cancel it.
      const frame = Object.assign(document.createElement('iframe'), { src: url, hidden: true });
      frame.addEventListener('load', () => setError(refusalIn(frame)));
      document.body.append(frame);
      setAsked(true);
      setTimeout(() => setAsked(false), 4000);
    },
    onError: setError,
    meta: { changesNothing: true },
  });
  return (
    <>
      <button type="button" class={primary ? 'button primary' : 'button'} onClick={() => download.mutate()}>
        {asked && !error ? <span class="spinner" role="status" aria-label="Preparing the file" /> : <DownloadIcon />}
        {children}
      </button>
      <Failure error={error} />
    </>
  );
}
