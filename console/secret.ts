// The researcher's secret, kept in this browser. It travels in a header and never in a cookie.
import { useSyncExternalStore } from 'preact/compat';

const KEY = 'pragnanz-console-secret';

export const currentSecret = (): string | null => localStorage.getItem(KEY);

export function setSecret(secret: string | null): void {
  if (secret) localStorage.setItem(KEY, secret);
  else localStorage.removeItem(KEY);
  // Other tabs hear of it by themselves.
  dispatchEvent(new Event('storage'));
}

function subscribe(onChange: () => void): () => void {
  addEventListener('storage', onChange);
  return () => removeEventListener('storage', onChange);
}

export const useSecret = (): string | null => useSyncExternalStore(subscribe, currentSecret);

/** Moves the secret out of the address, so that it is not shown, bookmarked or passed on. */
export function takeSecretFromAddress(): void {
  const secret = /^#secret=(\w+)/.exec(location.hash)?.[1];
  if (!secret) return;
  history.replaceState(null, '', location.pathname + location.search);
  setSecret(secret);
}
