// Times the console's pages in Chromium, from a cold load until their content shows, with a million simulated trials.
// Usage: npx tsx bench/console.ts
// The baseline is the same page of a server that holds one simulated run. Each figure is the median of five loads.
import { median } from 'd3-array';
import { launchBrowser } from '../test/support/browser.ts';
import { TestServer } from '../test/support/server.ts';
import { milliseconds, pragnanz, scratchFolder } from './support/measure.ts';

const LOADS = 5;
/** Each gives 260 trials. */
const OBSERVERS = 3850;

/** What shows that a page is of use. The report follows later, and blocks nothing. */
const PAGES = {
  '': '.study-row',
  '/studies/large': '.steps',
  '/studies/large/results?kind=simulated': '.results',
  '/studies/large/runs?kind=simulated': 'tbody tr',
};

function serverWith(observers: number): Promise<TestServer> {
  const data = scratchFolder();
  pragnanz('study', 'create', 'lattice', '--slug', 'large', '--data', data);
  pragnanz('simulate', 'large', '--participants', String(observers), '--data', data);
  return TestServer.start({ data });
}

const servers = [await serverWith(1), await serverWith(OBSERVERS)];
const browser = await launchBrowser();

async function load({ url, secret }: TestServer, path: string, selector: string): Promise<number> {
  const page = await browser.newPage();
  const ms = await milliseconds(async () => {
    await page.goto(`${url}/console${path}#secret=${secret}`, { waitUntil: 'commit' });
    await page.waitForFunction((it) => document.querySelector(it), selector);
  });
  await page.close();
  return ms;
}

try {
  for (const [path, selector] of Object.entries(PAGES)) {
    const times: number[][] = [[], []];
    for (let i = 0; i < 2 * LOADS; i++) times[i % 2].push(await load(servers[i % 2], path, selector));
    const [small, large] = times.map((all) => median(all) as number);
    console.log(`/console${path}: ${large.toFixed(0)} ms, ${(large / small).toFixed(2)}× the baseline`);
  }
} finally {
  await Promise.all([browser.close(), ...servers.map((server) => server.stop())]);
}
