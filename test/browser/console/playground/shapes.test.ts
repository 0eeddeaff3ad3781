import { range } from 'd3-array';
import { expect, test } from 'vitest';
import { expectAccessible } from '../../participant/support.ts';
import { BOW_TIE, usePlayground } from './support.ts';

const openPlayground = usePlayground();

test('a shape is drawn in one stroke that overshoots, or by its corners; one that crosses itself is refused', async () => {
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

test('a shape is completed behind an occluder that moves and changes size', async () => {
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
