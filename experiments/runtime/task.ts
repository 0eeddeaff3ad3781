import type { Answer } from '../messages.ts';
import type { Session } from '../protocol.ts';
import type { Frame } from './pages/frame.tsx';
import { showInstructions } from './pages/instructions.tsx';
import type { Outbox } from './saving/outbox.ts';
import type { Setting } from './setting.ts';
import { say, study } from './study.ts';

/** A blank after any page, so that the eyes are back in the middle when the trial starts. */
const SETTLE_MS = 600;
/** A refresh rate is logged again when it has changed by this share. */
const RATE_CHANGE = 0.05;

type Pause = 'practice' | 'main' | 'break' | 'resume';

/** The page that is due before the trial at `index`, in a visit that began with the trial at `first`. */
function pauseBefore(index: number, first: number, session: Session): Pause | undefined {
  const { practiceTrials, breakEvery, trials } = session;
  if (index === practiceTrials) return 'main';
  if (index === 0) return 'practice';
  if (index === first) return 'resume';
  const done = index - practiceTrials;
  // No break is worth taking for the last few trials.
  return done > 0 && done % breakEvery === 0 && trials.length - index > breakEvery / 10 ? 'break' : undefined;
}

async function showPause(frame: Frame, pause: Pause, index: number, session: Session): Promise<void> {
  const { practiceTrials, trials, instructions } = session;
  const counts = {
    practice: practiceTrials,
    done: Math.max(0, index - practiceTrials),
    total: trials.length - practiceTrials,
  };
  const message = {
    name: pause,
    title: say(`${pause}.title`),
    text: [say(`${pause}.text`, counts)],
    go: say(pause === 'practice' || pause === 'main' ? 'start' : 'continue'),
    other: instructions.length > 0 ? say('instructions.again') : undefined,
  };
  while (!(await frame.ask(message))) await showInstructions(frame, instructions);
}

/** Loads jsPsych and the trials' images. */
async function loadTimeline(outbox: Outbox, trials: Session['trials']): Promise<typeof import('./trial/timeline.ts')> {
  const timeline = await import('./trial/timeline.ts').catch(async (cause) => {
    // Only a reload fetches a script again, and it is not offered until the server is there to answer it.
    await outbox.checkActive();
    throw cause;
  });
  await timeline.preload(trials);
  return timeline;
}

/** Takes the person through a built-in task, from the instructions or from where they left off. */
export async function runTask(frame: Frame, outbox: Outbox, setting: Setting, session: Session): Promise<void> {
  const { trials } = session;
  const first = setting.trial;
  const loading = loadTimeline(outbox, trials.slice(first));
  if (first === 0) await showInstructions(frame, session.instructions);
  const { runTimeline } = await frame.wait('loading', loading);

  const flashedBefore = outbox.notes.flashed;
  let loggedHz = 0;
  await runTimeline(trials, first, {
    stage: frame.stage,
    wording: study.wording,
    pixelsPerDegree: () => setting.calibration.pixelsPerDegree,

    async before(index, flashed) {
      const pause = pauseBefore(index, first, session);
      if (pause) await showPause(frame, pause, index, session);
      await frame.unobstructed();
      const undisturbed = await setting.restore();
      frame.showStage(index / trials.length);
      if (pause || !undisturbed) await new Promise((resolve) => setTimeout(resolve, SETTLE_MS));
      if (flashed) await outbox.note({ flashed: index });
    },

    async after(index, result) {
      const answer: Answer = {
        ...result,
        focusLost: result.focusLost || frame.wasObstructed,
        calibration: setting.calibration.method,
        seenBefore: index === flashedBefore,
      };
      await outbox.addTrial(index, JSON.stringify(answer));
      if (Math.abs(result.refreshHz - loggedHz) > RATE_CHANGE * loggedHz) {
        loggedHz = result.refreshHz;
        setting.log('refresh-rate', { hz: loggedHz });
      }
      setting.trial = index + 1;
    },
  });
}
