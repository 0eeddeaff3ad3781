import { type Browser, chromium } from 'playwright-core';
import { findBrowser } from '../../scripts/find-browser.ts';

export function launchBrowser(args: string[] = []): Promise<Browser> {
  return chromium.launch({ executablePath: findBrowser(), args: ['--disable-quic', ...args] });
}
