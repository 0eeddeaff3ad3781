import { readFileSync } from 'node:fs';
import type { Page } from 'playwright-core';
import { expect } from 'vitest';
import type { Device } from '../../support/participant.ts';
import { hold, PATIENTLY, useLab } from '../participant/support.ts';

/** The console as a researcher uses it: by what its controls are called. */
function drive(page: Page) {
  const named = (role: 'button' | 'link', name: string) => page.getByRole(role, { name, exact: true }).first();
  return {
    page,
    press: (name: string) => named('button', name).click(),
    follow: (name: string) => named('link', name).click(),
    field: (label: string) => page.getByLabel(label, { exact: true }),
    fill: (label: string, text: string) => page.getByLabel(label, { exact: true }).last().fill(text),
    unfold: (title: string) => page.locator('summary', { has: page.getByText(title, { exact: true }) }).click(),
    confirm: (verb: string) => page.getByRole('dialog').getByRole('button', { name: verb }).click(),
    see: (text: string | RegExp) => page.getByText(text).first().waitFor(),
    report: page.frameLocator('iframe.report'),

    /** Waits until the text of the first element that matches, with single spaces, holds this. */
    reads(selector: string, text: string) {
      const now = async () => (await page.locator(selector).first().innerText()).replace(/\s+/g, ' ');
      return expect.poll(now, PATIENTLY).toContain(text);
    },

    hold: (address: string) => hold(page, address),

    async download(name: string) {
      const [download] = await Promise.all([page.waitForEvent('download'), named('button', name).click()]);
      return { name: download.suggestedFilename(), bytes: readFileSync(await download.path()) };
    },

    upload: (label: string, name: string, bytes: Uint8Array | string) =>
      page.getByLabel(label).setInputFiles({ name, mimeType: 'application/octet-stream', buffer: Buffer.from(bytes) }),
  };
}

export function useConsole() {
  const lab = useLab();
  async function open(path = '', device: Device = {}) {
    const { page } = await lab.visit(`${lab.server.url}/console${path}#secret=${lab.server.secret}`, {
      hz: 0,
      ...device,
    });
    return drive(page);
  }
  return { lab, open };
}
