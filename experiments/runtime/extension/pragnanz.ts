import type { JsPsych, JsPsychExtension } from 'jspsych';
import type { End } from '../../messages.ts';
import { ExternalRun } from './external-run.ts';
import { type RunFacts, receiveHandover } from './handover.ts';
import { addBanner } from './notices.ts';

type Row = Record<string, unknown>;

// Read as the script loads, so that the token has left the address before the experiment's own code runs.
const handover = receiveHandover();

/** Saves every trial of a jsPsych 8 experiment to a pragnanz study, and ends on that study's exit page. */
class PragnanzExtension implements JsPsychExtension {
  static info = { name: 'pragnanz', version: '1.0.0', data: {} };

  /** Null if the page was not opened through a study's link. */
  readonly run: RunFacts | null = handover?.run ?? null;
  private external?: ExternalRun;

  constructor(private readonly jsPsych: JsPsych) {}

  /** jsPsych does not wait for this, so every hook is in place before it first yields. */
  async initialize(): Promise<void> {
    if (!handover) return addBanner('Answers are not being saved. To take part, open the study’s own link.');
    const external = new ExternalRun(handover, () => this.jsPsych.pauseExperiment());
    this.external = external;

    // An extension's own hooks run only for trials that list it. These run for all.
    const settings = this.jsPsych.getInitSettings();
    const { on_trial_start, on_data_update, on_finish } = settings;
    settings.on_trial_start = (trial: Row): void => {
      on_trial_start(trial);
      if (this.isFarewell(trial)) void this.finish();
    };
    settings.on_data_update = (row: Row): void => {
      try {
        on_data_update(row);
      } finally {
        void external.save(row);
      }
    };
    settings.on_finish = async (data: unknown): Promise<void> => {
      // First, because the experiment's own ending may leave the page.
      await external.end('finished');
      try {
        await on_finish(data);
      } finally {
        external.leave();
      }
    };
  }

  on_start(): void {}

  on_load(): void {}

  on_finish(): Row {
    return {};
  }

  /** Ends the run now, for a timeline that never ends by itself. */
  finish(): Promise<void> {
    return this.end('finished');
  }

  /** Ends the run with the study's exit for people who are screened out. */
  screenOut(): Promise<void> {
    return this.end('screened-out');
  }

  private async end(outcome: End['outcome']): Promise<void> {
    // When this is called from a trial's `on_finish`, that trial's row is still to come.
    await new Promise((resolve) => setTimeout(resolve));
    await this.external?.end(outcome);
    this.external?.leave();
  }

  /** Many experiments end on a page that takes no key and has no time limit, so that `on_finish` never comes. */
  private isFarewell({ type, choices, trial_duration }: Row): boolean {
    const { name } = (type as { info: { name: string } }).info;
    const last = this.jsPsych.getCurrentTrial() === this.jsPsych.getTimeline().at(-1);
    return last && name === 'html-keyboard-response' && choices === 'NO_KEYS' && trial_duration === null;
  }
}

Object.assign(globalThis, { jsPsychExtensionPragnanz: PragnanzExtension });
