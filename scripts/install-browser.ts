import { execSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { findBrowser } from './find-browser.ts';

if (!findBrowser()) {
  const rootOnDebian = process.getuid?.() === 0 && existsSync('/etc/debian_version');
  const install = rootOnDebian
    ? 'apt-get update -qq && DEBIAN_FRONTEND=noninteractive apt-get install -y -qq chromium'
    : 'npx playwright-core install chromium';
  execSync(install, { stdio: 'inherit' });
}
