import type { SavedTrial } from '../../analysis/study-data.ts';
import { answerSchema, externalTrialSchema } from '../../experiments/messages.ts';
import { LIMITS } from '../limits.ts';
import { checked, Refused } from '../refusal.ts';
import type { Sender, Submission } from '../store/receipts.ts';
import type { Store } from '../store/store.ts';

const LARGEST_BATCH = 256;

interface Waiting extends Submission {
  resolve(): void;
  reject(error: unknown): void;
}

function checkedTrial({ choices, plannedTrials }: Sender, index: number, body: unknown): SavedTrial {
  const trials = plannedTrials ?? LIMITS.trialsInRun;
  if (index >= trials) throw new Refused('invalid', `This run's trials are numbered from 0 to ${trials - 1}.`);

  const receivedAt = Date.now();
  if (choices === null) return { index, receivedAt, ...checked(externalTrialSchema, body) };
  const answer = checked(answerSchema, body);
  if (answer.choice >= choices) throw new Refused('invalid', `choice: it must be from 0 to ${choices - 1}.`);
  if (answer.input === 'simulated') {
    throw new Refused('invalid', 'input: simulated answers are not taken from a browser.');
  }
  return { index, receivedAt, ...answer };
}

/** Takes trials, and stores all that are waiting with the same few statements. */
export class Intake {
  #waiting: Waiting[] = [];
  #busy = false;

  constructor(private readonly store: Store) {}

  /** Resolves once the trial is on disk. */
  submit(tokenHash: string, index: number, body: unknown): Promise<void> {
    return new Promise((resolve, reject) => {
      this.#waiting.push({ tokenHash, trialFor: (sender) => checkedTrial(sender, index, body), resolve, reject });
      this.#schedule();
    });
  }

  #schedule(): void {
    if (this.#busy || this.#waiting.length === 0) return;
    this.#busy = true;
    // After the event loop has read every request that is ready.
    setImmediate(async () => {
      const batch = this.#waiting.splice(0, LARGEST_BATCH);
      const failures = await this.store.receipts.trials(batch).catch((error: Error) => batch.map(() => error));
      for (const [i, { resolve, reject }] of batch.entries()) {
        if (failures[i]) reject(failures[i]);
        else resolve();
      }
      this.#busy = false;
      this.#schedule();
    });
  }
}
