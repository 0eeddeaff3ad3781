import { createRef, Fragment, render, type VNode } from 'preact';
import { say, study, studyTitle, type WordingKey } from '../study.ts';
import { Button, type Message, MessagePage, Page } from './page.tsx';

/** A wait is explained once it has lasted this long. */
const PATIENCE_MS = 4000;

type Prefix<Key, Suffix extends string> = Key extends `${infer Name}.${Suffix}` ? Name : never;

/** The pages whose wording has both a `title` and a `text`. */
export type Notice = Prefix<WordingKey, 'title'> & Prefix<WordingKey, 'text'>;

/** How to reach the researcher, for a person whose run cannot be completed. */
export function claimText(runId?: string): string[] {
  if (!runId) return [];
  return [study.contact ? say('claim.contact', { contact: study.contact, id: runId }) : say('claim', { id: runId })];
}

/**
 * What surrounds every page: the progress bar, the contact line and the way to withdraw. A new frame takes the
 * document over, so that whatever an older one still shows goes unseen.
 */
export class Frame {
  /** Resolves when the person confirms that they want to withdraw. */
  readonly withdrawn: Promise<'withdrawn'>;
  /** Whether the question of withdrawing has covered the stage since `unobstructed`. */
  wasObstructed = false;
  private withdraw!: () => void;
  private readonly root = document.createElement('div');
  private readonly stageRef = createRef<HTMLDivElement>();
  private readonly dialog = createRef<HTMLDialogElement>();
  private page: VNode | null = null;
  private pagesShown = 0;
  private progress?: number;

  /** With `canWithdraw`, every page offers it. */
  constructor(private readonly canWithdraw = false) {
    this.withdrawn = new Promise((resolve) => {
      this.withdraw = () => resolve('withdrawn');
    });
    document.getElementById('app')?.replaceChildren(this.root);
    this.draw();
  }

  /** Where trials are shown, whenever no page is. */
  get stage(): HTMLElement {
    return this.stageRef.current as HTMLElement;
  }

  /** Shows a page until the next one. Resolves with what the page passes to `done`. */
  show<Result = void>(page: (done: (result: Result) => void) => VNode): Promise<Result> {
    return new Promise((resolve) => {
      this.page = <Fragment key={++this.pagesShown}>{page(resolve)}</Fragment>;
      this.draw();
      scrollTo(0, 0);
      const find = (selector: string): HTMLElement | null => this.root.querySelector(`.page ${selector}`);
      (find('[data-focused]') ?? find('h1'))?.focus({ preventScroll: true });
    });
  }

  /** Whether the person chose the main button. */
  ask(message: Message): Promise<boolean> {
    return this.show((done) => <MessagePage {...message} done={done} />);
  }

  /** The same for a page that its name words. With `runId`, it also tells how to claim pay. */
  notify(
    name: Notice,
    { runId, ...buttons }: Pick<Message, 'go' | 'other'> & { runId?: string } = {},
  ): Promise<boolean> {
    return this.ask({
      name,
      title: say(`${name}.title`),
      text: [say(`${name}.text`), ...claimText(runId)],
      ...buttons,
    });
  }

  /** Shows that `work` is under way, and says what to do if it drags on. */
  async wait<Result>(kind: 'loading' | 'saving', work: Promise<Result>, runId?: string): Promise<Result> {
    const title = say(`${kind}.title`);
    void this.show(() => (
      <Page name="waiting" title={title}>
        <div class="spinner" />
      </Page>
    ));
    const text = [say(`${kind}.slow`), ...claimText(runId)];
    const timer = setTimeout(() => this.ask({ name: 'offline', title, text }), PATIENCE_MS);
    return work.finally(() => clearTimeout(timer));
  }

  /** Puts the stage in place of the page. `progress` runs from 0 to 1. */
  showStage(progress: number): void {
    this.page = null;
    this.progress = progress;
    this.draw();
  }

  /** Resolves once nothing covers the stage. It never does if another frame has taken over. */
  async unobstructed(): Promise<void> {
    const dialog = this.dialog.current as HTMLDialogElement;
    while (dialog.open || !dialog.isConnected) {
      await new Promise((resolve) => dialog.addEventListener('close', resolve, { once: true }));
    }
    this.wasObstructed = false;
  }

  private readonly askToWithdraw = (): void => {
    this.wasObstructed = true;
    this.dialog.current?.showModal();
  };

  private draw(): void {
    const { page, progress, dialog } = this;
    // Between trials the surround stays gray, so that the eyes stay adapted.
    this.root.className = `frame ${progress === undefined ? '' : 'gray'} ${page ? '' : 'staged'}`;
    render(
      <>
        {progress !== undefined && <progress value={progress} aria-label={say('progress')} />}
        {study.preview && <p class="preview">{say('preview.banner')}</p>}
        {page ?? <h1 class="unseen">{studyTitle()}</h1>}
        <div key="stage" class="stage" ref={this.stageRef} />
        <footer key="footer">
          {study.contact && <p>{say('contact', { contact: study.contact })}</p>}
          {this.canWithdraw && (
            <button type="button" class="quiet" onClick={this.askToWithdraw}>
              {say('withdraw.open')}
            </button>
          )}
        </footer>
        <dialog key="dialog" ref={dialog} aria-labelledby="withdraw-title">
          <h2 id="withdraw-title">{say('withdraw.title')}</h2>
          <p>{say('withdraw.text')}</p>
          <div class="actions">
            <Button primary label={say('withdraw.cancel')} onClick={() => dialog.current?.close()} />
            <Button label={say('withdraw.confirm')} onClick={this.withdraw} />
          </div>
        </dialog>
      </>,
      this.root,
    );
  }
}
