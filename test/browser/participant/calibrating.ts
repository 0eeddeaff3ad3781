import type { Participant } from '../../support/participant.ts';

/** Sets the card's long side to each length in turn, in pixels. */
export async function matchCard({ page }: Participant, ...lengths: number[]) {
  for (const length of lengths) {
    await page.getByRole('slider').fill(String(length - 3));
    await page.getByRole('slider').press('ArrowRight');
    await page.getByRole('button', { name: 'Larger' }).click();
    await page.getByRole('button', { name: 'They match' }).click();
  }
}

/** Reports the ball gone when it is each of these many pixels from the square. Gives where it was on the screen. */
export async function loseBall(person: Participant, ...offsets: number[]) {
  const { page } = person;
  const seen: number[] = [];
  await person.reach('blind-spot');
  for (const offset of offsets) {
    await page.evaluate((offset) => {
      const left = (name: string) => document.querySelector(name)?.getBoundingClientRect().left ?? Number.NaN;
      window.ballOffset = () => left('.square') - left('.ball');
      display.holds = () => window.ballOffset() >= offset;
    }, offset);
    await page.keyboard.press('Space');
    await page.waitForFunction(() => display.holds(), null, { polling: 15 });
    seen.push(await page.evaluate(() => window.ballOffset()));
    await page.keyboard.press('Space');
  }
  return seen;
}
