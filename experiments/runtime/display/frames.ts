// Shows pictures for whole numbers of frames, and judges what was really shown from the frames' timestamps.

const FRAMES_TO_MEASURE = 40;
const FRAMES_TO_REMEMBER = 120;
/** How many frames a stimulus may be put off while the browser is behind. */
const MOST_POSTPONED = 8;
/** How far into its frame, as a share of the period, a stimulus may start, and a change of picture is suspect. */
const [PUNCTUAL_SHARE, LATE_SHARE] = [0.25, 0.5];

/** The display's frame period, from intervals between animation frames of which many may span several. */
export function periodOf(intervals: number[]): number {
  const short = Float64Array.from(intervals).sort()[Math.floor(intervals.length / 5)];
  // Averaged, because some browsers round timestamps to a millisecond.
  const singles = intervals.filter((interval) => Math.round(interval / short) === 1);
  return singles.reduce((sum, interval) => sum + interval) / singles.length;
}

/** Measures the refresh rate from every frame that it waits for, so it follows a window to another display. */
export class FrameClock {
  private intervals: number[] = [];

  /** The next frame's timestamp. `previous` is that of the frame in which this is called. */
  async next(previous?: number): Promise<number> {
    const time = await new Promise(requestAnimationFrame);
    if (previous !== undefined && time > previous) this.intervals.push(time - previous);
    return time;
  }

  async periodMs(): Promise<number> {
    let time: number | undefined;
    while (this.intervals.length < FRAMES_TO_MEASURE) time = await this.next(time);
    this.intervals = this.intervals.slice(-FRAMES_TO_REMEMBER);
    return periodOf(this.intervals);
  }
}

export const frameClock = new FrameClock();

export const framesFor = (ms: number, periodMs: number): number => Math.max(1, Math.round(ms / periodMs));

export interface Cue {
  draw(): void;
  frames: number;
  /** Whether it may start a few frames late, to start on time for its frame. */
  mayWait: boolean;
}

export interface Showing {
  onset: number;
  ms: number;
  frames: number;
  /** Frames missed from its onset until its successor's first, or by which its length was off. */
  dropped: number;
}

/** Draws each cue in turn. The last one stays on screen, and is over after one frame. */
export async function play(cues: Cue[], periodMs: number): Promise<Showing[]> {
  const between = (from: number, to: number): number => Math.round((to - from) / periodMs);
  const isBehind = (frame: number, share = LATE_SHARE): boolean => performance.now() - frame > share * periodMs;
  const played: (Showing & { roughStart: number })[] = [];
  let time = await frameClock.next();

  for (const { draw, frames, mayWait } of cues) {
    for (let waits = 0; mayWait && waits < MOST_POSTPONED && isBehind(time, PUNCTUAL_SHARE); waits++) {
      time = await frameClock.next(time);
    }
    const onset = time;
    draw();
    const drawnLate = isBehind(time);
    time = await frameClock.next(time);
    // A page cannot see the compositor miss a frame, but then this frame or the next one has nearly always run late.
    const roughStart = Math.max(between(onset, time) - 1, Number(drawnLate || isBehind(time)));
    let seen = 1;
    for (; between(onset, time) < frames; seen++) time = await frameClock.next(time);
    const shown = between(onset, time);
    played.push({
      onset,
      ms: time - onset,
      frames: shown,
      dropped: Math.max(shown - seen, shown - frames),
      roughStart,
    });
  }

  return played.map(({ roughStart, dropped, ...showing }, index) => ({
    ...showing,
    dropped: Math.max(dropped, roughStart) + (played[index + 1]?.roughStart ?? 0),
  }));
}
