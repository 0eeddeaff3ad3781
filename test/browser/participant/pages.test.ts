import { expect, test } from 'vitest';
import { RUNTIME_WORDING } from '../../../experiments/runtime/wording.ts';
import { leaveFor } from '../../support/lab.ts';
import { INSECURE_HOST, PHONE } from '../../support/participant.ts';
import { loseBall, matchCard } from './calibrating.ts';
import { column, expectAccessible, PATIENTLY, QUICK, useLab } from './support.ts';

const lab = useLab();

const QUESTIONS = [
  { name: 'age', text: 'How old are you?' },
  { name: 'hand', text: 'Which hand do you write with?', choices: ['Left', 'Right'] },
];
const DEVICES = [
  ['a desktop, by keyboard', {}, 'keyboard'],
  ['a phone, by touch', PHONE, 'touch'],
] as const;

test.each(DEVICES)(
  'every page of a run is accessible on %s',
  async (_, device, input) => {
    const study = await lab.study({
      contact: 'lab@example.org',
      options: { ...QUICK, practiceTrials: 1 },
      breakEvery: 2,
      demographics: QUESTIONS,
      calibration: { mode: 'offer' },
      fullscreen: true,
    });
    const person = await lab.visit(study.url, device);
    const check = async (name: string) => {
      expect(await person.proceed(input, name)).toBe(name);
      await expectAccessible(person.page, name);
    };
    for (const name of ['consent', 'questions', 'fullscreen']) await check(name);
    await person.click('Continue without it');
    await check('calibration');
    await person.click('Start measuring');
    await check('card');
    await matchCard(person, 340, 340);
    await check('blind-spot');
    await loseBall(person, 150, 150, 300, 300, 220);
    await check('calibration');
    await person.click('Continue without measuring');
    for (const name of ['instructions', 'practice', 'trial']) await check(name);
    await person.answer(0, input);
    await check('main');
    await person.answerEach([1, 0], input);
    await check('break');
    await person.page.reload();
    await person.click('Continue without it');
    await check('resume');
    await person.proceed(input);

    await person.context.setOffline(true);
    await person.answer(1, input);
    await person.reach('offline');
    await expectAccessible(person.page, 'offline');
    await person.context.setOffline(false);
    await check('finished');
    expect(column((await study.run()).trials, 'input')).toEqual([input, input, input, input]);

    await person.click('Withdraw');
    await expectAccessible(person.page, 'withdraw');
    await person.click('Yes, withdraw');
    await person.reach('withdrawn');
    await check('withdrawn');
  },
  400_000,
);

test.each(DEVICES)(
  'each layout of answers is accessible, and clear of the stimulus, on %s',
  async (_, device, input) => {
    const few = { trialsPerLevel: 1, practiceTrials: 0, catchTrials: 0 };
    const tasks = {
      lattice: { ...few, aperture: 9 },
      parts: { ...few, shapesPerLevel: 1 },
      scenes: { ...few, generatedScenes: 1, pairsPerImage: 2 },
    };
    for (const [name, options] of Object.entries(tasks)) {
      const study = await lab.study({ options }, name);
      const person = await lab.visit(study.url, device);
      await person.proceed(input, 'instructions');
      await expectAccessible(person.page, `${name}-instructions`);
      expect(await person.proceed(input)).toBe('trial');
      await expectAccessible(person.page, name);

      const faults = await person.page.evaluate(() => {
        const half = Number.parseFloat(document.querySelector('.answers').style.getPropertyValue('--prompt')) / 2;
        const [x, y] = [innerWidth / 2, innerHeight / 2];
        return [...document.querySelectorAll('.question, .choices button')].filter((element) => {
          const { left, right, top, bottom } = element.getBoundingClientRect();
          const covers = half > 0 && left < x + half && right > x - half && top < y + half && bottom > y - half;
          return covers || left < 0 || top < 0 || right > innerWidth || bottom > innerHeight;
        }).length;
      });
      expect({ name, faults }).toEqual({ name, faults: 0 });
      await person.answer(1, input);
      await expect.poll(async () => (await study.run()).trials, PATIENTLY).toMatchObject([{ choice: 1, input }]);
    }
  },
  400_000,
);

test.each([
  ['parts', { shapesPerLevel: 1 }],
  ['clusters', { patternsPerLevel: 1 }],
])(
  'in the smallest window that holds %s, the question and every button are in view and apart',
  async (name, options) => {
    const study = await lab.study({ options }, name);
    const person = await lab.visit(study.previewUrl, { ...PHONE, viewport: { width: 320, height: 448 } });
    await person.proceed('touch');
    const faults = await person.page.evaluate(() => {
      const boxes = [...document.querySelectorAll('.question, .choices button, footer button')].map((element) =>
        element.getBoundingClientRect(),
      );
      const overlap = (a, b) => a !== b && a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom;
      return boxes.filter(
        (box) => box.top < 0 || box.bottom > innerHeight || boxes.some((other) => overlap(box, other)),
      );
    });
    expect(faults).toEqual([]);
  },
);

