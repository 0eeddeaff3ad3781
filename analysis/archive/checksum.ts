// A run's checksum lets an import tell a table that a spreadsheet has saved again from one that was edited.
import { createHash } from 'node:crypto';
import type { RunContents, RunRecord } from '../study-data.ts';
import { exportedStatus } from './trial-columns.ts';

/** Spreadsheets drop a number's last digits. The offset keeps clocks' halves and tenths clear of the rounding's edge. */
const whole = (value: number): number => Math.round(value + 0.0012);

/** A key's place in a row is not kept, and a line break may have become Windows'. */
function externalText(data: Record<string, unknown>): string {
  const steady = (value: unknown): unknown =>
    typeof value === 'number' ? whole(value) : typeof value === 'string' ? value.replace(/\r\n?/g, '\n') : value;
  const keys = Object.keys(data).sort();
  return JSON.stringify([keys, keys.map((key) => steady(data[key]))]);
}

export function runChecksum(run: RunRecord, { plan, trials }: Omit<RunContents, 'events'>): string {
  const hash = createHash('sha256');
  const numbers = [run.seed];
  let words = [run.kind, run.id, run.condition, exportedStatus(run), run.calibration].join();
  for (const { stimulus, role, choices, correct, placement } of plan) {
    const { mirrored, rotationDeg, offset, seed } = placement;
    numbers.push(stimulus, +mirrored, whole(rotationDeg), whole(offset[0]), whole(offset[1]), seed);
    words += role + correct;
    for (const choice of choices) words += choice;
  }
  for (const trial of trials) {
    numbers.push(trial.index, trial.receivedAt - run.startedAt);
    if ('data' in trial) {
      hash.update(externalText(trial.data));
      continue;
    }
    numbers.push(trial.choice, whole(trial.rtMs), trial.intendedFrames ?? -1, trial.shownFrames, trial.droppedFrames);
    numbers.push(whole(trial.shownMs), whole(trial.refreshHz), whole(trial.pixelsPerDegree));
    numbers.push(+trial.focusLost, +trial.fullscreenChanged, +trial.zoomChanged, +trial.seenBefore);
    words += trial.input + trial.calibration;
  }
  // A letter first, or a spreadsheet might take it for a number.
  return `h${hash.update(words).update(new Float64Array(numbers)).digest('hex').slice(0, 15)}`;
}
