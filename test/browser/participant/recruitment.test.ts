import { once } from 'node:events';
import { createServer } from 'node:http';
import { expect, onTestFinished, test } from 'vitest';
import { PHONE } from '../../support/participant.ts';
import { PATIENTLY, QUICK, useLab } from './support.ts';

const lab = useLab();

const TINY = { viewport: { width: 200, height: 300 }, screen: { width: 200, height: 320 } };
const PROLIFIC = {
  kind: 'prolific',
  finishedCode: 'DONE',
  noConsentCode: 'NO',
  screenedOutCode: 'OUT',
  fullCode: 'FULL',
};

/** The exit's address is read, never followed. */
async function exitOf(person, outcome: string) {
  await person.reach(outcome);
  return person.page.evaluate(() => ({
    code: document.querySelector('output')?.textContent,
    url: document.querySelector('a.primary')?.href,
  }));
}

const prolificExit = (code: string) => ({ code, url: `https://app.prolific.com/submissions/complete?cc=${code}` });

test('Prolific: the IDs are stored, and each outcome has its own exit', async () => {
  const study = await lab.study({ recruiter: PROLIFIC, target: 1 });
  const link = (id: string) => `${study.url}?PROLIFIC_PID=${id}&STUDY_ID=s&SESSION_ID=x`;
  expect(await exitOf(await lab.visit(link('small'), TINY), 'screened-out')).toEqual(prolificExit('OUT'));

  const person = await lab.visit(link('declines'));
  await person.click('I do not agree');
  expect(await exitOf(person, 'no-consent')).toEqual(prolificExit('NO'));
  expect(await study.runs()).toEqual([]);

  const slow = await lab.visit(link('slow'));
  await slow.reach('consent');
  await person.open(link('finishes'));
  await person.complete();
  expect(await exitOf(person, 'finished')).toEqual(prolificExit('DONE'));
  await slow.click('I agree to take part');
  expect(await exitOf(slow, 'full')).toEqual(prolificExit('FULL'));

  await person.open(link('shares-the-browser'));
  expect(await exitOf(person, 'full')).toEqual(prolificExit('FULL'));
  await person.open(link('finishes'));
  expect(await exitOf(person, 'finished')).toEqual(prolificExit('DONE'));
  expect((await study.run()).run).toMatchObject({
    recruiterId: 'finishes',
    recruiterDetails: { STUDY_ID: 's', SESSION_ID: 'x' },
  });
});

test('one ID makes one run, from two tabs at once, and opens nothing in another browser', async () => {
  const study = await lab.study({ recruiter: PROLIFIC });
  const link = `${study.url}?PROLIFIC_PID=twice`;
  const first = await lab.visit(link);
  const tabs = [first, await first.newTab(link)];
  await Promise.all(tabs.map((tab) => tab.click('I agree to take part')));
  const displaced = await Promise.any(tabs.map((tab) => tab.reach('other-tab').then(() => tab)));
  expect(await tabs.find((tab) => tab !== displaced).complete()).toBe('finished');

  const stranger = await lab.visit(link);
  expect(await stranger.proceed()).toBe('already-started');
  expect(await stranger.page.content()).not.toContain('DONE');
  await study.run();
});

test('SONA: the server grants one credit, and its token never reaches the browser', async () => {
  const requests: string[] = [];
  const sona = createServer((request, response) => {
    requests.push(request.url);
    const result = '<Result><credit_status>G</credit_status></Result>';
    response.end(
      `<WebstudyCreditResponse><WebstudyCreditResult>${result}</WebstudyCreditResult></WebstudyCreditResponse>`,
    );
  }).listen(0, '127.0.0.1');
  await once(sona, 'listening');
  onTestFinished(() => void sona.close());
  const site = `http://127.0.0.1:${sona.address().port}`;
  const study = await lab.study({ recruiter: { kind: 'sona', site, experimentId: '7', creditToken: 'hush-hush' } });

  const person = await lab.person();
  const received: string[] = [];
  let ends = 0;
  await person.page.route(/\/(s|api)\//, async (route) => {
    const response = await route.fetch();
    received.push(await response.text());
    // The first reply to the finish is lost, so it is sent twice.
    await (route.request().url().endsWith('/end') && ++ends === 1 ? route.abort() : route.fulfill({ response }));
  });
  await person.open(`${study.url}?survey_code=1234`);
  await person.complete();
  expect(await person.reach('finished')).toContain('Your credit is granted');
  await expect.poll(async () => (await study.run()).credit.state, PATIENTLY).toBe('granted');
  expect(ends).toBe(2);
  expect(requests).toEqual([expect.stringContaining('credit_token=hush-hush&survey_code=1234')]);
  expect(received.join()).not.toContain('hush-hush');
});

