import { range } from 'd3-array';
import sharp from 'sharp';
import { describe, expect, test } from 'vitest';
import { group } from '../../../model/index.ts';
import { seededRandom } from '../../../stimuli/random.ts';
import { type Device, PHONE } from '../../support/participant.ts';
import { expectAccessible, PATIENTLY } from '../participant/support.ts';
import { useConsole } from './support.ts';

const { open } = useConsole();

async function openPlayground(device?: Device) {
  const user = await open('/playground', device);
  const { page } = user;
  const settled = () => page.locator('.bench[aria-busy="false"]').waitFor();
  /** A place on the stage, given in shares of its sides. */
  async function at(x: number, y: number, selector = '.surface'): Promise<[number, number]> {
    await page.locator(selector).scrollIntoViewIfNeeded();
    const box = await page.locator(selector).boundingBox();
    return [box.x + x * box.width, box.y + y * box.height];
  }
  await user.reads('.verdict', 'contours');
  return {
    ...user,
    at,
    settled,
    says: (text: string) => user.reads('.verdict', text),
    choose: (name: string | RegExp) => page.getByRole('radio', { name }).check(),
    give: (name: string, bytes: Uint8Array | string) => user.upload('Open a file', name, bytes),
    async keys(...keys: string[]) {
      for (const key of keys) await page.keyboard.press(key);
    },
    async drag(path: number[][], selector?: string) {
      const [left, top] = await at(0, 0, selector);
      const [right, bottom] = await at(1, 1, selector);
      for (const [index, [x, y]] of path.entries()) {
        await page.mouse.move(left + x * (right - left), top + y * (bottom - top));
        if (index === 0) await page.mouse.down();
      }
      await page.mouse.up();
    },
    async result() {
      await settled();
      return JSON.parse((await user.download('JSON')).bytes.toString());
    },
  };
}

const csv = (points: number[][]) => `x,y\n${points.join('\n')}\n`;
const TWO_ROWS = [0, 40].flatMap((y) => range(6).map((x) => [10 * x, y]));
const BOW_TIE = [
  [0, 0],
  [10, 10],
  [10, 0],
  [0, 10],
];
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

describe('dots', () => {
  test('are placed, dragged and removed by mouse and keyboard, and each step can be undone', async () => {
    const user = await openPlayground();
    await user.press('Clear');
    await user.see('Click or tap to place dots');
    for (const x of [0.2, 0.3, 0.4]) await user.page.mouse.click(...(await user.at(x, 0.2)));
    await user.says('1 contour 3 dots');
    const placed = (await user.result()).points;

    await user.drag([
      [0.4, 0.2],
      [0.6, 0.5],
      [0.9, 0.9],
    ]);
    await user.says('2 contours 3 dots');
    await user.press('Undo');
    await user.says('1 contour 3 dots');
    expect((await user.result()).points).toEqual(placed);

    await user.page.getByRole('application').focus();
    await user.keys('Enter');
    await user.says('4 dots');
    const [x, y] = (await user.result()).points[3];
    await user.page.getByRole('application').focus();
    await user.keys('Enter', 'ArrowDown', 'ArrowDown', 'Enter', 'ArrowDown', 'ArrowUp');
    const lowered = (await user.result()).points[3];
    expect(lowered[0]).toBeCloseTo(x);
    expect(lowered[1]).toBeGreaterThan(y);
    await user.page.getByRole('application').press('Delete');
    await user.says('3 dots');
  });

  test('are placed and erased by touch', async () => {
    const user = await openPlayground(PHONE);
    await user.press('Clear');
    for (const x of [0.2, 0.5, 0.8]) await user.page.touchscreen.tap(...(await user.at(x, 0.5)));
    await user.says('3 dots');
    await user.press('Erase');
    await user.page.touchscreen.tap(...(await user.at(0.52, 0.52)));
    await user.says('2 dots');
  });

  test('follow the settings, and download as the library would group them', async () => {
    const user = await openPlayground();
    await user.give('rows.csv', csv(TWO_ROWS));
    await user.says('2 contours 12 dots');
    await user.choose('Paper');
    await user.choose('Greedy');
    await user.page.getByRole('slider', { name: 'Concentration' }).fill('6');
    await user.says('12 contours');
    const { points, options, logJoint } = await user.result();
    expect(options).toMatchObject({ objects: 'contour', preset: 'paper', search: 'greedy', alpha: 1e5 });
    expect(logJoint).toBeCloseTo(group(points, options).logJoint, 6);
    await user.press('Reset α to 0.1');
    await user.says('2 contours 12 dots');

    const field = () => user.page.locator('.prediction').innerHTML();
    const before = await field();
    await user.choose(/^3 groups/);
    await user.says('3 contours');
    await user.settled();
    expect(await field()).not.toBe(before);
    const { name, bytes } = await user.download('SVG');
    expect(name).toBe('rows.grouping.svg');
    expect(bytes.toString()).toContain('#009e73');
    expect((await sharp(bytes).metadata()).format).toBe('svg');
    await user.press('Show the best');
    await user.says('2 contours');
  });

  test('are grouped by the values that the sliders show', async () => {
    const user = await openPlayground();
    // With its 40 dots, the two digits shown are exact.
    await user.press('Lattice');
    await user.choose('Clusters');
    for (const moved of [false, true]) {
      if (moved) await user.page.getByRole('slider', { name: 'Cluster scale' }).fill('-1');
      const { points, unit, logJoint } = await user.result();
      const [alpha, scale, nu, kappa] = (await user.page.locator('.slider > span').allInnerTexts()).map(Number);
      const prior = {
        nu,
        kappa,
        scale: [
          [scale * unit ** 2, 0],
          [0, scale * unit ** 2],
        ],
      };
      expect(logJoint).toBeCloseTo(group(points, { objects: 'cluster', alpha, prior }).logJoint, 6);
    }
  });

  test('are kept while another page is visited, and a worker that fails to load can be tried again', async () => {
    const user = await openPlayground();
    await user.press('Lattice');
    await user.follow('Studies');
    await user.page.context().route('**/worker.js', (route) => route.abort());
    await user.follow('Playground');
    await user.reads('[role=alert]', 'The model could not be started');
    await user.page.context().unrouteAll();
    await user.press('Try again');
    await user.says('5 contours 40 dots');
  });

  test('long work shows its progress and gives way to the next request', async () => {
    const user = await openPlayground();
    const random = seededRandom(2);
    await user.give('many.csv', csv(range(15_000).map(() => [random.uniform(), random.uniform()])));
    await user.reads('.working', '%');
    expect(await user.page.locator('.verdict').innerText()).not.toContain('contour');
    const ended = Promise.race(user.page.workers().map((worker) => worker.waitForEvent('close')));
    await user.press('Lattice');
    await ended;
    await user.says('5 contours 40 dots');
  });
});

