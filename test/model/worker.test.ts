import { fileURLToPath } from 'node:url';
import { build } from 'esbuild';
import { expect, test } from 'vitest';
import { type Grouping, group } from '../../model/index.ts';
import { launchBrowser } from '../support/browser.ts';
import { ray } from './figures.ts';

test('a browser worker finds the same grouping, and can post it', async () => {
  const contents = `import { group } from './model/index.ts';
    onmessage = ({ data }) => postMessage(group(data, { objects: 'contour' }));`;
  const resolveDir = fileURLToPath(new URL('../..', import.meta.url));
  const { outputFiles } = await build({ stdin: { contents, resolveDir }, bundle: true, write: false });
  const points = [...ray(14, 0, -6.5), ...ray(12, 70, -5.5)];
  const browser = await launchBrowser();
  try {
    const page = await browser.newPage();
    const posted = await page.evaluate(
      ({ code, points }) =>
        new Promise<Grouping>((resolve, reject) => {
          const worker = new Worker(URL.createObjectURL(new Blob([code])));
          worker.onmessage = ({ data }) => resolve(data);
          worker.onerror = ({ message }) => reject(new Error(message));
          worker.postMessage(points);
        }),
      { code: outputFiles[0].text, points },
    );
    const expected = group(points, { objects: 'contour' });
    expect(posted.labels).toEqual(expected.labels);
    expect(posted.logJoint).toBeCloseTo(expected.logJoint, 3);
  } finally {
    await browser.close();
  }
});
