import type { Demographics, End, ExternalTrial, RunEvent } from '../../messages.ts';
import type { RunState } from '../../protocol.ts';
import { Api, nullIf, Refused } from './api.ts';
import { type Database, forgetRun, type Letter, type Notes, randomHex } from './database.ts';

/** Leaves room under the server's 5,000 for a run that moves to another browser. */
const MOST_EVENTS = 2000;
const HEARTBEAT_MS = 30_000;

/** `other-tab`: another tab took the run. `changed`: the server no longer has it as active. */
export type Interruption = 'other-tab' | 'changed';

interface Queued {
  letter: Letter;
  /** Absent if the browser's storage failed. */
  key?: number;
}

/** What is stored in place of a row of an external experiment that cannot be. */
export function markerRow(reason: string): string {
  return JSON.stringify({ data: { pragnanz_refused: reason } } satisfies ExternalTrial);
}

/**
 * Keeps all that a run sends in IndexedDB, and sends it in order until each piece has its receipt. The tab that opened
 * it last owns it: every write checks that, so two tabs cannot both answer a trial.
 */
export class Outbox {
  readonly api: Api;
  /** Resolves when this tab must stop showing trials. */
  readonly interrupted: Promise<Interruption>;
  private interrupt!: (reason: Interruption) => void;
  private readonly tabs: BroadcastChannel;
  /** The trials that were unsent when the outbox was opened. */
  private readonly inherited: Set<number | undefined>;
  private readonly withdrawal = new AbortController();
  private writing: Promise<void> = Promise.resolve();
  private sending: Promise<void> = Promise.resolve();

  /** `external` is the server's origin, for a researcher's own experiment. */
  static async open(database: Database, token: string, external?: string): Promise<Outbox> {
    const transaction = database.transaction(['notes', 'letters'], 'readwrite');
    const [store, index] = [transaction.objectStore('notes'), transaction.objectStore('letters').index('token')];
    const notes = { posted: 0, events: 0, ...(await store.get(token)), tab: randomHex(8) };
    const [letters, keys] = await Promise.all([
      index.getAll(token),
      index.getAllKeys(token),
      store.put(notes, token),
      transaction.done,
    ]);
    const queue = letters.map((letter, position) => ({ letter, key: keys[position] }));
    return new Outbox(database, token, notes, queue, external);
  }

  private constructor(
    private readonly database: Database,
    private readonly token: string,
    readonly notes: Notes,
    private readonly queue: Queued[],
    private readonly external?: string,
  ) {
    this.api = new Api(external, token);
    this.inherited = new Set(queue.map(({ letter }) => letter.trial));
    this.interrupted = new Promise((resolve) => {
      this.interrupt = resolve;
    });
    this.tabs = new BroadcastChannel(`pragnanz ${token}`);
    this.tabs.onmessage = () => void this.note({});
    this.tabs.postMessage('taken');
    if (notes.ending?.outcome !== 'withdrawn') this.send();
  }

  /** Where to go on, given a state that was fetched after the outbox was opened. */
  nextTrial({ nextTrial }: RunState): number {
    let index = nextTrial;
    while (this.inherited.has(index)) index++;
    return index;
  }

  addTrial(trial: number, json: string): Promise<void> {
    const letter = { token: this.token, path: `/api/run/trials/${trial}`, json, trial };
    return this.note({ posted: trial + 1, lastActiveAt: Date.now() }, letter);
  }

  addEvent(type: RunEvent['type'], trial: number, detail: RunEvent['detail']): void {
    if (this.notes.events >= MOST_EVENTS) return;
    const json = JSON.stringify({ type, at: Date.now(), trial, detail } satisfies RunEvent);
    // The count orders events of the same millisecond. The rest keeps two browsers' names apart.
    const id = `${String(this.notes.events).padStart(4, '0')}-${randomHex(8)}`;
    const letter = { token: this.token, path: `/api/run/events/${id}`, json };
    void this.note({ events: this.notes.events + 1 }, letter);
  }

  addDemographics(answers: Demographics): Promise<void> {
    const letter = { token: this.token, path: '/api/run/demographics', json: JSON.stringify(answers) };
    return this.note({ answered: true }, letter);
  }

