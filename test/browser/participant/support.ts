import axe from 'axe-core';
import type { Browser, Page } from 'playwright-core';
import { afterAll, beforeAll, expect, onTestFinished } from 'vitest';
import { SHORT, startServer } from '../../support/lab.ts';
import { type Device, launchParticipantBrowser, Participant } from '../../support/participant.ts';
import type { TestServer } from '../../support/server.ts';

/** Three contour trials that follow each other at once. */
export const QUICK = { ...SHORT, restMs: 0 };
/** The same, each flashed for 200 ms. */
export const FLASHED = { ...QUICK, fixationMs: 100, stimulusMs: 200 };

/** For `expect.poll`, on a machine that may be very busy. */
export const PATIENTLY = { timeout: 90_000, interval: 100 };

/** A real server and a real browser for a test file. */
export function useLab() {
  let studies = 0;
  const lab = {
    server: undefined as unknown as TestServer,
    browser: undefined as unknown as Browser,

    /** An open study, of three contour trials unless told otherwise. */
    async study(settings: object = {}, experiment = 'contour') {
      const slug = `study-${++studies}`;
      const detail = await lab.server.createStudy(slug, experiment, { options: QUICK, ...settings });
      return lab.describe(detail);
    },

    describe({ slug, paths, settings }) {
      const runs = (kind?: string) => lab.server.storedRuns(slug, kind);
      return {
        slug,
        settings,
        url: `${lab.server.url}/s/${slug}`,
        previewUrl: lab.server.url + paths.preview,
        runs,
        /** The study's only run. */
        async run() {
          const all = await runs();
          expect(all).toHaveLength(1);
          return all[0];
        },
      };
    },

    /** Fails the test if the person's page throws. Frames are virtual unless `hz` is 0. */
    async person(device: Device = {}) {
      const person = await Participant.create(lab.browser, { hz: 60, ...device });
      onTestFinished(async () => {
        await person.context.close();
        expect(person.errors).toEqual([]);
      });
      return person;
    },

    async visit(url: string, device?: Device) {
      return (await lab.person(device)).open(url);
    },
  };
  beforeAll(async () => {
    [lab.server, lab.browser] = await Promise.all([startServer(), launchParticipantBrowser()]);
  });
  afterAll(() => lab.browser?.close());
  return lab;
}

export const column = (rows, name: string) => rows.map((row) => row[name]);

export const eventsOf = ({ events }, type: string) => events.filter((event) => event.type === type);

/** Keeps a page's requests to this address from the server until the function returned is called. */
export async function hold(page: Page, address: string) {
  let release: () => void;
  const released = new Promise<void>((resolve) => {
    release = resolve;
  });
  await page.route(address, (route) => released.then(() => route.continue()));
  return release;
}

/** Changes the pixel ratio as browser zoom does. */
export async function zoom(page: Page, deviceScaleFactor: number) {
  const session = await page.context().newCDPSession(page);
  const metrics = await page.evaluate(() => ({
    width: innerWidth,
    height: innerHeight,
    screenWidth: screen.width,
    screenHeight: screen.height,
  }));
  await session.send('Emulation.setDeviceMetricsOverride', { ...metrics, deviceScaleFactor, mobile: false });
  await page.waitForFunction((ratio) => devicePixelRatio === ratio, deviceScaleFactor, { polling: 15 });
}

/** Checks the page, or a part, with axe, and that it needs no sideways scrolling. SCREENSHOTS names a folder for its picture. */
export async function expectAccessible(page: Page, name: string, part = 'html') {
  if (process.env.SCREENSHOTS) {
    await page.screenshot({ path: `${process.env.SCREENSHOTS}/${page.viewportSize()?.width}-${name}.png` });
  }
  if (!(await page.evaluate(() => 'axe' in window))) await page.evaluate(axe.source);
  const { violations, overflow } = await page.evaluate(
    async (context) => ({
      violations: (await window.axe.run(context, { iframes: false })).violations.map(
        ({ id, nodes }) => `${id}: ${nodes[0].html}`,
      ),
      overflow: document.documentElement.scrollWidth > innerWidth,
    }),
    part,
  );
  expect({ name, violations, overflow }).toEqual({ name, violations: [], overflow: false });
}
