import { expect, test } from 'vitest';
import { leaveFor } from '../../support/lab.ts';
import { column, eventsOf, FLASHED, hold, PATIENTLY, QUICK, useLab } from './support.ts';

const lab = useLab();

const SIX = { options: { ...QUICK, trialsPerLevel: 2 }, recruiter: { kind: 'link', completionCode: 'PAY-ME' } };
const TRIALS = '**/api/run/trials/*';

const choices = async (study) => column((await study.run()).trials, 'choice');
const expectStored = (study, expected: number[]) => expect.poll(() => choices(study), PATIENTLY).toEqual(expected);
const canvasOf = ({ page }) => page.locator('canvas').evaluate((canvas) => canvas.toDataURL());

test('a reload resumes at the same unanswered trial, leaves earlier rows alone and records the gap', async () => {
  const study = await lab.study({ ...SIX, conditions: [{ name: 'a' }, { name: 'b', options: { spacing: 1 } }] });
  const person = await lab.visit(study.url);
  await person.answerEach([1, 0]);
  await person.proceed();
  const third = await canvasOf(person);
  await expectStored(study, [1, 0]);
  const before = await study.run();

  await person.page.reload();
  await person.reach('resume');
  await person.proceed();
  expect(await canvasOf(person)).toBe(third);
  expect(await person.complete(() => 1)).toBe('finished');
  const after = await study.run();
  expect(after.run.condition).toBe(before.run.condition);
  expect(after.trials.slice(0, 2)).toEqual(before.trials);
  expect(column(after.trials, 'choice')).toEqual([1, 0, 1, 1, 1, 1]);
  expect(column(after.trials, 'seenBefore')).not.toContain(true);
  expect(eventsOf(after, 'resume')).toMatchObject([{ trial: 2, detail: { gapMs: expect.any(Number) } }]);
});

test('a flash that a reload interrupts is marked as seen', async () => {
  const study = await lab.study({ options: FLASHED });
  const person = await lab.visit(study.url);
  await person.answerEach([0]);
  await person.proceed();
  await person.page.reload();
  await person.complete();
  expect(column((await study.run()).trials, 'seenBefore')).toEqual([false, true, false]);
});

test('answers given offline outlive a closed tab, and are not asked for again', async () => {
  const study = await lab.study(SIX);
  const person = await lab.visit(study.url);
  await person.answerEach([1]);
  await expectStored(study, [1]);
  await person.context.setOffline(true);
  await person.answerEach([0, 1, 1]);
  await expect.poll(() => person.unsent(), PATIENTLY).toBeGreaterThanOrEqual(3);
  await person.page.close();
  expect((await study.run()).run).toMatchObject({ status: 'active', savedTrials: 1 });

  await person.context.route(TRIALS, (route) => route.abort());
  await person.context.setOffline(false);
  const back = await person.newTab(study.url);
  await back.answerEach([0, 0]);
  await person.context.unroute(TRIALS);
  await back.reach('finished');
  expect(await choices(study)).toEqual([1, 0, 1, 1, 0, 0]);
  expect(await back.unsent()).toBe(0);
});

test('a second tab takes the run over, and the first can take it back', async () => {
  const study = await lab.study(SIX);
  const first = await lab.visit(study.url);
  await first.answerEach([1, 1]);
  await first.proceed();
  const second = await first.newTab(study.url);
  await first.reach('other-tab');
  await first.page.keyboard.press('j');
  await second.answerEach([0, 0]);
  await second.proceed();

  await first.click('Continue here instead');
  await second.reach('other-tab');
  expect(await first.complete(() => 1)).toBe('finished');
  expect(await choices(study)).toEqual([1, 1, 0, 0, 1, 1]);
});

