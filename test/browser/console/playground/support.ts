import type { Device } from '../../../support/participant.ts';
import { useConsole } from '../support.ts';

export const BOW_TIE = [
  [0, 0],
  [10, 10],
  [10, 0],
  [0, 10],
];

/** Gives a way to open the playground, once it has grouped its first example. */
export function usePlayground() {
  const { open } = useConsole();
  return async (device?: Device) => {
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
  };
}
