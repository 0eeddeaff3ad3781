import { range } from 'd3-array';
import sharp from 'sharp';
import { expect, test } from 'vitest';
import { seededRandom } from '../../../../stimuli/random.ts';
import { PATIENTLY } from '../../participant/support.ts';
import { BOW_TIE, usePlayground } from './support.ts';

const openPlayground = usePlayground();

const CROSS = `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 100 100">
  <path d="M42 10h16v32h32v16H58v32H42V58H10V42h32z"/></svg>`;

/** Red on the left and blue on the right, with grain. */
function halves(width: number, height: number) {
  const random = seededRandom(1);
  const pixels = range(width * height).flatMap((pixel) =>
    (pixel % width < width / 2 ? [190, 50, 40] : [40, 70, 190]).map((value) => value + random.uniform(-30, 30)),
  );
  return sharp(Uint8Array.from(pixels), { raw: { width, height, channels: 3 } });
}

test('a silhouette is traced from an SVG or a PNG, picked or dropped', async () => {
  const user = await openPlayground();
  const dataTransfer = await user.page.evaluateHandle((text) => {
    const transfer = new DataTransfer();
    transfer.items.add(new File([text], 'cross.svg'));
    return transfer;
  }, CROSS);
  await user.page.dispatchEvent('h1', 'drop', { dataTransfer });
  await user.see('Traced the silhouette in cross.svg');
  await user.says('parts');

  await user.give(
    'cross.png',
    await sharp(Buffer.from(CROSS)).resize(2000).flatten({ background: 'white' }).png().toBuffer(),
  );
  await user.see('Traced the silhouette in cross.png');
  const xs = (await user.result()).points.map(([x]) => x);
  expect(Math.abs(Math.max(...xs) - 1800)).toBeLessThan(4);

  await user.give('two.svg', CROSS.replace('</svg>', '<circle cx="20" cy="20" r="9"/></svg>'));
  await user.see('It is the largest of several shapes');
});

test('a bad file names its cause and keeps the work', async () => {
  const user = await openPlayground();
  await user.choose('Parts');
  const before = await user.result();
  for (const [name, content, cause] of [
    ['empty.csv', '', 'The file is empty'],
    ['word.csv', 'x,y\n1,2\n3,four\n5,6\n', 'four'],
    ['cut.json', '[[1, 2], [3', 'The JSON is not valid'],
    ['tie.json', JSON.stringify(BOW_TIE), 'crosses itself near (5, 5)'],
    ['text.png', 'no image', 'The image is damaged'],
    ['blank.svg', '<svg xmlns="http://www.w3.org/2000/svg"/>', 'The image is blank'],
  ]) {
    await user.give(name, content);
    await user.reads('[role=alert]', `${name} was not opened.`);
    await user.reads('[role=alert]', cause);
  }
  expect(await user.result()).toEqual(before);
});

test('a photograph is turned upright, shrunk and segmented, and never sent', async () => {
  const user = await openPlayground();
  const sent: string[] = [];
  user.page.on('request', (request) => request.method() !== 'GET' && sent.push(request.url()));
  const lying = await halves(180, 120).resize(1800).withMetadata({ orientation: 6 }).jpeg().toBuffer();
  await user.give('halves.jpg', lying);
  await user.see('at 600 × 900 pixels');
  await user.says('2 segments in 2 layers');
  const { width, height, best, partitions, superpixelOf } = await user.result();
  const segmentAt = (x: number, y: number) => partitions[best].segmentOf[superpixelOf[y * width + x]];
  expect(segmentAt(10, 10)).toBe(segmentAt(width - 10, 10));
  expect(segmentAt(10, 10)).not.toBe(segmentAt(10, height - 10));

  await user.page.mouse.click(...(await user.at(0.3, 0.2)));
  const probability = async () => Number((await user.page.locator('.verdict .hint').innerText()).split(' ')[2]);
  await user.page.mouse.move(...(await user.at(0.7, 0.3)));
  await expect.poll(probability, PATIENTLY).toBeGreaterThan(0.8);
  await user.page.mouse.move(...(await user.at(0.7, 0.8)));
  await expect.poll(probability, PATIENTLY).toBeLessThan(0.2);
  expect(await sharp((await user.download('PNG')).bytes).metadata()).toMatchObject({ width, height });
  expect(sent).toEqual([]);
});