test('a tab that never heard of the takeover still cannot add an answer', async () => {
  const study = await lab.study();
  const first = await lab.person();
  await first.context.addInitScript(() => {
    BroadcastChannel.prototype.postMessage = () => {};
  });
  await first.open(study.url);
  await first.proceed();
  const second = await first.newTab(study.url);
  await second.proceed();
  await first.answer(1);
  await first.reach('other-tab');
  await second.complete(() => 0);
  expect(await choices(study)).toEqual([0, 0, 0]);
});

test('with the network down at the end, the page says so, tells how to claim pay and shows no code', async () => {
  const study = await lab.study({ ...SIX, contact: 'lab@example.org' });
  const person = await lab.person({ hz: 0 });
  await person.page.clock.install();
  await person.open(study.url);
  await person.proceed();
  await person.context.setOffline(true);
  await person.answerEach([0, 1, 0, 1, 1, 1]);
  const text = await person.reach('offline');
  expect(text).toContain('lab@example.org');
  expect(text).toContain((await study.run()).run.id);
  for (let minute = 0; minute < 10; minute++) await person.page.clock.fastForward(60_000);
  expect(await person.page.content()).not.toContain('PAY-ME');

  await person.context.setOffline(false);
  expect(await person.reach('finished')).toContain('PAY-ME');
  expect(await choices(study)).toEqual([0, 1, 0, 1, 1, 1]);
});

test('a slow last upload holds the code back', async () => {
  const study = await lab.study({ ...SIX, options: QUICK });
  const person = await lab.visit(study.url);
  const release = await hold(person.page, '**/api/run/trials/2');
  await person.answerEach([0, 0, 1]);
  await person.reach('offline');
  expect(await person.page.content()).not.toContain('PAY-ME');
  expect((await study.run()).run.status).toBe('active');
  release();
  expect(await person.reach('finished')).toContain('PAY-ME');
});

test('when the network fails as the task loads, the page waits, and offers a reload once that can work', async () => {
  const study = await lab.study();
  const person = await lab.visit(study.url);
  await person.page.route('**/timeline-*', (route) => person.context.setOffline(true).then(() => route.abort()), {
    times: 1,
  });
  await person.proceed('keyboard', 'instructions');
  for (const page of [1, 2])
    await person.page
      .locator('.page', { hasText: `Page ${page}` })
      .getByText('Next')
      .click();
  await person.reach('offline');
  await person.context.setOffline(false);
  await person.click('Reload the page');
  await person.reach('instructions');
  expect(await person.complete()).toBe('finished');
});

test('a run survives the server being killed', async () => {
  const study = await lab.study(SIX);
  const person = await lab.visit(study.url);
  await person.answerEach([1, 0]);
  await lab.server.stop('SIGKILL');
  await person.answerEach([1, 1]).finally(() => lab.server.launch());
  expect(await person.complete(() => 0)).toBe('finished');
  expect(await choices(study)).toEqual([1, 0, 1, 1, 0, 0]);
});

test('lost requests, lost replies, failed writes and pages from proxies leave each trial stored once', async () => {
  const study = await lab.study(SIX);
  const person = await lab.person();
  const loseReply = async (route) => route.fetch().then(() => route.abort());
  const faults = {
    runs: loseReply,
    session: (route) => route.abort(),
    0: (route) => route.abort(),
    1: loseReply,
    2: (route) =>
      route.fulfill({ status: 503, json: { error: { code: 'unavailable', message: 'The disk is full.' } } }),
    3: (route) => route.fulfill({ status: 200, contentType: 'text/html', body: 'Log in to the Wi-Fi' }),
    4: (route) => route.fulfill({ status: 404, contentType: 'text/html', body: 'No such upstream' }),
    5: (route) => route.fulfill({ status: 429, json: { error: { code: 'too-many', message: 'Slow down.' } } }),
    end: loseReply,
  };
  await person.page.route('**/api/**', (route) => {
    const name = route.request().url().split('/').at(-1);
    const fault = faults[name];
    delete faults[name];
    return fault ? fault(route) : route.continue();
  });
  await person.open(study.url);
  expect(await person.complete((count) => count % 2)).toBe('finished');
  expect(faults).toEqual({});
  expect(await choices(study)).toEqual([0, 1, 0, 1, 0, 1]);
});