test('Connect: finishers and people who are screened out go to their own addresses', async () => {
  const [finishedUrl, screenedOutUrl] = ['complete?id=1&k=2', 'partial'].map((path) => `${lab.server.url}/${path}`);
  const study = await lab.study({ recruiter: { kind: 'connect', finishedUrl, screenedOutUrl } });
  const small = await lab.visit(`${study.url}?participantId=A`, TINY);
  expect(await exitOf(small, 'screened-out')).toEqual({ url: screenedOutUrl });
  const person = await lab.visit(`${study.url}?participantId=B`);
  await person.complete();
  await person.page.getByRole('link', { name: 'Return to the recruiting site' }).click();
  await person.page.waitForURL(finishedUrl);
});

test('a phone is turned away before consent from a stimulus that it cannot show', async () => {
  const study = await lab.study({ options: {} }, 'lattice');
  const person = await lab.visit(study.url, PHONE);
  expect(await person.proceed()).toBe('screened-out');
  expect(await person.reach('screened-out')).toContain('a larger screen');
  expect(person.passed).toEqual([]);
  expect((await lab.server.console('GET', `/studies/${study.slug}`)).turnedAway).toMatchObject({ 'screened-out': 1 });
});

test('a preview on that phone shrinks the stimulus to fit, says so and records it', async () => {
  const study = await lab.study({ options: {} }, 'lattice');
  const person = await lab.visit(study.previewUrl, PHONE);
  expect(await person.reach('consent')).toContain('the preview shrinks them');
  await person.proceed('touch');
  expect((await person.page.locator('canvas').boundingBox()).width).toBeLessThanOrEqual(390);
  await person.answer(0, 'touch');
  await expect
    .poll(async () => (await study.runs('preview'))[0].trials, PATIENTLY)
    .toMatchObject([{ calibration: 'shrunk', pixelsPerDegree: 39 }]);
});

test('the researcher’s consent and debrief are shown, and nobody agrees to a text that has changed', async () => {
  const study = await lab.study({ consent: '## First\n\nversion', debrief: 'It was about **dots**.' });
  const person = await lab.visit(study.url);
  await person.page.getByRole('heading', { name: 'First' }).waitFor();
  await lab.server.console('PUT', `/studies/${study.slug}/settings`, { ...study.settings, consent: 'Second version' });
  expect(await person.proceed()).toBe('consent-changed');
  await person.click('Reload the page');
  expect(await person.reach('consent')).toContain('Second version');
  const { consent } = JSON.parse(await person.page.locator('#study').textContent());
  await person.complete();
  expect(await person.page.locator('.prose strong').innerText()).toBe('dots');
  expect((await study.run()).run.consentVersion).toBe(consent.version);
});

test('thinking about withdrawing answers nothing and flags the trial', async () => {
  const study = await lab.study();
  const person = await lab.visit(study.url);
  await person.proceed();
  await person.click('Withdraw');
  await person.page.keyboard.press('j');
  await person.click('Stay in the study');
  await person.complete(() => 0);
  const { trials } = await study.run();
  expect(trials).toMatchObject([true, false, false].map((focusLost) => ({ choice: 0, focusLost })));
});

test('a withdrawal made offline outlives the tab, and unsent answers are never sent', async () => {
  const study = await lab.study({ recruiter: PROLIFIC });
  const link = `${study.url}?PROLIFIC_PID=leaves`;
  const person = await lab.visit(link);
  await person.proceed();
  await person.context.setOffline(true);
  await person.answerEach([1, 1]);
  await person.click('Withdraw');
  await person.click('Yes, withdraw');
  await person.reach('offline');
  await person.page.close();
  await person.context.setOffline(false);

  const back = await person.newTab(link);
  expect(await exitOf(back, 'withdrawn')).toEqual(prolificExit('NO'));
  expect((await study.run()).run).toMatchObject({ status: 'withdrawn', savedTrials: 0 });
  expect(await back.unsent()).toBe(0);
});

test('a person who is erased during a run is not written back', async () => {
  const study = await lab.study({ options: { ...QUICK, trialsPerLevel: 2 } });
  const person = await lab.visit(study.url);
  await person.proceed();
  await lab.server.console('DELETE', `/people/${(await study.run()).run.id}`);
  await person.page.keyboard.press('j');
  await person.reach('consent');
  expect(await study.runs()).toEqual([]);
  expect(await person.unsent()).toBe(0);
});