test('pages that turn a person away are accessible', async () => {
  const study = await lab.study({ recruiter: { kind: 'prolific' }, target: 1 });
  const person = await lab.person();
  const check = async (name: string, link?: string) => {
    if (link !== undefined) await person.open(study.url + link);
    await person.reach(name);
    await expectAccessible(person.page, name);
  };
  await check('missing-id', '');
  await check('bad-link', '?PROLIFIC_PID=a#resume=123');
  await person.page.setViewportSize({ width: 700, height: 300 });
  await person.open(`${study.url}?PROLIFIC_PID=b`);
  await check('screened-out');
  await person.page.setViewportSize({ width: 1280, height: 720 });
  await person.open(`${study.url}?PROLIFIC_PID=b`);
  await person.click('I do not agree');
  await check('no-consent');
  await person.open(`${study.url}?PROLIFIC_PID=b`);
  await person.proceed();
  const other = await person.newTab(`${study.url}?PROLIFIC_PID=b`);
  await check('other-tab');
  await other.page.close();
  await check('full', '?PROLIFIC_PID=c');
  await leaveFor(lab.server, (await study.run()).run.id, 61);
  await check('expired', '?PROLIFIC_PID=b');
  for (const status of ['paused', 'closed']) {
    await lab.server.console('PUT', `/studies/${study.slug}/status`, { status });
    await check(status, '?PROLIFIC_PID=d');
  }
});

test('consent comes first in under 150 KB, the rest loads during the instructions, and trials need no network', async () => {
  const study = await lab.study(
    { options: { generatedScenes: 1, pairsPerImage: 3, restMs: 0, practiceTrials: 0 } },
    'scenes',
  );
  const person = await lab.person();
  const requests = [];
  person.page.on('request', (request) => requests.push(request));
  await person.open(study.url);
  await person.reach('consent');
  const sizes = await Promise.all(requests.map((request) => request.sizes()));
  expect(sizes.reduce((sum, size) => sum + size.responseBodySize + size.responseHeadersSize, 0)).toBeLessThan(150_000);
  const fetchedTimeline = () => requests.some((request) => request.url().includes('/timeline-'));
  expect(fetchedTimeline()).toBe(false);

  await person.proceed('keyboard', 'instructions');
  await expect.poll(fetchedTimeline, PATIENTLY).toBe(true);
  await person.proceed('keyboard', 'main');
  await person.context.setOffline(true);
  const loaded = requests.length;
  await person.answerEach([0, 1, 0]);
  expect(
    requests
      .slice(loaded)
      .filter((request) => request.method() !== 'PUT' && !/\/api\/run(\/end)?$/.test(request.url())),
  ).toEqual([]);
  expect(requests.filter((request) => !request.url().startsWith(lab.server.url))).toEqual([]);
});

test('every word can be replaced, and stays text', async () => {
  const { tasks } = await lab.server.console('GET', '/installation');
  const keys = Object.keys({ ...RUNTIME_WORDING, ...tasks.find(({ name }) => name === 'contour').wording });
  const study = await lab.study({
    language: 'he',
    wording: Object.fromEntries(keys.map((key) => [key, '<i>שלום</i>'])),
    options: { ...QUICK, practiceTrials: 1, keys: '12' },
    breakEvery: 2,
    demographics: [{ name: 'city', text: '<i>עיר</i>', choices: ['<i>חיפה</i>'] }],
    recruiter: { kind: 'link', completionCode: '123' },
  });
  const person = await lab.visit(study.url);
  const foreign = () =>
    person.page.evaluate(() => {
      const app = document.getElementById('app');
      const labels = [...app.querySelectorAll('[aria-label]')].map((element) => element.ariaLabel);
      return [document.title, app.textContent, ...labels].join(' ').replace(/<i>[א-ת]+<\/i>|[\d\s]/g, '');
    });
  for (const name of ['consent', 'questions', 'instructions', 'practice', 'trial']) {
    await person.proceed('keyboard', name);
    expect(await foreign()).toBe('');
  }
  const [first, second] = await Promise.all(
    [0, 1].map((n) => person.page.locator('.choices button').nth(n).boundingBox()),
  );
  expect(first.x).toBeLessThan(second.x);
  await person.complete();
  expect(await foreign()).toBe('');
  expect(await person.page.locator('html').getAttribute('dir')).toBe('rtl');
  expect(await person.page.locator('#app i').count()).toBe(0);
});

test('a study runs on plain http, outside a secure context', async () => {
  const study = await lab.study();
  const person = await lab.visit(study.url.replace('127.0.0.1', INSECURE_HOST));
  expect(await person.page.evaluate(() => isSecureContext)).toBe(false);
  expect(await person.complete()).toBe('finished');
});

test('answers to the questions are stored, skipped ones are not, and they are asked once', async () => {
  const study = await lab.study({ demographics: [...QUESTIONS, { name: 'town', text: 'Where do you live?' }] });
  const person = await lab.visit(study.url);
  await person.proceed('keyboard', 'questions');
  await person.page.getByLabel('Where do you live?').fill('Köln, "Süd"');
  await person.page.getByLabel('Which hand').selectOption('Left');
  await person.answerEach([0]);
  await person.page.reload();
  await person.complete();
  expect(person.passed.filter((name) => name === 'questions')).toHaveLength(1);
  expect((await study.run()).run.demographics).toEqual({ hand: 'Left', town: 'Köln, "Süd"' });
});

test('an Enter that is held down turns one page only', async () => {
  const person = await lab.visit((await lab.study()).url);
  await person.proceed('keyboard', 'instructions');
  for (let repeats = 0; repeats < 4; repeats++) await person.page.keyboard.down('Enter');
  expect(await person.page.locator('.page').innerText()).toContain('Page 2 of 2');
});

test('a browser that blocks storage is told so before consent', async () => {
  const study = await lab.study();
  const person = await lab.person();
  await person.context.addInitScript(() => {
    indexedDB.open = () => {
      throw new DOMException('Access is denied.', 'SecurityError');
    };
  });
  await person.open(study.url);
  expect(await person.reach('storage')).toContain('allow site data');
  await expectAccessible(person.page, 'storage');
});
