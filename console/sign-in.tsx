import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import { setSecret } from './secret.ts';
import { PageHead } from './ui/page.tsx';
import { Notice } from './ui/states.tsx';

export function SignIn({ refused }: { refused: boolean }): JSX.Element {
  const [text, setText] = useState('');
  const [unreadable, setUnreadable] = useState(false);
  function submit(event: Event): void {
    event.preventDefault();
    const secret = /(?:^|#secret=)(\w+)$/.exec(text.trim())?.[1];
    setUnreadable(!secret);
    if (secret) setSecret(secret);
  }
  return (
    <form class="card stack sign-in" onSubmit={submit}>
      <PageHead title="Open the console" />
      {refused && !unreadable && (
        <Notice tone="bad">The server did not accept that secret. It may have been replaced.</Notice>
      )}
      {unreadable && <Notice tone="bad">That holds no secret. Paste the whole link, with the part after the #.</Notice>}
      <p>
        The server prints the console’s link each time it starts, in the terminal where <code>npm start</code> or{' '}
        <code>pragnanz serve</code> runs. Open that link, or paste it here.
      </p>
      <div class="field">
        <label for="secret">Console link or secret</label>
        <input
          id="secret"
          type="password"
          autocomplete="off"
          placeholder={`${location.origin}/console#secret=…`}
          value={text}
          onInput={(event) => setText(event.currentTarget.value)}
        />
      </div>
      <button type="submit" class="button primary">
        Sign in
      </button>
      <p class="hint">Here to take part? Use the link that the researcher gave you.</p>
    </form>
  );
}
