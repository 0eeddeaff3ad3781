import { expect, test } from 'vitest';
import { column, eventsOf, expectAccessible, FLASHED, PATIENTLY, QUICK, useLab, zoom } from './support.ts';

const lab = useLab();

const LATTICE = { ratios: [1, 2], trialsPerLevel: 1, practiceTrials: 0, catchTrials: 0, restMs: 0 };

test.each([
  [60, 13],
  [120, 25],
  [144, 30],
])('at %i Hz, 210 ms is %i frames', async (hz, frames) => {
  const study = await lab.study({ options: { ...LATTICE, stimulusMs: 210 } }, 'lattice');
  const person = await lab.visit(study.url, { hz });
  await person.proceed();
  const [fixation, stimulus, mask] = await person.page.evaluate(() => display.copies);
  expect([stimulus - fixation, mask - stimulus]).toEqual([Math.round(0.3 * hz), frames]);
  await person.complete();

  const run = await study.run();
  for (const trial of run.trials) {
    expect(trial).toMatchObject({ refreshHz: hz, intendedFrames: frames, shownFrames: frames, droppedFrames: 0 });
    expect(trial.shownMs).toBeCloseTo((1000 * frames) / hz, 1);
    // The virtual press comes 500 ms after the one frame that follows the mask's three pictures.
    expect(trial.rtMs).toBeCloseTo(500 + (1000 * (frames + 3 * Math.round(0.07 * hz) + 1)) / hz, 1);
  }
  expect(eventsOf(run, 'refresh-rate')).toMatchObject([{ detail: { hz } }]);
});

test('missed frames are flagged, lengthen a flash only at its end, and its real length is stored', async () => {
  const study = await lab.study({ options: { ...FLASHED, trialsPerLevel: 2 } });
  const person = await lab.visit(study.url);
  await person.proceed('keyboard', 'main');
  await person.page.evaluate(() => {
    // For each trial, the frames to miss, counted from the onset of its 12-frame flash.
    const missed = [[], [5, 6], [12, 13, 14], [1], [13], []];
    display.misses = (frame) => {
      const { length } = display.copies;
      return length > 0 && length % 2 === 0 && missed[length / 2 - 1].includes(frame - display.copies[length - 1]);
    };
  });
  await person.complete();
  const { trials } = await study.run();
  expect(column(trials, 'shownFrames')).toEqual([12, 12, 15, 12, 12, 12]);
  expect(column(trials, 'shownMs')).toEqual([200, 200, 250, 200, 200, 200]);
  expect(column(trials, 'droppedFrames')).toEqual([0, 2, 3, 1, 1, 0]);
});

test('the refresh rate is followed when it changes during a run', async () => {
  const study = await lab.study({ options: { ...FLASHED, stimulusMs: 1000, trialsPerLevel: 2 } });
  const person = await lab.visit(study.url, { hz: 120 });
  await person.proceed();
  await person.page.evaluate(() => {
    display.hz = 60;
  });
  await person.complete();
  const run = await study.run();
  for (const { shownMs } of run.trials) expect(shownMs).toBeCloseTo(1000, 0);
  expect(run.trials.at(-1)).toMatchObject({ refreshHz: 60, shownFrames: 60, droppedFrames: 0 });
  expect(eventsOf(run, 'refresh-rate').map(({ detail }) => detail.hz)).toEqual([120, 60]);
});

test('keys that come too early, are held or have a modifier are no answer, and any keyboard layout works', async () => {
  const study = await lab.study({ options: FLASHED });
  const person = await lab.visit(study.url);
  const { page } = person;
  await person.proceed('keyboard', 'main');
  await page.evaluate(() => {
    display.holds = () => display.copies.length === 2;
  });
  await person.click('Start');
  await page.waitForFunction(() => display.holds(), null, { polling: 15 });
  await page.keyboard.down('j');
  await page.evaluate(() => {
    display.holds = () => false;
  });
  await person.proceed();
  await page.keyboard.down('j');
  await page.keyboard.up('j');
  await page.keyboard.press('Alt+j');
  await person.answerEach([0]);

  await person.proceed();
  const session = await person.context.newCDPSession(page);
  await session.send('Input.dispatchKeyEvent', { type: 'keyDown', key: 'о', code: 'KeyJ' });
  await page.waitForFunction(() => display.copies.length === 6, null, { polling: 15 });
  await person.proceed();
  await page.getByRole('button', { name: 'Two' }).press('Enter');
  await person.reach('finished');
  expect((await study.run()).trials).toMatchObject([0, 1, 1].map((choice) => ({ choice, input: 'keyboard' })));
});

test('an answer counts from the frame on which its buttons appear, however late the next one comes', async () => {
  const study = await lab.study();
  const person = await lab.visit(study.url);
  await person.page.evaluate(() => {
    display.holds = () => document.querySelector('.answers')?.checkVisibility({ visibilityProperty: true });
  });
  await person.proceed();
  await person.page.keyboard.press('j');
  await person.page.evaluate(() => {
    display.holds = () => false;
  });
  await expect.poll(async () => column((await study.run()).trials, 'choice'), PATIENTLY).toEqual([1]);
});

