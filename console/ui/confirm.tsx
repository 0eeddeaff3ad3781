import { useMutation } from '@tanstack/preact-query';
import type { ComponentChildren, JSX } from 'preact';
import { useId, useLayoutEffect, useRef } from 'preact/hooks';
import { Failure } from './states.tsx';

interface ConfirmProps {
  title: string;
  /** The confirming button's text. */
  verb: string;
  danger?: boolean;
  /** What the question is about has yet to be shown, so it cannot be confirmed. */
  waiting?: boolean;
  /** The dialog stays open, with the error, if this fails. */
  act(): Promise<unknown>;
  onClose(): void;
  children: ComponentChildren;
}

/** A modal question, open for as long as it is rendered. */
export function Confirm({ title, verb, danger, waiting, act, onClose, children }: ConfirmProps): JSX.Element {
  const dialog = useRef<HTMLDialogElement>(null);
  const heading = useId();
  const close = (): void => dialog.current?.close();
  const action = useMutation({ mutationFn: act, onSuccess: close });
  useLayoutEffect(() => dialog.current?.showModal(), []);
  return (
    // Once the request is on its way, nothing can cancel it.
    <dialog
      ref={dialog}
      aria-labelledby={heading}
      onCancel={(event) => action.isPending && event.preventDefault()}
      onClose={onClose}
    >
      <div class="stack">
        <h2 id={heading}>{title}</h2>
        {children}
        <Failure error={action.error} />
        <div class="row end">
          <button type="button" class="button" disabled={action.isPending} onClick={close}>
            Cancel
          </button>
          <button
            type="button"
            class={`button ${danger ? 'danger' : 'primary'}`}
            disabled={waiting || action.isPending}
            onClick={() => action.mutate()}
          >
            {action.isPending && <span class="spinner" />}
            {verb}
          </button>
        </div>
      </div>
    </dialog>
  );
}
