import { type JsPsych, type JsPsychPlugin, ParameterType, type TrialType } from 'jspsych';
import type { Drawing } from '../../../stimuli/drawing.ts';
import type { Answer } from '../../messages.ts';
import type { TrialView } from '../../view.ts';
import { Easel } from '../display/easel.ts';
import { type Cue, frameClock, framesFor, play } from '../display/frames.ts';
import { hasAttention, pinchScale, type WindowChange, watchWindow } from '../display/window.ts';
import { AnswerPanel, type Response } from './answers.tsx';

const info = {
  name: 'pragnanz-stimulus',
  version: '1.0.0',
  parameters: {
    /** The `TrialView` to show. Its `restMs` is for the trial's `post_trial_gap`. */
    view: { type: ParameterType.OBJECT, default: undefined },
    /** The text of `question` and of each choice's label. */
    wording: { type: ParameterType.OBJECT, default: undefined },
    /** CSS pixels to a degree of visual angle. */
    pixelsPerDegree: { type: ParameterType.FLOAT, default: undefined },
  },
  /** As `Answer` describes them. */
  data: {
    choice: { type: ParameterType.INT },
    rtMs: { type: ParameterType.FLOAT },
    input: { type: ParameterType.STRING },
    intendedFrames: { type: ParameterType.INT },
    shownFrames: { type: ParameterType.INT },
    shownMs: { type: ParameterType.FLOAT },
    droppedFrames: { type: ParameterType.INT },
    refreshHz: { type: ParameterType.FLOAT },
    pixelsPerDegree: { type: ParameterType.FLOAT },
    focusLost: { type: ParameterType.BOOL },
    fullscreenChanged: { type: ParameterType.BOOL },
    zoomChanged: { type: ParameterType.BOOL },
  },
} as const;

type Info = typeof info;
export type StimulusResult = Pick<Answer, keyof Info['data']>;
type Respond = (panel: AnswerPanel, onset: number) => Promise<Response>;

const SIMULATED_HZ = 60;

/** Shared by all trials, so that a long run holds one canvas. */
let sharedEasel: Easel | undefined;

const hundredths = (value: number): number => Math.round(100 * value) / 100;
const total = (values: number[]): number => values.reduce((sum, value) => sum + value, 0);

export const isFlashed = ({ screens }: TrialView): boolean => screens.some(({ role }) => role === 'stimulus');

export function drawingsOf({ screens, prompt }: TrialView): Drawing[] {
  return [...screens.map(({ drawing }) => drawing), ...(prompt ? [prompt] : [])];
}

function intendedFrames(view: TrialView, periodMs: number): number | null {
  const flashes = view.screens.filter(({ role }) => role === 'stimulus');
  return flashes.length > 0 ? total(flashes.map(({ ms }) => framesFor(ms, periodMs))) : null;
}

/** Shows a view's screens for whole numbers of frames, takes an answer, and reports what was really shown. */
export class StimulusPlugin implements JsPsychPlugin<Info> {
  static info = info;

  constructor(private readonly jsPsych: JsPsych) {}

  trial(display: HTMLElement, trial: TrialType<Info>, onLoad?: () => void): Promise<StimulusResult> {
    return this.present(display, trial, (panel) => panel.response, onLoad);
  }

  async simulate(
    trial: TrialType<Info>,
    mode: 'data-only' | 'visual',
    options: { data?: Partial<StimulusResult> },
    onLoad?: () => void,
  ): Promise<StimulusResult> {
    const view = trial.view as TrialView;
    const { randomization, pluginAPI } = this.jsPsych;
    const periodMs = 1000 / SIMULATED_HZ;
    const intended = intendedFrames(view, periodMs);
    const busyMs = total(view.screens.map(({ role, ms }) => (role === 'fixation' ? 0 : ms)));
    const {
      choice = randomization.randomInt(0, view.choices.length - 1),
      rtMs = hundredths(busyMs + randomization.sampleExGaussian(500, 50, 1 / 150, true)),
    } = options.data ?? {};

    if (mode === 'visual') {
      const respond: Respond = async (_, onset) => {
        await new Promise<void>((resolve) => pluginAPI.setTimeout(resolve, onset + rtMs - performance.now()));
        return { choice, input: 'simulated', time: performance.now() };
      };
      return { ...(await this.present(this.jsPsych.getDisplayElement(), trial, respond, onLoad)), ...options.data };
    }

    onLoad?.();
    const shownFrames = intended ?? framesFor(rtMs, periodMs);
    return {
      choice,
      rtMs,
      input: 'simulated',
      intendedFrames: intended,
      shownFrames,
      shownMs: hundredths(shownFrames * periodMs),
      droppedFrames: 0,
      refreshHz: SIMULATED_HZ,
      pixelsPerDegree: trial.pixelsPerDegree,
      focusLost: false,
      fullscreenChanged: false,
      zoomChanged: false,
      ...options.data,
    };
  }

  private async present(
    display: HTMLElement,
    trial: TrialType<Info>,
    respond: Respond,
    onLoad?: () => void,
  ): Promise<StimulusResult> {
    const { view, wording, pixelsPerDegree } = trial as TrialType<Info> & {
      view: TrialView;
      wording: Record<string, string>;
    };
    const { screens, prompt } = view;
    const periodMs = await frameClock.periodMs();

    const changes = new Set<WindowChange>();
    if (!hasAttention()) changes.add('focus');
    if (pinchScale() !== 1) changes.add('zoom');
    const stopWatching = watchWindow((change) => changes.add(change));

    sharedEasel ??= new Easel();
    const easel = sharedEasel;
    await easel.prepare(drawingsOf(view), pixelsPerDegree);
    const panel = new AnswerPanel(view, wording, (prompt?.size ?? 0) * pixelsPerDegree);
    display.replaceChildren(easel.canvas, panel.element);
    onLoad?.();
    // The new elements are laid out and painted in a frame of their own.
    await frameClock.next();

    const flashed = isFlashed(view);
    const first = flashed ? screens.findIndex(({ role }) => role === 'stimulus') : screens.length;
    const cues = [...screens, { ms: 0 }].map(
      ({ ms }, index): Cue => ({
        draw() {
          easel.show(index);
          // After a flash the buttons come a frame later, so that painting them cannot lengthen it.
          if (!flashed && index === first) panel.reveal();
        },
        frames: framesFor(ms, periodMs),
        mayWait: index === first,
      }),
    );
    const showings = await play(cues, periodMs);
    panel.reveal();
    const { onset } = showings[first];
    const { choice, input, time } = await respond(panel, onset);
    panel.close();
    stopWatching();

    const rtMs = Math.max(0, time - onset);
    const flashes = showings.filter((_, index) => screens[index]?.role === 'stimulus');
    return {
      choice,
      rtMs: hundredths(rtMs),
      input,
      intendedFrames: intendedFrames(view, periodMs),
      shownFrames: flashed ? total(flashes.map(({ frames }) => frames)) : framesFor(rtMs, periodMs),
      shownMs: hundredths(flashed ? total(flashes.map(({ ms }) => ms)) : rtMs),
      droppedFrames: total(flashes.map(({ dropped }) => dropped)),
      refreshHz: hundredths(1000 / periodMs),
      pixelsPerDegree,
      focusLost: changes.has('focus'),
      fullscreenChanged: changes.has('fullscreen'),
      zoomChanged: changes.has('zoom'),
    };
  }
}
