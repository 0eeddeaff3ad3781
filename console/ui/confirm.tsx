import { useMutation } from '@tanstack/preact-query';
import type { ComponentChildren, JSX } from 'preact';
import { useId, useLayoutEffect, useRef } from 'preact/hooks';
import { Failure } from './states.tsx';

interface ConfirmProps {
  title: string;
  /** The confirming button's text. */
  verb: string;
  danger?: boolean;
  /** The dialog stays open, with the error, if this fails. */
  act(): Promise<unknown>;
  onClose(): void;
  children: ComponentChildren;
}

/** A modal question, open for as long as it is rendered. */
export function Confirm({ title, verb, danger, act, onClose, children }: ConfirmProps): JSX.Element {
  const dialog = useRef<HTMLDialogElement>(null);
  const heading = useId();
  const close = (): void => dialog.current?.close();
  const action = useMutation({ mutationFn: act, onSuccess: close });
  useLayoutEffect(() => dialog.current?.showModal(), []);
  return (
    <dialog ref={dialog} aria-labelledby={heading} onClose={onClose}>
      <div class="stack">
        <h2 id={heading}>{title}</h2>
        {children}
        <Failure error={action.error} />
        <div class="row end">
          <button type="button" class="button" onClick={close}>
            Cancel
          </button>
          <button
            type="button"
            class={`button ${danger ? 'danger' : 'primary'}`}
            disabled={action.isPending}
            onClick={() => action.mutate()}
          >
            {verb}
          </button>
        </div>
      </div>
    </dialog>
  );
}
