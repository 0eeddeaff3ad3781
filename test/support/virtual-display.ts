/** A display under a test's control, as `window.display`. */
export interface VirtualDisplay {
  hz: number;
  /** The number of the current frame. */
  frame: number;
  /** The frame on which each prepared picture was copied to the stimulus canvas. */
  copies: number[];
  /** Frames for which the page gets no callback. */
  misses: (frame: number) => boolean;
  /** Time stands still while this is true. */
  holds: () => boolean;
}

declare global {
  var display: VirtualDisplay;
}

/**
 * For `addInitScript`. Replaces the page's frames and clocks with ones that no load on the machine can disturb, and
 * that run as fast as the page can follow.
 */
export function installVirtualDisplay(hz: number) {
  const display: VirtualDisplay = { hz, frame: 0, copies: [], misses: () => false, holds: () => false };
  window.display = display;
  let now = 0;
  let handles = 0;
  let timer: unknown;
  const waiting = new Map<number, FrameRequestCallback>();

  function tick() {
    timer = display.holds() ? setTimeout(tick, 10) : undefined;
    if (timer) return;
    do now += 1000 / display.hz;
    while (display.misses(++display.frame));
    const due = [...waiting.values()];
    waiting.clear();
    for (const callback of due) callback(now);
  }

  window.requestAnimationFrame = (callback) => {
    waiting.set(++handles, callback);
    timer ??= setTimeout(tick);
    return handles;
  };
  window.cancelAnimationFrame = (handle) => waiting.delete(handle);
  performance.now = () => now;
  // Every press comes half a second after the last frame.
  Object.defineProperty(Event.prototype, 'timeStamp', { get: () => now + 500 });

  const { drawImage } = CanvasRenderingContext2D.prototype;
  CanvasRenderingContext2D.prototype.drawImage = function (...args: Parameters<typeof drawImage>) {
    if (this.canvas.isConnected) display.copies.push(display.frame);
    drawImage.apply(this, args);
  } as typeof drawImage;
}
