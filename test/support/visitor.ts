import { randomBytes } from 'node:crypto';
import type { Answer } from '../../experiments/messages.ts';
import type { TestServer } from './server.ts';

export const DEVICE = { userAgent: 'test', screenWidth: 1440, screenHeight: 900, pixelRatio: 2, touch: false };

export function answer(changes: Partial<Answer> = {}): Answer {
  return {
    choice: 0,
    rtMs: 612.3,
    input: 'keyboard',
    intendedFrames: null,
    shownFrames: 37,
    shownMs: 616.7,
    droppedFrames: 0,
    refreshHz: 60,
    pixelsPerDegree: 40,
    calibration: 'assumed',
    focusLost: false,
    fullscreenChanged: false,
    zoomChanged: false,
    seenBefore: false,
    ...changes,
  };
}

/** A participant as the server sees one: plain HTTP, with no browser. */
export class Visitor {
  token = randomBytes(32).toString('hex');

  constructor(
    public server: TestServer,
    readonly slug: string,
    readonly query: Record<string, string> = {},
  ) {}

  call(method: string, path: string, body?: unknown) {
    return this.server.request(method, `/api/run${path}`, { token: this.token, body });
  }

  /** The `StudyPage` that the link embeds. */
  async page() {
    const { body } = await this.server.request('GET', `/s/${this.slug}?${new URLSearchParams(this.query)}`);
    return JSON.parse(/id="study">(.*?)<\/script>/s.exec(body)?.[1] ?? 'null');
  }

  async start(consentVersion?: string) {
    const body = {
      query: this.query,
      device: DEVICE,
      consentVersion: consentVersion ?? (await this.page()).consent.version,
    };
    return this.server.request('POST', `/api/studies/${this.slug}/runs`, { token: this.token, body });
  }

  send(index: number, body: unknown = answer()) {
    return this.call('PUT', `/trials/${index}`, body);
  }

  end(outcome = 'finished', trials?: number) {
    return this.call('POST', '/end', { outcome, trials });
  }

  /** Starts, answers every trial and finishes. Gives the last `RunState`. */
  async complete(answerTo: (index: number) => Answer = (index) => answer({ choice: index % 2 })) {
    await this.start();
    const { trials } = (await this.call('GET', '/session')).body;
    await Promise.all(trials.map((_: unknown, index: number) => this.send(index, answerTo(index))));
    return (await this.end()).body;
  }
}
