import type { End, ExternalTrial } from '../../messages.ts';
import { watchWindow } from '../display/window.ts';
import { openDatabase } from '../saving/database.ts';
import { markerRow, Outbox } from '../saving/outbox.ts';
import type { Handover } from './handover.ts';
import { addCornerButton, cover } from './notices.ts';

const PATIENCE_MS = 4000;
/** The server's limit. It is checked here too, since a proxy's refusal may look like a failed connection. */
const MOST_BYTES = 1_000_000;

/** A row as JSON, or why it cannot be stored. */
function serialise(data: ExternalTrial['data']): string | { code: string; message: string } {
  try {
    const json = JSON.stringify({ data } satisfies ExternalTrial);
    const { size } = new Blob([json]);
    return size <= MOST_BYTES ? json : { code: 'too-large', message: `The row has ${size} bytes, over ${MOST_BYTES}.` };
  } catch (error) {
    return { code: 'invalid', message: String(error).slice(0, 500) };
  }
}

/** A run on the page of a researcher's own experiment. Its exit is shown on the study's page. */
export class ExternalRun {
  private readonly opening: Promise<Outbox>;
  private ended?: Promise<void>;

  /** `halt` stops the experiment's timeline. */
  constructor(
    private readonly handover: Handover,
    private readonly halt: () => void,
  ) {
    this.opening = this.open();
    void this.supervise();
  }

  /** Takes the row as it is now. Rows are numbered in the order of these calls. */
  async save(data: ExternalTrial['data']): Promise<void> {
    if (this.ended) return;
    const row = serialise(data);
    const outbox = await this.opening;
    const index = outbox.notes.posted;
    void outbox.addTrial(index, typeof row === 'string' ? row : markerRow(row.code));
    if (typeof row !== 'string') outbox.addEvent('refused', index, row);
  }

  /** Resolves once the server has every row and has ended the run. Only the first call counts. */
  end(outcome: End['outcome']): Promise<void> {
    return this.conclude((outbox) => outbox.end({ outcome, trials: outbox.notes.posted }));
  }

  leave(): void {
    location.replace(this.handover.studyUrl);
  }

  private async open(): Promise<Outbox> {
    const { token, studyUrl, nextTrial } = this.handover;
    const outbox = await Outbox.open(await openDatabase(), token, new URL(studyUrl).origin);
    const posted = Math.max(outbox.notes.posted, nextTrial);
    outbox.arrive(posted, !!outbox.notes.lastActiveAt || posted > 0);
    void outbox.note({ posted });
    return outbox;
  }

  private async supervise(): Promise<void> {
    const { words } = this.handover;
    const outbox = await this.opening;
    const { ending } = outbox.notes;
    if (ending) return this.end(ending.outcome).then(() => this.leave());

    watchWindow((change, detail) => this.ended || outbox.addEvent(change, outbox.notes.posted, detail));
    addCornerButton(words.withdraw, () => {
      if (confirm(words.confirmWithdrawal)) void this.end('withdrawn').then(() => this.leave());
    });
    outbox.keepAlive();
    void outbox.checkActive();

    if ((await outbox.interrupted) === 'changed') return this.conclude(() => outbox.drain()).then(() => this.leave());
    this.ended ??= new Promise(() => {});
    this.halt();
    cover(words.otherTab, { label: words.continueHere, onClick: () => location.reload() });
  }

  private conclude(work: (outbox: Outbox) => Promise<unknown>): Promise<void> {
    const { saving, slow } = this.handover.words;
    const finish = async (): Promise<void> => {
      this.halt();
      cover(saving);
      const timer = setTimeout(() => cover(`${saving}\n\n${slow}`), PATIENCE_MS);
      // After a refusal, the study's page says how the run stands.
      await this.opening.then(work).catch(console.error);
      clearTimeout(timer);
    };
    this.ended ??= finish();
    return this.ended;
  }
}