  /** Notes that the page was opened. If the person is `returning`, records after how long. */
  arrive(trial: number, returning: boolean): void {
    const { lastActiveAt } = this.notes;
    if (returning) this.addEvent('resume', trial, { gapMs: lastActiveAt ? Date.now() - lastActiveAt : null });
    void this.note({ lastActiveAt: Date.now() });
  }

  /** Stores changed notes, and a letter with them. */
  note(changes: Partial<Notes>, letter?: Letter): Promise<void> {
    const notes = { ...Object.assign(this.notes, changes) };
    this.writing = this.writing.then(async () => {
      // If the disk is full, the letter still goes out from memory.
      const key = await this.write(notes, letter).catch(() => undefined);
      if (key === 'other-tab') return this.interrupt(key);
      if (!letter) return;
      this.queue.push({ letter, key });
      this.send();
    });
    return this.writing;
  }

  /** Resolves once nothing is left to send. */
  async drain(): Promise<void> {
    do {
      await this.writing;
      await this.sending;
    } while (this.queue.length > 0);
  }

  /** Ends the run once the server has everything. A withdrawal does not wait, and drops what is unsent. */
  async end(ending: End): Promise<RunState> {
    await this.note({ ending });
    if (ending.outcome === 'withdrawn') {
      this.queue.length = 0;
      this.withdrawal.abort();
    }
    await this.drain();
    try {
      const state = await this.api.post<RunState>('/api/run/end', ending);
      await this.discard();
      return state;
    } catch (error) {
      await this.note({ ending: undefined });
      throw error;
    }
  }

  /** Drops all that this browser holds of the run. */
  async discard(): Promise<void> {
    this.queue.length = 0;
    this.tabs.onmessage = null;
    await this.writing;
    await forgetRun(this.database, this.token).catch(console.warn);
  }

  /** Keeps the run's place while the person is at work, but not for a tab that was left open. */
  keepAlive(): void {
    let active = false;
    for (const type of ['keydown', 'pointerdown']) addEventListener(type, () => (active = true), { capture: true });
    const beat = async (): Promise<void> => {
      if (this.notes.ending) return;
      if (active) await this.checkActive();
      active = false;
      setTimeout(beat, HEARTBEAT_MS);
    };
    setTimeout(beat, HEARTBEAT_MS);
  }

  async checkActive(): Promise<void> {
    const state = await this.api.get<RunState>('/api/run').catch(nullIf('unauthorised'));
    if (state?.status !== 'active' && !this.notes.ending) this.interrupt('changed');
  }

  private async write(notes: Notes, letter?: Letter): Promise<number | undefined | 'other-tab'> {
    const transaction = this.database.transaction(['notes', 'letters'], 'readwrite');
    const store = transaction.objectStore('notes');
    const owner = (await store.get(this.token))?.tab;
    if (owner && owner !== notes.tab) return 'other-tab';
    const [key] = await Promise.all([
      letter && transaction.objectStore('letters').add(letter),
      store.put(notes, this.token),
      transaction.done,
    ]);
    return key;
  }

  private send(): void {
    this.sending = this.sending.then(async () => {
      while (this.queue.length > 0) {
        const { letter, key } = this.queue[0];
        await this.deliver(letter);
        this.queue.shift();
        // A letter that stays is sent again on the next visit, which changes nothing.
        if (key !== undefined) this.database.delete('letters', key).catch(console.warn);
      }
    });
  }

  private async deliver(letter: Letter): Promise<void> {
    try {
      await this.api.put(letter.path, letter.json, this.withdrawal.signal);
    } catch (error) {
      if (this.withdrawal.signal.aborted) return;
      if (!(error instanceof Refused)) throw error;
      const { code, message } = error;
      if (code === 'unauthorised' || code === 'ended') return this.interrupt('changed');
      if (letter.trial === undefined) return;
      const json = markerRow(code);
      // Without a row in its place, the run could never finish.
      if (this.external && code !== 'conflict' && letter.json !== json) await this.deliver({ ...letter, json });
      this.addEvent('refused', letter.trial, { code, message: message.slice(0, 500), characters: letter.json.length });
    }
  }
}
