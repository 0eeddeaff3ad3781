// How many flashes last exactly the intended frames, beside jsPsych's own stimulus_duration, idle and under CPU load.
// Lengths come from the compositor's filmstrip in a Chromium trace, so neither plugin's own count is believed.
// usage: npx tsx bench/flashes.ts [FLASHES=500] [BUSY_THREADS...]     (by default none, then two a core)
import { availableParallelism } from 'node:os';
import { Worker } from 'node:worker_threads';
import { range } from 'd3-array';
import { build } from 'esbuild';
import sharp from 'sharp';
import { launchBrowser } from '../test/support/browser.ts';
import type * as FlashPage from './support/flash-page.ts';

declare const flashPage: typeof FlashPage;

const [FLASHES = 500, ...BUSY_THREADS] = process.argv.slice(2).map(Number);
/** Whole frames at 60 Hz, which is the best case for a timer. */
const DURATIONS_MS = [50, 100, 200, 300];
/** The methods take turns, so that both meet the same machine. A trace holds only so many pictures. */
const BATCH = 20;
/** Each flash of a batch is a disc of its own gray level, lighter than the ground. */
const [DARKEST, STEP] = [150, 5];

interface Snapshot {
  name: string;
  ts: number;
  args: { snapshot: string; expected_display_time: number };
}

interface Outcome {
  /** Frames shown less frames intended. */
  error: number;
  flagged: boolean;
}

/** Which flash of its batch a picture of the window shows, if any. */
async function flashIn({ args }: Snapshot): Promise<number | null> {
  const { data, info } = await sharp(Buffer.from(args.snapshot, 'base64')).raw().toBuffer({ resolveWithObject: true });
  const at = info.channels * (info.width * Math.round(0.3 * info.height) + Math.round(0.45 * info.width));
  const index = Math.round((data[at + 1] - DARKEST) / STEP);
  return index >= 0 && index < BATCH ? index : null;
}

/** For how many milliseconds each flash was on the display. */
async function lengthsIn(trace: Buffer): Promise<number[]> {
  const events: Snapshot[] = JSON.parse(String(trace)).traceEvents;
  const film = events.filter(({ name }) => name === 'Screenshot').sort((a, b) => a.ts - b.ts);
  const lengths = Array(BATCH).fill(0);
  for (const [index, next] of film.slice(1).entries()) {
    const shown = await flashIn(film[index]);
    if (shown !== null)
      lengths[shown] += (next.args.expected_display_time - film[index].args.expected_display_time) / 1000;
  }
  return lengths;
}

const browser = await launchBrowser();
const page = await browser.newPage({ viewport: { width: 640, height: 540 } });
const entryPoints = ['bench/support/flash-page.ts'];
const { outputFiles } = await build({ entryPoints, bundle: true, globalName: 'flashPage', write: false });
await page.setContent('<div class="frame gray staged"><div class="stage"></div></div>');
for (const sheet of ['base', 'pages', 'stage'])
  await page.addStyleTag({ path: `experiments/runtime/styles/${sheet}.css` });
await page.addStyleTag({ content: 'svg { position: absolute; inset: 0; margin: auto }' });
await page.addScriptTag({ content: outputFiles[0].text });
const periodMs = await page.evaluate(() => flashPage.periodMs());

async function runBatch(method: FlashPage.Method, count: number): Promise<Outcome[]> {
  const flashes = range(count).map((index) => ({
    ms: DURATIONS_MS[index % DURATIONS_MS.length],
    colour: (DARKEST + STEP * index) / 255,
  }));
  await browser.startTracing(page, { screenshots: true, categories: ['disabled-by-default-devtools.screenshot'] });
  await page.waitForTimeout(300);
  const rows = await page.evaluate(([method, flashes]) => flashPage.flash(method, flashes), [method, flashes] as const);
  await page.waitForTimeout(300);
  const lengths = await lengthsIn(await browser.stopTracing());
  return flashes.map(({ ms }, index) => ({
    error: Math.round(lengths[index] / periodMs) - Math.round(ms / periodMs),
    flagged: !!rows[index].droppedFrames,
  }));
}

async function compare(condition: string): Promise<void> {
  const outcomes: Record<FlashPage.Method, Outcome[]> = { pragnanz: [], jsPsych: [] };
  for (let done = 0; done < FLASHES; done += BATCH) {
    for (const method of ['pragnanz', 'jsPsych'] as const) {
      outcomes[method].push(...(await runBatch(method, Math.min(BATCH, FLASHES - done))));
    }
  }
  const misses = (all: Outcome[]): Outcome[] => all.filter(({ error }) => error !== 0);
  const rows = Object.entries(outcomes).map(([method, all]) => [
    method,
    {
      'exact (%)': Number((100 - (100 * misses(all).length) / all.length).toFixed(1)),
      misses: misses(all).length,
      'misses not flagged': misses(all).filter(({ flagged }) => !flagged).length,
      'exact, yet flagged': all.filter(({ error, flagged }) => error === 0 && flagged).length,
      'worst (frames)': Math.max(...all.map(({ error }) => Math.abs(error))),
    },
  ]);
  console.log(`\n${condition}: ${FLASHES} flashes at ${(1000 / periodMs).toFixed(1)} Hz`);
  console.table(Object.fromEntries(rows));
  const [ours, theirs] = [outcomes.pragnanz, outcomes.jsPsych].map((all) => misses(all).length);
  if (theirs > 0) console.log(`Our misses are ${(ours / theirs).toFixed(2)} of jsPsych's.`);
}

for (const count of BUSY_THREADS.length > 0 ? BUSY_THREADS : [0, 2 * availableParallelism()]) {
  const threads = range(count).map(() => new Worker('for (;;);', { eval: true }));
  await compare(count === 0 ? 'Idle' : `With ${count} busy threads`);
  await Promise.all(threads.map((thread) => thread.terminate()));
}
await browser.close();
