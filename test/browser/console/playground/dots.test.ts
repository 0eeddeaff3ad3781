import { range } from 'd3-array';
import sharp from 'sharp';
import { expect, test } from 'vitest';
import { group } from '../../../../model/index.ts';
import { seededRandom } from '../../../../stimuli/random.ts';
import { PHONE } from '../../../support/participant.ts';
import { usePlayground } from './support.ts';

const openPlayground = usePlayground();

const csv = (points: number[][]) => `x,y\n${points.join('\n')}\n`;
const TWO_ROWS = [0, 40].flatMap((y) => range(6).map((x) => [10 * x, y]));

test('dots are placed, dragged and removed by mouse and keyboard, and each step can be undone', async () => {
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

test('dots are placed and erased by touch', async () => {
  const user = await openPlayground(PHONE);
  await user.press('Clear');
  for (const x of [0.2, 0.5, 0.8]) await user.page.touchscreen.tap(...(await user.at(x, 0.5)));
  await user.says('3 dots');
  await user.press('Erase');
  await user.page.touchscreen.tap(...(await user.at(0.52, 0.52)));
  await user.says('2 dots');
});

test('dots follow the settings, and download as the library would group them', async () => {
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

test('dots are grouped by the values that the sliders show', async () => {
  const user = await openPlayground();
  // With its 40 dots, the two digits shown are exact.
  await user.press('Lattice');
  await user.choose('Clusters');
  await user.choose('Paper');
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

test('dots are kept while another page is visited, and a worker that fails to load can be tried again', async () => {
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
  // This worker's results never arrive, so its work is long on any machine.
  await user.page.workers()[0].evaluate(() => {
    const post = self.postMessage.bind(self);
    self.postMessage = (reply) => reply.output || post(reply);
  });
  const random = seededRandom(2);
  await user.give('many.csv', csv(range(1000).map(() => [random.uniform(), random.uniform()])));
  await user.reads('.working', '%');
  expect(await user.page.locator('.verdict').innerText()).not.toContain('contour');
  const ended = Promise.race(user.page.workers().map((worker) => worker.waitForEvent('close')));
  await user.press('Lattice');
  await ended;
  await user.says('5 contours 40 dots');
});