test('hundreds of trials use one canvas, and leave no pictures or elements behind', async () => {
  const study = await lab.study({
    options: { ...QUICK, turnsDeg: [0, 10, 20, 30], trialsPerLevel: 50 },
    breakEvery: 500,
  });
  const person = await lab.visit(study.url);
  await person.page.evaluate(() => {
    window.made = { canvases: new Set(), bitmaps: [] };
    const make = createImageBitmap;
    window.createImageBitmap = async (canvas) => {
      window.made.canvases.add(canvas);
      window.made.bitmaps.push(await make(canvas));
      return window.made.bitmaps.at(-1);
    };
  });
  const session = await person.context.newCDPSession(person.page);
  const liveNodes = async () => {
    await person.proceed();
    await session.send('HeapProfiler.collectGarbage');
    return (await session.send('Memory.getDOMCounters')).nodes;
  };
  await person.answerEach([0, 0]);
  const early = await liveNodes();
  const answered = () => person.page.evaluate(() => display.copies.length);
  while ((await answered()) < 195) await person.page.keyboard.press('f');
  expect(await liveNodes()).toBeLessThan(early + 100);
  const counts = () => [window.made.canvases.size, window.made.bitmaps.filter(({ width }) => width > 0).length];
  expect(await person.page.evaluate(counts)).toEqual([1, 1]);
});

test.each([1, 1.25, 2, 3])(
  'at pixel ratio %d a canvas pixel is a device pixel, and dots have their size',
  async (ratio) => {
    const study = await lab.study({ options: { ...QUICK, dotDiameter: 0.5 } });
    const person = await lab.visit(study.url, { deviceScaleFactor: ratio });
    await person.proceed();
    const { pixels, cssWidth, ink } = await person.page.locator('canvas').evaluate((canvas) => {
      const { data } = canvas.getContext('2d').getImageData(0, 0, canvas.width, canvas.height);
      const ink = data.reduce((sum, level, at) => (at % 4 === 0 ? sum + (128 - level) / (128 - 20) : sum), 0);
      return { pixels: canvas.width, cssWidth: canvas.getBoundingClientRect().width, ink };
    });
    expect(cssWidth * ratio).toBeCloseTo(pixels, 1);
    expect(ink / (6 * Math.PI * (0.25 * 40 * ratio) ** 2)).toBeCloseTo(1, 1);
  },
);

test('each time that full screen is left and entered is logged, and those trials are flagged', async () => {
  const study = await lab.study({ fullscreen: true, options: { ...QUICK, trialsPerLevel: 2 } });
  const person = await lab.visit(study.url);
  await person.complete(async (count) => {
    if (count === 1 || count === 3) await person.page.evaluate(() => document.exitFullscreen());
    return 0;
  });
  const run = await study.run();
  expect(column(run.trials, 'fullscreenChanged')).toEqual([false, true, false, true, false, false]);
  const changes = eventsOf(run, 'fullscreen').map(({ trial, detail }) => [trial, detail.fullscreen]);
  expect(changes).toEqual([0, 1, 2, 3, 4].map((trial) => [trial, trial % 2 === 0]));
});

test('a loss of focus and a zoom are logged, and flag their trials', async () => {
  const study = await lab.study();
  const person = await lab.visit(study.url);
  await person.complete(async (count) => {
    if (count === 1) await zoom(person.page, 2);
    if (count > 0) return 0;
    // A headless page never really loses the focus.
    await person.page.evaluate(() => {
      for (const type of ['blur', 'focus']) {
        document.hasFocus = () => type === 'focus';
        dispatchEvent(new Event(type));
      }
    });
    return 0;
  });
  const run = await study.run();
  expect(column(run.trials, 'focusLost')).toEqual([true, false, false]);
  expect(column(run.trials, 'zoomChanged')).toEqual([false, true, false]);
  expect(eventsOf(run, 'focus').map(({ detail }) => detail.focused)).toEqual([false, true]);
  expect(eventsOf(run, 'zoom')).toMatchObject([{ trial: 1 }]);
});

test('no trial is shown in a window that is too small for it', async () => {
  const study = await lab.study();
  const person = await lab.visit(study.url);
  const session = await person.context.newCDPSession(person.page);
  const resize = (height: number) =>
    session.send('Emulation.setDeviceMetricsOverride', {
      ...{ width: 1280, height, screenWidth: 1440, screenHeight: 900 },
      ...{ deviceScaleFactor: 1, mobile: false },
    });
  await person.proceed();
  await resize(250);
  await person.page.waitForFunction(() => innerHeight === 250, null, { polling: 15 });
  await person.answer();
  await person.reach('window');
  await expectAccessible(person.page, 'window');
  await resize(700);
  await person.page.locator('.answers').waitFor();
  expect(await person.complete()).toBe('finished');
});
