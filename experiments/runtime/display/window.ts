// The browser window: whether a stimulus fits it, and what happens to it during a run.
import type { RunEvent } from '../../messages.ts';

/** The height that the question and the answers need beside a stimulus, in CSS pixels. */
export const ANSWER_ROOM = 128;

const roomIn = (width: number, height: number): number => Math.min(width, height - ANSWER_ROOM);

/** The side of the largest stimulus that the window holds. */
export const windowRoom = (): number => roomIn(innerWidth, innerHeight);

export const windowFits = (side: number): boolean => side <= windowRoom();

export const isTouchDevice = (): boolean => matchMedia('(pointer: coarse)').matches;

/** Whether a stimulus `side` CSS pixels across could fit, in a larger window or with the device turned. */
export function screenFits(side: number): boolean {
  const { width, height } = screen;
  return side <= Math.max(windowRoom(), roomIn(width, height), isTouchDevice() ? roomIn(height, width) : 0);
}

/** Changes when the page is zoomed or moved to another display, but not when a phone is turned. */
export function displayName(): string {
  const { width, height } = screen;
  return `${Math.max(width, height)}x${Math.min(width, height)}@${devicePixelRatio}`;
}

export const hasAttention = (): boolean => document.hasFocus() && !document.hidden;

export const pinchScale = (): number => Math.round(100 * (visualViewport?.scale ?? 1)) / 100;

export type WindowChange = Extract<RunEvent['type'], 'focus' | 'fullscreen' | 'zoom'>;

const READINGS: Record<WindowChange, () => RunEvent['detail']> = {
  focus: () => ({ focused: hasAttention() }),
  fullscreen: () => ({ fullscreen: !!document.fullscreenElement }),
  zoom: () => ({ display: displayName(), pinch: pinchScale() }),
};

/** Reports each change of focus, full screen or zoom. The function returned takes a last look and stops. */
export function watchWindow(report: (change: WindowChange, detail: RunEvent['detail']) => void): () => void {
  const last = new Map<string, string>();
  const look = (): void => {
    for (const [change, read] of Object.entries(READINGS)) {
      const detail = read();
      const reading = JSON.stringify(detail);
      if ((last.get(change) ?? reading) !== reading) report(change as WindowChange, detail);
      last.set(change, reading);
    }
  };
  look();
  const watching = new AbortController();
  const { signal } = watching;
  for (const type of ['blur', 'focus', 'resize']) addEventListener(type, look, { signal });
  // A move to another display need not resize the window, so every press is a reason to look.
  for (const type of ['keydown', 'pointerdown']) addEventListener(type, look, { signal, capture: true });
  for (const type of ['visibilitychange', 'fullscreenchange']) document.addEventListener(type, look, { signal });
  visualViewport?.addEventListener('resize', look, { signal });
  return () => {
    look();
    watching.abort();
  };
}
