import type { Drawing } from '../stimuli/drawing.ts';

/** A drawing that is shown for the number of frames nearest to `ms`. */
export interface Screen {
  role: 'fixation' | 'stimulus' | 'mask';
  drawing: Drawing;
  ms: number;
}

export interface Choice {
  /** The wording key of the button's text. With an icon, the text names the button to a screen reader. */
  label: string;
  /** The keyboard key, as `KeyboardEvent.key` in lower case. */
  key: string;
  icon?: Drawing;
}

/** All that the browser learns of a trial. It is plain data, so the participant's runtime names no task. */
export interface TrialView {
  /** Shown in turn before an answer is taken. */
  screens: Screen[];
  /** Shown until the answer. It is the stimulus when no screen has that role. */
  prompt?: Drawing;
  choices: Choice[];
  /** `quadrants` puts four choices at upper left, upper right, lower left and lower right. */
  layout: 'row' | 'quadrants';
  /** The blank after the answer. */
  restMs: number;
}

/** `text` (Markdown) and each `caption` are wording keys. */
export interface InstructionPage {
  text: string;
  figures: { drawing: Drawing; caption: string }[];
}
