/** The answers cannot support an estimate. The message says why, in words that a report can print. */
export class NotEstimable extends Error {}

/** The estimate, or null once `onReason` has been told why there is none. */
export function attempt<T>(estimate: () => T, onReason?: (reason: string) => void): T | null {
  try {
    return estimate();
  } catch (error) {
    if (!(error instanceof NotEstimable)) throw error;
    onReason?.(error.message);
    return null;
  }
}
