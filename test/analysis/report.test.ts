import { readFileSync } from 'node:fs';
import axe from 'axe-core';
import Papa from 'papaparse';
import type { Browser } from 'playwright-core';
import sharp from 'sharp';
import { afterAll, beforeAll, expect, test } from 'vitest';
import {
  type Fit,
  fitStudy,
  fitsCsv,
  fitTable,
  renderFigureFiles,
  renderFigures,
  renderReport,
  summaryText,
} from '../../analysis/index.ts';
import { contour } from '../../experiments/contour/index.ts';
import { launchBrowser } from '../support/browser.ts';
import { ramp, simulatedStudy } from './support.ts';

const simulated = await fitStudy(await simulatedStudy(contour, { people: 6, slopeSd: 0.2 }), { randomSlope: true });
const preview = await fitStudy(await simulatedStudy(contour, { people: 1, kind: 'preview', intercept: 6, slope: 2 }));

let browser: Browser;
beforeAll(async () => {
  browser = await launchBrowser();
});
afterAll(() => browser.close());

async function open(fit: Fit, width: number) {
  const page = await browser.newPage({ viewport: { width, height: 800 } });
  const requests: string[] = [];
  page.on('request', (request) => requests.push(request.url()));
  await page.setContent(await renderReport(fit));
  return { page, requests };
}

test.each([1200, 360])(
  'at %i pixels the report is self-contained, fits the screen and is accessible',
  async (width) => {
    const { page, requests } = await open(simulated, width);
    expect(requests).toEqual([]);
    expect(await page.locator('script').count()).toBe(0);
    expect(await page.locator('figure > div:is(.wide, .narrow):visible svg').count()).toBe(3);
    expect(await page.locator('.misses svg').count()).toBe(6);
    expect(await page.evaluate('document.documentElement.scrollWidth')).toBe(width);
    await page.evaluate(axe.source);
    expect(await page.evaluate('axe.run().then(({ violations }) => violations.map(({ id }) => id))')).toEqual([]);
  },
);

test('a preview shows each of one’s answers, and folds the statistics away', async () => {
  const { page } = await open(preview, 1200);
  expect(await page.locator('.finding').innerText()).toMatch(/Your answers follow the model/);
  expect(await page.locator('main > figure .wide circle[r="3.5"]').count()).toBe(preview.trials);
  expect(await page.locator('table:visible').count()).toBe(0);
});

test('names from a table stay text in the page and the figures', async () => {
  const name = '</title></svg><img src=x onerror=alert(1)>"&\u00a0\u0007';
  const table = readFileSync(new URL('../fixtures/analysis/alike.csv', import.meta.url), 'utf8');
  const text = table.replace(/^.*/, Papa.unparse([['person', `x${name}`, `z${name}`, `y${name}`]]));
  const fit = await fitTable(text, {
    name,
    predictor: `x${name}`,
    response: `y${name}`,
    rivals: [[`z${name}`]],
    participant: 'person',
  });
  const { page } = await open(fit, 1200);
  expect(await page.locator('img').count()).toBe(0);
  expect(await page.locator('h1').textContent()).toBe(name);
  expect(Object.keys(await renderFigureFiles(fit))).toContain('log-odds.png');
  expect(summaryText(fit)).not.toContain('\u0007');
});

test('all that is made from simulated answers says so, and nothing else does', async () => {
  const texts = async (fit: Fit) => [
    summaryText(fit),
    fit.methods,
    await renderReport(fit),
    ...Object.values(await renderFigures(fit)),
  ];
  expect(Object.keys(await renderFigures(simulated))).toEqual(['answers', 'log-odds', 'people', 'misses']);
  for (const text of await texts(simulated)) expect(text).toContain('SIMULATED DATA');
  for (const text of await texts(preview)) expect(text).not.toContain('SIMULATED');
  expect(
    fitsCsv(simulated)
      .trim()
      .split('\n')
      .filter((row) => !row.startsWith('simulated,')),
  ).toHaveLength(1);
  const table = await fitTable('x,y,kind\n1,0,simulated\n2,1,simulated', { predictor: 'x', response: 'y' });
  expect(table.simulated).toBe(true);
});

test('the table of fits holds the estimates in full, and the reasons for those that are missing', () => {
  const rowsOf = (fit: Fit) => Papa.parse(fitsCsv(fit), { header: true, dynamicTyping: true }).data;
  const { estimate, se, interval } = simulated.headline ?? expect.unreachable();
  expect(rowsOf(simulated)).toContainEqual(
    expect.objectContaining({
      analysis: 'headline',
      term: 'slope',
      estimate: estimate.slope,
      se: se.slope,
      ci_low: interval.slope[0],
    }),
  );
  expect(rowsOf(preview)).toContainEqual(
    expect.objectContaining({
      analysis: 'randomIntercept',
      estimate: null,
      note: preview.notEstimated.randomIntercept,
    }),
  );
});

test('a stimulus that is an image is drawn in the PNG of the misses', async () => {
  const picture = () => ({ size: 2, shapes: [{ kind: 'image' as const, id: '0', width: 2, height: 2 }] });
  const data = await simulatedStudy({ ...ramp, picture }, { people: 4 });
  await data.images.save({ width: 1, height: 1, data: Uint8Array.of(0, 200, 0) });
  const files = await renderFigureFiles(await fitStudy(data));
  const pixel = await sharp(files['misses.png'])
    .extract({ left: 300, top: 400, width: 1, height: 1 })
    .removeAlpha()
    .raw()
    .toBuffer();
  expect([...pixel]).toEqual([0, 200, 0].map((level) => expect.closeTo(level, -1)));
});
