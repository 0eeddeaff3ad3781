// The page of bench/flashes.ts: the same flashes through our plugin and through jsPsych's own.
import htmlKeyboardResponse from '@jspsych/plugin-html-keyboard-response';
import { initJsPsych } from 'jspsych';
import { frameClock } from '../../experiments/runtime/display/frames.ts';
import { StimulusPlugin, type StimulusResult } from '../../experiments/runtime/trial/stimulus-plugin.ts';
import type { TrialView } from '../../experiments/view.ts';
import type { Drawing } from '../../stimuli/drawing.ts';
import { drawingToSvg } from '../../stimuli/svg.ts';

export type Method = 'pragnanz' | 'jsPsych';

export interface Flash {
  ms: number;
  colour: number;
}

const FIXATION_MS = 150;
const REST_MS = 80;
const PIXELS_PER_DEGREE = 40;

const disc = (diameter: number, colour?: number): Drawing => ({
  size: 10,
  shapes: [{ kind: 'disc', centre: [0, 0], diameter, colour }],
});
const FIXATION = disc(0.2);

function ourTrial({ ms, colour }: Flash): object[] {
  const view: TrialView = {
    screens: [
      { role: 'fixation', drawing: FIXATION, ms: FIXATION_MS },
      { role: 'stimulus', drawing: disc(10, colour), ms },
    ],
    choices: [{ label: '', key: 'f' }],
    layout: 'row',
    restMs: REST_MS,
  };
  const parameters = { view, wording: { question: '' }, pixelsPerDegree: PIXELS_PER_DEGREE };
  return [{ type: StimulusPlugin, ...parameters, simulation_options: { data: { rtMs: ms + REST_MS } } }];
}

function stockTrial({ ms, colour }: Flash): object[] {
  const show = (drawing: Drawing): object => ({
    type: htmlKeyboardResponse,
    stimulus: drawingToSvg(drawing, { pixels: drawing.size * PIXELS_PER_DEGREE }),
    choices: 'NO_KEYS',
  });
  return [
    { ...show(FIXATION), trial_duration: FIXATION_MS, record_data: false },
    { ...show(disc(10, colour)), stimulus_duration: ms, trial_duration: ms + REST_MS },
  ];
}

/** Gives the rows that the plugin would store. Only our answers are simulated: its screens are shown as ever. */
export async function flash(method: Method, flashes: Flash[]): Promise<Partial<StimulusResult>[]> {
  const stage = document.querySelector('.stage') as HTMLElement;
  stage.replaceChildren();
  const jsPsych = initJsPsych({ display_element: stage, use_webaudio: false });
  if (method === 'pragnanz') await jsPsych.simulate(flashes.flatMap(ourTrial), 'visual');
  else await jsPsych.run(flashes.flatMap(stockTrial) as []);
  return jsPsych.data.get().values();
}

export const periodMs = (): Promise<number> => frameClock.periodMs();
