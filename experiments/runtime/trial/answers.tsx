import { render } from 'preact';
import type { Answer } from '../../messages.ts';
import type { Choice, TrialView } from '../../view.ts';
import { Picture } from '../display/picture.tsx';

export interface Response extends Pick<Answer, 'choice' | 'input'> {
  time: number;
}

const KEY_CAPS: Record<string, string> = { arrowleft: '←', arrowright: '→', arrowup: '↑', arrowdown: '↓', ' ': '␣' };

/** By the character typed or, failing that, by the key's place: a Greek or Russian keyboard types no F. */
function choiceOf(choices: Choice[], { key, code }: KeyboardEvent): number {
  const typed = key.toLowerCase();
  const name = /^[a-z0-9]$/.test(typed) ? typed : /^(?:Key|Digit)(.)$/.exec(code)?.[1].toLowerCase();
  const exact = choices.findIndex((choice) => choice.key === typed);
  return exact >= 0 ? exact : choices.findIndex((choice) => choice.key === name);
}

/** The question and its buttons. They are laid out before the trial starts, and hidden until an answer is due. */
export class AnswerPanel {
  readonly element = document.createElement('div');
  /** The first answer given once the panel is revealed. A press that began earlier does not count. */
  readonly response: Promise<Response>;
  private revealedAt = Infinity;
  private readonly listening = new AbortController();

  /** `promptSide` is the room to leave in the middle, in CSS pixels. */
  constructor(
    private readonly view: TrialView,
    wording: Record<string, string>,
    promptSide: number,
  ) {
    this.element.className = `answers ${view.layout} ${promptSide ? 'around' : ''}`;
    this.element.style.cssText = `visibility: hidden; --prompt: ${promptSide}px`;
    const buttons = view.choices.map(({ label, key, icon }, position) => (
      <button type="button" key={key} value={position} class={icon && 'pictured'}>
        {icon && <Picture drawing={icon} />}
        <span class={icon ? 'unseen' : undefined}>{wording[label] ?? label}</span>
        <kbd>{KEY_CAPS[key] ?? key.toUpperCase()}</kbd>
      </button>
    ));
    render(
      <>
        <p class="question">{wording.question}</p>
        <div class="choices">{buttons}</div>
      </>,
      this.element,
    );
    this.response = this.listen();
  }

  reveal(): void {
    this.element.style.visibility = '';
    this.revealedAt = Math.min(this.revealedAt, performance.now());
  }

  close(): void {
    this.listening.abort();
  }

  private listen(): Promise<Response> {
    const { signal } = this.listening;
    let press: PointerEvent | undefined;

    return new Promise((resolve) => {
      const take = (choice: number, input: Response['input'], { timeStamp }: Event): void => {
        if (choice >= 0 && timeStamp >= this.revealedAt) resolve({ choice, input, time: timeStamp });
      };
      const onKey = (event: KeyboardEvent): void => {
        const covered = !this.element.isConnected || document.querySelector('dialog[open]');
        if (covered || event.repeat || event.ctrlKey || event.metaKey || event.altKey) return;
        const choice = choiceOf(this.view.choices, event);
        if (choice >= 0) event.preventDefault();
        take(choice, 'keyboard', event);
      };
      const onClick = (event: MouseEvent): void => {
        const choice = Number((event.target as Element).closest('button')?.value ?? -1);
        // A click that no pointer made comes from Enter or Space on the button.
        if (event.detail === 0) take(choice, 'keyboard', event);
        else if (press) take(choice, press.pointerType === 'mouse' ? 'mouse' : 'touch', press);
      };
      addEventListener('keydown', onKey, { signal });
      this.element.addEventListener('pointerdown', (event) => (press = event), { signal });
      this.element.addEventListener('click', onClick, { signal });
    });
  }
}
