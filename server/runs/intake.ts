import { answerSchema, externalTrialSchema } from '../../experiments/messages.ts';
import { LIMITS } from '../limits.ts';
import { checked, Refused } from '../refusal.ts';
import { bytesOf, type Sender } from '../store/receipts.ts';
import { type TrialRow, trialToRow } from '../store/rows.ts';
import type { Store } from '../store/store.ts';

const LARGEST_BATCH = 500;
/** So small a row is always taken: the extension sends one in place of a refused row, so that the run can finish. */
const MARKER_BYTES = 100;

interface Submission {
  tokenHash: string;
  index: number;
  body: unknown;
  resolve(): void;
  reject(error: unknown): void;
}

export function unknownToken(): Refused {
  return new Refused('unauthorised', 'This token belongs to no run.');
}

function rowFor({ index, body }: Submission, sender: Sender | undefined): TrialRow {
  if (!sender) throw unknownToken();
  const { runId, status, choices, plannedTrials } = sender;
  if (status === 'withdrawn') throw new Refused('ended', 'This run has been withdrawn.');
  const trials = plannedTrials ?? LIMITS.trialsInRun;
  if (index >= trials) throw new Refused('invalid', `This run's trials are numbered from 0 to ${trials - 1}.`);

  const receivedAt = Date.now();
  if (choices === null) {
    const row = trialToRow(runId, { index, receivedAt, ...checked(externalTrialSchema, body) });
    const bytes = bytesOf(row);
    if (bytes <= MARKER_BYTES || sender.savedBytes + bytes <= LIMITS.bytesInRun) return row;
    throw new Refused('too-large', `A run's rows may hold ${LIMITS.bytesInRun} bytes in all.`);
  }
  const answer = checked(answerSchema, body);
  if (answer.choice >= choices) throw new Refused('invalid', `choice: it must be from 0 to ${choices - 1}.`);
  if (answer.input === 'simulated')
    throw new Refused('invalid', 'input: simulated answers are not taken from a browser.');
  return trialToRow(runId, { index, receivedAt, ...answer });
}

/** Takes trials, letting all that are waiting share one commit: a disk flushes only so many times a second. */
export class Intake {
  #waiting: Submission[] = [];
  #busy = false;

  constructor(private readonly store: Store) {}

  /** Resolves once the trial is on disk. */
  submit(tokenHash: string, index: number, body: unknown): Promise<void> {
    return new Promise((resolve, reject) => {
      this.#waiting.push({ tokenHash, index, body, resolve, reject });
      this.#schedule();
    });
  }

  #schedule(): void {
    if (this.#busy || this.#waiting.length === 0) return;
    this.#busy = true;
    // After the event loop has read every request that is ready.
    setImmediate(async () => {
      const batch = this.#waiting.splice(0, LARGEST_BATCH);
      await this.#commit(batch).catch((error) => {
        for (const { reject } of batch) reject(error);
      });
      this.#busy = false;
      this.#schedule();
    });
  }

  async #commit(batch: Submission[]): Promise<void> {
    const { receipts } = this.store;
    const senders = await receipts.senders(batch.map(({ tokenHash }) => tokenHash));
    const senderOf = new Map(senders.map((sender) => [sender.hash, sender]));
    const accepted: Submission[] = [];
    const rows: TrialRow[] = [];
    for (const submission of batch) {
      try {
        rows.push(rowFor(submission, senderOf.get(submission.tokenHash)));
        accepted.push(submission);
      } catch (error) {
        submission.reject(error);
      }
    }
    if (rows.length === 0) return;

    const stored = await receipts.trials(rows);
    for (const [i, { index, resolve, reject }] of accepted.entries()) {
      if (stored[i]) resolve();
      else reject(new Refused('conflict', `Trial ${index} is already stored with another answer.`));
    }
  }
}
