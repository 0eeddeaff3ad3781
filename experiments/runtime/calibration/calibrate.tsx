import type { CalibrationMethod, RunEvent } from '../../messages.ts';
import { displayName, screenFits, windowFits, windowRoom } from '../display/window.ts';
import type { Frame } from '../pages/frame.tsx';
import { say, study } from '../study.ts';
import { BlindSpotPage } from './blind-spot.tsx';
import { CardPage } from './card.tsx';
import {
  ASSUMED_DISTANCE_CM,
  ASSUMED_PIXELS_PER_DEGREE,
  type Calibration,
  judgeCard,
  judgeSweeps,
  type Problem,
  pixelsPerDegree,
} from './geometry.ts';

interface Attempt {
  problem?: Problem;
  pixelsPerCm?: number;
  distanceCm?: number;
  /** The raw settings, for the record. */
  cardPixels: string;
  offsetsCm?: string;
}

type Log = (detail: RunEvent['detail']) => void;

const fits = (scale: number): boolean => screenFits((study.task?.size ?? 0) * scale);

/** Pixels a degree, as far as that is known before anything is measured. */
export function presetScale(): number {
  const { mode, screenWidthCm, distanceCm } = study.calibration;
  if (mode !== 'lab' || !screenWidthCm || !distanceCm) return ASSUMED_PIXELS_PER_DEGREE;
  return pixelsPerDegree(screen.width / screenWidthCm, distanceCm);
}

/** A smaller scale for a preview whose stimulus does not fit the window. A person's stimuli never shrink. */
export function shrunkScale(scale: number): number | undefined {
  const { preview, task } = study;
  if (!preview || !task || windowFits(task.size * scale)) return undefined;
  return Math.max(1, Math.floor(windowRoom() / task.size));
}

async function attempt(frame: Frame): Promise<Attempt> {
  const first = await frame.show<number>((done) => <CardPage step={1} start={200} done={done} />);
  const start = Math.round(first * (first < 450 ? 1.35 : 0.7));
  const second = await frame.show<number>((done) => <CardPage step={2} start={start} done={done} />);
  const cardPixels = `${first} ${second}`;
  const pixelsPerCm = judgeCard(first, second);
  if (typeof pixelsPerCm === 'string') return { cardPixels, problem: pixelsPerCm };

  const offsets = await frame.show<number[] | null>((done) => <BlindSpotPage pixelsPerCm={pixelsPerCm} done={done} />);
  if (!offsets) return { cardPixels, pixelsPerCm, problem: 'too-far' };
  const taken = { cardPixels, pixelsPerCm, offsetsCm: offsets.map((offset) => offset.toFixed(2)).join(' ') };
  const distanceCm = judgeSweeps(offsets);
  if (typeof distanceCm === 'string') return { ...taken, problem: distanceCm };
  return { ...taken, distanceCm, ...(!fits(pixelsPerDegree(pixelsPerCm, distanceCm)) && { problem: 'too-large' }) };
}

/** Measures until it works or the person gives up. */
async function measure(frame: Frame, again: boolean, log: Log): Promise<[CalibrationMethod, number]> {
  const giveUp = say(study.calibration.mode === 'require' ? 'calibration.leave' : 'calibration.skip');
  const ask = (text: string[], go: string): Promise<boolean> =>
    frame.ask({ name: 'calibration', title: say('calibration.title'), text, go, other: giveUp });

  const intro = [...(again ? [say('calibration.again')] : []), say('calibration.intro')];
  if (!(await ask(intro, say('calibration.start')))) return ['declined', ASSUMED_PIXELS_PER_DEGREE];

  let fallback = ASSUMED_PIXELS_PER_DEGREE;
  for (;;) {
    const result = await attempt(frame);
    log({ ...result });
    const { problem, pixelsPerCm, distanceCm } = result;
    if (!problem && pixelsPerCm && distanceCm) return ['measured', pixelsPerDegree(pixelsPerCm, distanceCm)];
    const byCard = pixelsPerCm && pixelsPerDegree(pixelsPerCm, ASSUMED_DISTANCE_CM);
    if (byCard && fits(byCard)) fallback = byCard;
    if (!(await ask([say(`calibration.${problem as Problem}`)], say('calibration.retry')))) return ['failed', fallback];
  }
}

/** The scale for the display as it is now. `previous` is the run's calibration for another display or zoom. */
export async function calibrate(frame: Frame, previous: Calibration | undefined, log: Log): Promise<Calibration> {
  const { mode } = study.calibration;
  const choose = async (): Promise<[CalibrationMethod, number]> => {
    if (mode === 'off') return ['assumed', ASSUMED_PIXELS_PER_DEGREE];
    // Zoom changes a CSS pixel, but not the lab's screen.
    const rescaled = previous?.method === 'lab' && (previous.pixelsPerDegree * previous.pixelRatio) / devicePixelRatio;
    if (mode === 'lab') return ['lab', rescaled || presetScale()];
    if (mode === 'offer' && previous?.method === 'declined') return ['declined', ASSUMED_PIXELS_PER_DEGREE];
    return measure(frame, !!previous, log);
  };
  // Read first, so that a zoom during the measurement makes it repeat.
  const display = { display: displayName(), pixelRatio: devicePixelRatio };
  const [method, scale] = await choose();
  const shrunk = method !== 'measured' && shrunkScale(scale);
  const calibration: Calibration = { method: shrunk ? 'shrunk' : method, pixelsPerDegree: shrunk || scale, ...display };
  log({ ...calibration });
  return calibration;
}
