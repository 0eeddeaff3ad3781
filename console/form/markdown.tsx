import { useQuery } from '@tanstack/preact-query';
import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import { request } from '../api.ts';
import { Markup } from '../ui/page.tsx';
import { Loaded } from '../ui/states.tsx';
import { useSettled } from '../ui/use-settled.ts';
import { type FieldProps, Frame, labelOf } from './frame.tsx';

/** Rendered by the server, exactly as for participants. */
function Rendered({ text }: { text: string }): JSX.Element {
  const body = { text: useSettled(text) };
  const query = useQuery({
    queryKey: ['markdown', body],
    queryFn: () => request<{ html: string }>('POST', '/markdown', { body }),
    placeholderData: (previous) => previous,
  });
  return <Loaded query={query}>{({ html }) => <Markup class="prose" html={html} />}</Loaded>;
}

export function MarkdownField({ onChange, placeholder = '', ...field }: FieldProps<string>): JSX.Element {
  const [previewing, setPreviewing] = useState(false);
  return (
    <Frame {...field} wide>
      {(control) => (
        <>
          <textarea
            {...control}
            rows={6}
            value={field.value}
            placeholder={placeholder}
            onInput={(event) => onChange(event.currentTarget.value)}
          />
          <button
            type="button"
            class="link corner"
            aria-expanded={previewing}
            onClick={() => setPreviewing(!previewing)}
          >
            {previewing ? 'Hide formatted' : 'Show formatted'}
            <span class="unseen"> {labelOf(field)}</span>
          </button>
          {previewing && <Rendered text={field.value || placeholder} />}
        </>
      )}
    </Frame>
  );
}
