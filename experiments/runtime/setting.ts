import type { RunEvent } from '../messages.ts';
import { calibrate } from './calibration/calibrate.tsx';
import type { Calibration } from './calibration/geometry.ts';
import { displayName, watchWindow, windowFits } from './display/window.ts';
import type { Frame } from './pages/frame.tsx';
import { makeRoom, offerFullscreen } from './pages/room.ts';
import type { Outbox } from './saving/outbox.ts';
import { study } from './study.ts';

/** The person cannot take part on this screen. */
export class ScreenedOut extends Error {}

/** The conditions under which trials are shown: full screen, a known scale and enough room. Logs each change. */
export class Setting {
  readonly stopWatching: () => void;
  private fullscreenDue = study.fullscreen && !!study.task;

  /** `trial` is the one on screen or next, which the caller keeps up to date. */
  constructor(
    private readonly frame: Frame,
    private readonly outbox: Outbox,
    public trial: number,
  ) {
    this.stopWatching = watchWindow((change, detail) => {
      this.log(change, detail);
      if (change === 'fullscreen') this.fullscreenDue = study.fullscreen && !detail.fullscreen;
    });
  }

  /** Known once `restore` has resolved. */
  get calibration(): Calibration {
    return this.outbox.notes.calibration as Calibration;
  }

  log(type: RunEvent['type'], detail: RunEvent['detail']): void {
    this.outbox.addEvent(type, this.trial, detail);
  }

  /** Has the person put right whatever is amiss, and shows nothing if all is well. Returns whether it was. */
  async restore(): Promise<boolean> {
    const { frame, outbox } = this;
    const side = (): number => (study.task?.size ?? 0) * this.calibration.pixelsPerDegree;
    for (let undisturbed = true; ; undisturbed = false) {
      if (this.fullscreenDue) {
        this.fullscreenDue = false;
        await offerFullscreen(frame);
      } else if (outbox.notes.calibration?.display !== displayName()) {
        const calibration = await calibrate(frame, outbox.notes.calibration, (detail) =>
          this.log('calibration', detail),
        );
        if (study.calibration.mode === 'require' && calibration.method !== 'measured') throw new ScreenedOut();
        void outbox.note({ calibration });
      } else if (study.task && !windowFits(side())) {
        // A zoom ends the wait too, since the scale must then be found again.
        const sideIfKnown = (): number => (this.calibration.display === displayName() ? side() : 0);
        if (!(await makeRoom(frame, sideIfKnown))) throw new ScreenedOut();
      } else return undisturbed;
    }
  }
}
