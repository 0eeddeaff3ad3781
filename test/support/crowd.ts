import { setTimeout as sleep } from 'node:timers/promises';
import { expect } from 'vitest';
import { query } from './lab.ts';
import type { TestServer } from './server.ts';
import { answer, Visitor } from './visitor.ts';

/** Clients that take a study over and over, resending each request until it is acknowledged, as browsers do. */
export class Crowd {
  /** "run index rt" for every receipt. */
  readonly receipts = new Set<string>();
  failures = 0;
  #going = true;
  #clients: Promise<void>[];

  /** With several servers, each request goes to the next, as behind a load balancer. */
  constructor(
    private readonly servers: TestServer[],
    private readonly slug: string,
    size: number,
  ) {
    this.#clients = Array.from({ length: size }, (_, client) => this.#takePart(client));
  }

  async #takePart(client: number) {
    let turn = client;
    while (this.#going) {
      const visitor = new Visitor(this.servers[0], this.slug);
      const insist = async (send: () => ReturnType<Visitor['end']>) => {
        for (;;) {
          visitor.server = this.servers[turn++ % this.servers.length];
          const reply = await send().catch(() => undefined);
          if (reply && reply.status < 500) return reply;
          this.failures++;
          await sleep(40);
        }
      };
      const { id } = (await insist(() => visitor.start())).body;
      for (let index = 0; this.#going; index++) {
        const rtMs = 200 + client + index / 8;
        const { status } = await insist(() => visitor.send(index, answer({ rtMs, choice: index % 2 })));
        if (status === 400) break;
        expect(status).toBe(204);
        this.receipts.add(`${id} ${index} ${rtMs}`);
      }
    }
  }

  /** Resolves once so many more trials have been acknowledged. */
  async gains(count: number) {
    const target = this.receipts.size + count;
    await expect.poll(() => this.receipts.size, { timeout: 120_000, interval: 10 }).toBeGreaterThanOrEqual(target);
  }

  /** Lets each client finish its trial, and checks that the server has exactly the trials that were acknowledged. */
  async stopAndAudit(server = this.servers[0]) {
    this.#going = false;
    await Promise.all(this.#clients);
    expect((await storedTrials(server)).sort()).toEqual([...this.receipts].sort());
    const miscounted =
      'select id from runs where "savedTrials" <> (select count(*) from trials where "runId" = runs.id)';
    expect(await query(server, miscounted)).toEqual([]);
  }
}

export async function storedTrials(server: TestServer) {
  const rows = await query(server, 'select "publicId", "index", "rtMs" from trials join runs on runs.id = "runId"');
  return rows.map((row) => Object.values(row).join(' '));
}