describe('a shape', () => {
  test('is drawn in one stroke that overshoots, or by its corners; one that crosses itself is refused', async () => {
    const user = await openPlayground();
    await user.choose('Parts');
    await user.drag(range(0, 6.8, 0.2).map((t) => [0.5 + (0.3 - t / 400) * Math.cos(t), 0.5 + 0.2 * Math.sin(t)]));
    await user.says('1 part');
    const drawn = (await user.result()).points;
    expect(drawn.length).toBeLessThan(33);

    for (const [x, y] of [...BOW_TIE, BOW_TIE[0]])
      await user.page.mouse.click(...(await user.at(0.2 + x / 20, 0.2 + y / 20)));
    await user.reads('[role=alert]', 'The outline crosses itself near');
    await expectAccessible(user.page, 'playground-refused');
    expect((await user.result()).points).toEqual(drawn);

    await user.page.getByRole('application').focus();
    const side = (key: string) => [key, key, key, 'Enter'];
    await user.keys('Enter', ...['ArrowRight', 'ArrowDown', 'ArrowLeft', 'ArrowUp'].flatMap(side));
    expect((await user.result()).points).toHaveLength(4);
  });

  test('is completed behind an occluder that moves and changes size', async () => {
    const user = await openPlayground();
    await user.choose('Parts');
    await user.press('Occluded');
    const first = await user.result();
    expect(first.hidden.length).toBeGreaterThan(0);
    expect(await user.page.locator('.surface [stroke-dasharray]').getAttribute('d')).toMatch(/^M(\S+ ){20}/);

    await user.page.getByRole('button', { name: 'Move the occluder' }).press('ArrowLeft');
    const shifted = await user.result();
    expect(shifted.occluder[0][0]).toBeLessThan(first.occluder[0][0]);
    await user.drag(
      [
        [0.5, 0.5],
        [1.5, 1.5],
      ],
      '.grip',
    );
    const grown = await user.result();
    expect(grown.occluder[0][0]).toBeCloseTo(shifted.occluder[0][0]);
    expect(grown.occluder[2][1]).toBeGreaterThan(shifted.occluder[2][1]);
    expect(grown.hidden).not.toEqual(first.hidden);

    await user.drag(
      [
        [0.5, 0.5],
        [-9, -9],
      ],
      '.occluder',
    );
    await user.drag(
      [
        [0.5, 0.5],
        [30, 30],
      ],
      '.grip',
    );
    await user.reads('[role=alert]', 'The occluder hides the whole outline');
  });
});

describe('files', () => {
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

  test('a bad one names its cause and keeps the work', async () => {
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
});

test.each([
  ['laptop', { viewport: { width: 1280, height: 800 } }],
  ['phone', { ...PHONE, deviceScaleFactor: 1 }],
])('every mode is accessible on a %s', async (_, device) => {
  const user = await openPlayground(device);
  async function check(name: string) {
    await user.settled();
    await expectAccessible(user.page, `playground-${name}`);
  }
  await check('contours');
  await user.choose('Clusters');
  await user.press('Three clouds');
  await user.says('3 clusters');
  await check('clusters');
  await user.press('Clear');
  await check('empty');
  await user.choose('Parts');
  await check('parts');
  await user.press('Occluded');
  await check('occluded');
  await user.choose('Photograph');
  await user.see('No photograph yet');
  await expectAccessible(user.page, 'playground-no-photograph');
  await user.press('Generated scene 1');
  await check('photograph');
  await user.page.getByRole('application').press('Enter');
  await user.says('Together p = 1.00');
  await check('pixel');
});
