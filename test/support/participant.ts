import type { Browser, BrowserContext, BrowserContextOptions, Page } from 'playwright-core';
import { launchBrowser } from './browser.ts';
import { installVirtualDisplay } from './virtual-display.ts';

export type Input = 'keyboard' | 'mouse' | 'touch';

export interface Device extends BrowserContextOptions {
  /** Gives pages a virtual display of this refresh rate. Without it, frames are real. */
  hz?: number;
}

export const PHONE: Device = {
  viewport: { width: 390, height: 700 },
  screen: { width: 390, height: 844 },
  deviceScaleFactor: 3,
  hasTouch: true,
  isMobile: true,
};

/** A name for this machine that, like an address on a LAN, makes no secure context. */
export const INSECURE_HOST = 'lab.test';

/** A browser that can reach this machine only. */
export function launchParticipantBrowser(args: string[] = []) {
  const hosts = `MAP ${INSECURE_HOST} 127.0.0.1, MAP * ~NOTFOUND, EXCLUDE 127.0.0.1`;
  return launchBrowser([`--host-resolver-rules=${hosts}`, '--no-proxy-server', ...args]);
}

/** Pages whose main button only leads on. */
const PASSED = ['consent', 'questions', 'fullscreen', 'instructions', 'practice', 'main', 'break', 'resume'];
const SETTLED = '.answers:not([style*="hidden"]), [data-page]:not([data-page="waiting"], [data-page="offline"])';

/** A person at a study's pages, with real keys, clicks and taps. It needs no test runner. */
export class Participant {
  /** Uncaught errors and breaches of the content security policy. */
  readonly errors: string[] = [];
  /** The name of each page that `proceed` passed. */
  readonly passed: string[] = [];

  private constructor(
    readonly context: BrowserContext,
    readonly page: Page,
  ) {
    page.on('pageerror', (error) => this.errors.push(String(error)));
    page.on('console', (line) => /Content Security Policy/.test(line.text()) && this.errors.push(line.text()));
  }

  /** A person with a browser profile of their own, on a blank tab. */
  static async create(browser: Browser, { hz, ...device }: Device = {}) {
    const desktop = { viewport: { width: 1280, height: 720 }, screen: { width: 1440, height: 900 } };
    const context = await browser.newContext({ ...desktop, ...device });
    context.setDefaultTimeout(90_000);
    // tsx wraps named functions in a helper that a page lacks.
    await context.addInitScript('globalThis.__name = (value) => value');
    if (hz) await context.addInitScript(installVirtualDisplay, hz);
    return new Participant(context, await context.newPage());
  }

  async open(url: string) {
    await this.page.goto(url);
    return this;
  }

  async newTab(url: string) {
    return new Participant(this.context, await this.context.newPage()).open(url);
  }

  /** Waits for the page with this `data-page` name, and gives its text. */
  reach(name: string) {
    return this.page.locator(`[data-page="${name}"]`).innerText();
  }

  click(label: string) {
    return this.page.getByRole('button', { name: label, exact: true }).click();
  }

  /** Passes consent, instructions and pauses. Gives `trial` once an answer is due, or the name of another page. */
  async proceed(input: Input = 'keyboard', until?: string) {
    for (;;) {
      const shown = await this.settled();
      const name = (await shown.getAttribute('data-page')) ?? 'trial';
      if (name === until || !PASSED.includes(name)) return name;
      this.passed.push(name);
      const button = this.page.locator('.page .primary');
      if (input === 'keyboard') {
        while (!(await button.evaluate((it) => it === document.activeElement))) await this.page.keyboard.press('Tab');
        await this.page.keyboard.press('Enter');
      } else await button[input === 'touch' ? 'tap' : 'click']();
      await this.gone(shown);
    }
  }

  /** Answers the trial on show with the choice at this position. */
  async answer(choice = 0, input: Input = 'keyboard') {
    const shown = await this.settled();
    const button = this.page.locator('.choices button').nth(choice);
    if (input === 'keyboard') {
      await this.page.keyboard.press(((await button.locator('kbd').textContent()) as string).toLowerCase());
    } else await button[input === 'touch' ? 'tap' : 'click']();
    await this.gone(shown);
  }

  /** Answers the next trials with these choices. */
  async answerEach(choices: number[], input: Input = 'keyboard') {
    for (const choice of choices) {
      const name = await this.proceed(input);
      if (name !== 'trial') throw new Error(`A trial was due, but the page is "${name}".`);
      await this.answer(choice, input);
    }
  }

  /** Goes on to the end, and gives the last page's name. `choose` gets the count of answers so far. */
  async complete(choose: (count: number) => number | Promise<number> = () => 0, input: Input = 'keyboard') {
    for (let count = 0; ; count++) {
      const name = await this.proceed(input);
      if (name !== 'trial') return name;
      await this.answer(await choose(count), input);
    }
  }

  /** How many trials wait in the browser's outbox. */
  unsent() {
    return this.page.evaluate(async () => {
      const result = <T>(request: IDBRequest<T>) =>
        new Promise<T>((resolve) => request.addEventListener('success', () => resolve(request.result)));
      const database = await result(indexedDB.open('pragnanz'));
      const letters = await result(database.transaction('letters').objectStore('letters').getAll());
      database.close();
      return letters.filter(({ trial }) => trial !== undefined).length;
    });
  }

  // Polled by a timer, because the frames may be virtual.
  private async settled() {
    const found = await this.page.waitForFunction((it) => document.querySelector(it), SETTLED, { polling: 15 });
    return found.asElement() as NonNullable<Awaited<ReturnType<Page['$']>>>;
  }

  private async gone(element: Awaited<ReturnType<Participant['settled']>>) {
    // It also fails, rightly ending the wait, when the whole document has gone.
    await element
      .evaluate(async (it) => {
        while (it.isConnected) await new Promise((resolve) => setTimeout(resolve, 10));
      })
      .catch(() => {});
  }
}
