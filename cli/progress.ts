const QUIET_MS = 1000;

export interface Progress {
  /** Reports the share of the work that is done, from 0 to 1. */
  update(share: number): void;
  end(): void;
}

/** Progress on standard error: one changing line on a terminal, a line now and then in a log. Quick work shows none. */
export function showProgress(label: string): Progress {
  const { stderr } = process;
  const everyMs = stderr.isTTY ? 100 : 5000;
  let nextAt = performance.now() + QUIET_MS;
  let shown = false;
  return {
    update(share) {
      if (performance.now() < nextAt) return;
      nextAt = performance.now() + everyMs;
      shown = true;
      const line = `${label}: ${Math.floor(100 * share)}%`;
      stderr.write(stderr.isTTY ? `\r\x1b[K${line}` : `${line}\n`);
    },
    end() {
      if (shown && stderr.isTTY) stderr.write('\r\x1b[K');
    },
  };
}
