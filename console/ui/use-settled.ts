import { useEffect, useState } from 'preact/hooks';

const PAUSE_MS = 300;

/** The value once typing has paused. While `busy`, it stays as it was, so that requests never pile up. */
export function useSettled<T>(value: T, busy = false): T {
  const [settled, setSettled] = useState(value);
  useEffect(() => {
    if (busy) return undefined;
    const timer = setTimeout(() => setSettled(value), PAUSE_MS);
    return () => clearTimeout(timer);
  }, [value, busy]);
  return settled;
}
