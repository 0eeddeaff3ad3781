// Edits that are not saved yet. They outlive their form, so that a look at another page of the console loses nothing.
import { useLayoutEffect, useState } from 'preact/hooks';
import type { Upload } from './hosted-files.tsx';
import type { Values } from './schema.ts';

export interface Edits {
  settings: Values;
  slug?: string;
  upload?: Upload;
}

/** By form. That of a study's settings goes by the study's slug. */
const unsaved = new Map<string, Edits>();

export const hasUnsaved = (form: string): boolean => unsaved.has(form);

export function useUnsaved(form: string): [Edits | undefined, (edits?: Edits) => void] {
  const [edits, setEdits] = useState(unsaved.get(form));
  useLayoutEffect(() => {
    if (!edits) return undefined;
    const warn = (event: Event): void => event.preventDefault();
    addEventListener('beforeunload', warn);
    return () => removeEventListener('beforeunload', warn);
  }, [edits]);
  function keep(next?: Edits): void {
    if (next) unsaved.set(form, next);
    else unsaved.delete(form);
    setEdits(next);
  }
  return [edits, keep];
}
