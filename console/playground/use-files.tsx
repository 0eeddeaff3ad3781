import type { JSX } from 'preact';
import { useLayoutEffect, useRef, useState } from 'preact/hooks';
import { Notice } from '../ui/states.tsx';
import { type Opened, openFile, READINGS, type Reading, readingsOf } from './read-file.ts';
import type { History } from './work.ts';

interface Attempt {
  file: File;
  opened?: Opened;
  error?: Error;
}

interface Files {
  open(file: File): void;
  /** Drops the file that is being read, and the notice of the last. */
  forget(): void;
  /** Whether a file is being dragged over the page. */
  hovering: boolean;
  notice: JSX.Element | undefined;
}

/** Opens the files that are picked, or dropped anywhere on the page. One that fails changes nothing. */
export function useFiles({ work, change }: History): Files {
  const [attempt, setAttempt] = useState<Attempt>();
  const [hovering, setHovering] = useState(false);
  const latest = useRef<Attempt | undefined>(undefined);
  function show(shown?: Attempt): void {
    latest.current = shown;
    setAttempt(shown);
  }

  async function open(file: File, reading?: Reading): Promise<void> {
    const begun = { file };
    show(begun);
    const ended: Attempt = await openFile(file, work.mode, reading).then(
      (opened) => ({ file, opened }),
      (error) => ({ file, error }),
    );
    if (latest.current !== begun) return;
    show(ended);
    if (ended.opened) change(ended.opened.changes);
  }

  useLayoutEffect(() => {
    function onDrag(event: DragEvent): void {
      if (!event.dataTransfer?.types.includes('Files')) return;
      event.preventDefault();
      setHovering(event.type === 'dragover');
      const [file] = event.type === 'drop' ? event.dataTransfer.files : [];
      if (file) void open(file);
    }
    const listening = new AbortController();
    for (const type of ['dragover', 'dragleave', 'drop'] as const)
      addEventListener(type, onDrag, { signal: listening.signal });
    return () => listening.abort();
  }, [work.mode]);

  return { open, forget: () => show(), hovering, notice: attempt && <FileNotice {...attempt} reopen={open} /> };
}

function FileNotice({ file, opened, error, reopen }: Attempt & { reopen(file: File, as: Reading): void }): JSX.Element {
  if (error) {
    return (
      <Notice tone="bad">
        {file.name} was not opened. {error.message}
      </Notice>
    );
  }
  if (!opened) return <Notice>Reading {file.name}…</Notice>;
  const other = readingsOf(file).find((reading) => reading !== opened.reading);
  return (
    <Notice>
      {opened.summary}{' '}
      {other && (
        <button type="button" class="link" onClick={() => reopen(file, other)}>
          Open it as {READINGS[other]}
        </button>
      )}
    </Notice>
  );
}
