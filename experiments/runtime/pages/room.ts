import { windowFits } from '../display/window.ts';
import { say } from '../study.ts';
import type { Frame } from './frame.tsx';

/** Must follow a click or a key press. A refusal leaves the page as it is. */
const enterFullscreen = (): Promise<void> => document.documentElement.requestFullscreen().catch(console.warn);

export async function offerFullscreen(frame: Frame): Promise<void> {
  if (!document.fullscreenEnabled || document.fullscreenElement) return;
  const agreed = await frame.notify('fullscreen', { go: say('fullscreen.enter'), other: say('fullscreen.decline') });
  if (agreed) await enterFullscreen();
}

/** Waits until the window has room for a stimulus `side()` CSS pixels across. False if the person gives up. */
export async function makeRoom(frame: Frame, side: () => number): Promise<boolean> {
  while (!windowFits(side())) {
    const asked = frame.notify('window', {
      go: document.fullscreenEnabled && !document.fullscreenElement ? say('fullscreen.enter') : undefined,
      other: say('window.leave'),
    });
    const resized = new Promise<'resized'>((resolve) => {
      addEventListener('resize', () => resolve('resized'), { once: true });
    });
    const result = await Promise.race([asked, resized]);
    if (result === false) return false;
    if (result === true) await enterFullscreen();
  }
  return true;
}
