import { initJsPsych, type JsPsychPlugin, ParameterType, type TrialType } from 'jspsych';
import type { TrialView } from '../../view.ts';
import { preloadImages } from '../display/images.ts';
import { drawingsOf, isFlashed, StimulusPlugin, type StimulusResult } from './stimulus-plugin.ts';

const interludeInfo = {
  name: 'pragnanz-interlude',
  version: '1.0.0',
  parameters: { run: { type: ParameterType.FUNCTION, default: undefined } },
  data: {},
} as const;

/** Holds the timeline while the pages between two trials are shown. */
class InterludePlugin implements JsPsychPlugin<typeof interludeInfo> {
  static info = interludeInfo;

  trial(_: HTMLElement, { run }: TrialType<typeof interludeInfo>): Promise<void> {
    return run();
  }
}

export interface TimelineHost {
  stage: HTMLElement;
  wording: Record<string, string>;
  pixelsPerDegree(): number;
  before(index: number, flashed: boolean): Promise<void>;
  after(index: number, result: StimulusResult): Promise<void>;
}

export const preload = (views: TrialView[]): Promise<void> => preloadImages(views.flatMap(drawingsOf));

/** Runs the views from index `first` on as one jsPsych timeline. */
export function runTimeline(views: TrialView[], first: number, host: TimelineHost): Promise<void> {
  const fields = Object.keys(StimulusPlugin.info.data) as (keyof StimulusResult)[];
  const timeline = views.slice(first).flatMap((view, offset) => [
    { type: InterludePlugin, run: () => host.before(first + offset, isFlashed(view)), record_data: false },
    {
      type: StimulusPlugin,
      // As functions, because jsPsych makes deep copies of other parameters.
      view: () => view,
      wording: () => host.wording,
      pixelsPerDegree: host.pixelsPerDegree,
      post_trial_gap: view.restMs,
      on_finish: (row: StimulusResult) =>
        host.after(first + offset, Object.fromEntries(fields.map((field) => [field, row[field]])) as StimulusResult),
    },
  ]);
  return initJsPsych({ display_element: host.stage, use_webaudio: false }).run(timeline);
}