test('a trial that the server refuses does not block the others, and is asked for again', async () => {
  const study = await lab.study();
  const person = await lab.visit(study.url);
  await person.page.route('**/api/run/trials/1', (route) => route.fulfill({ status: 413 }), { times: 1 });
  expect(await person.complete()).toBe('unfinished');
  expect(column((await study.run()).trials, 'index')).toEqual([0, 2]);
  await person.click('Continue');
  await person.reach('resume');
  expect(await person.complete(() => 1)).toBe('finished');
  const run = await study.run();
  expect(column(run.trials, 'choice')).toEqual([0, 1, 0]);
  expect(eventsOf(run, 'refused').map(({ detail }) => detail.code)).toEqual(['too-large', 'conflict']);
});

test('answers still arrive when the browser’s disk fills up', async () => {
  const study = await lab.study();
  const person = await lab.visit(study.url);
  await person.answerEach([1]);
  await person.page.evaluate(() => {
    IDBDatabase.prototype.transaction = () => {
      throw new DOMException('The disk is full.', 'QuotaExceededError');
    };
  });
  expect(await person.complete()).toBe('finished');
  expect(await choices(study)).toEqual([1, 0, 0]);
});

test('after the resume window a run shows no more trials, until the researcher sends a link', async () => {
  const study = await lab.study({ resumeMinutes: 5 });
  const person = await lab.visit(study.url);
  await person.answerEach([1]);
  await expectStored(study, [1]);
  await person.open('about:blank');
  const { id } = (await study.run()).run;
  await leaveFor(lab.server, id, 6);
  await person.open(study.url);
  expect(await person.reach('expired')).toContain(id);

  const { path } = await lab.server.console('POST', `/studies/${study.slug}/runs/${id}/resume-links`);
  const elsewhere = await lab.visit(lab.server.url + path);
  await elsewhere.reach('resume');
  expect(elsewhere.page.url()).toBe(study.url);
  expect(await elsewhere.complete()).toBe('finished');
  expect(await choices(study)).toEqual([1, 0, 0]);
});

test('a resume link opened in the same browser sends the answers that wait there', async () => {
  const study = await lab.study();
  const person = await lab.visit(study.url);
  await person.page.route(TRIALS, (route) => route.abort());
  await person.answerEach([1, 1]);
  await expect.poll(() => person.unsent(), PATIENTLY).toBe(2);
  await person.page.close();
  const { id } = (await study.run()).run;
  const { path } = await lab.server.console('POST', `/studies/${study.slug}/runs/${id}/resume-links`);
  expect(await (await person.newTab(lab.server.url + path)).complete(() => 0)).toBe('finished');
  expect(await choices(study)).toEqual([1, 1, 0]);
});

test('a run that was wholly answered still finishes after the resume window', async () => {
  const study = await lab.study();
  const person = await lab.visit(study.url);
  await person.page.route(TRIALS, (route) => route.abort());
  await person.answerEach([1, 0, 1]);
  await expect.poll(() => person.unsent(), PATIENTLY).toBe(3);
  await person.page.close();
  await leaveFor(lab.server, (await study.run()).run.id, 61);
  await (await person.newTab(study.url)).reach('finished');
  expect(await choices(study)).toEqual([1, 0, 1]);
});

test('a tab that was left open past the resume window stops once it is used again', async () => {
  const study = await lab.study(SIX);
  const person = await lab.person({ hz: 0 });
  await person.page.clock.install();
  await person.open(study.url);
  await person.proceed('keyboard', 'instructions');
  await expect.poll(async () => (await study.run()).events, PATIENTLY).toHaveLength(1);
  await leaveFor(lab.server, (await study.run()).run.id, 61);
  await person.click('Next');
  await person.page.clock.fastForward(31_000);
  await person.reach('expired');
});
