import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { expect, onTestFinished, test } from 'vitest';
import { pragnanz } from '../../support/command.ts';
import { dataArguments, leaveFor, locationOf, query } from '../../support/lab.ts';
import { answer, Visitor } from '../../support/visitor.ts';
import { PATIENTLY, QUICK } from '../participant/support.ts';
import { useConsole } from './support.ts';

const { lab, open } = useConsole();
const card = (title: string) => `section:has(h2:text-is("${title}"))`;

test('the overview follows a study as people finish, drop out, fail its checks and decline', async () => {
  const conditions = [{ name: 'first' }, { name: 'second' }];
  const { slug } = await lab.study({ conditions, options: { ...QUICK, catchTrials: 4 } });
  const ui = await open(`/studies/${slug}`);
  await ui.see('From here to live data');

  // Half of the catch trials want the other answer.
  const careless = await new Visitor(lab.server, slug).complete((i) => answer({ droppedFrames: i < 2 ? 1 : 0 }));
  const leaver = new Visitor(lab.server, slug);
  const { id } = (await leaver.start()).body;
  await leaveFor(lab.server, id, 61);
  await lab.server.request('POST', `/api/studies/${slug}/exits`, { body: { query: {}, outcome: 'no-consent' } });

  await ui.reads('.tallies', 'Dropped out 1 50% of starters');
  await ui.page.getByRole('img', { name: '1 person left before the first trial' }).waitFor();
  await ui.reads(card('Excluded from the fit'), 'Under 70% of catch trials right 1 person');
  await ui.reads(card('Excluded from the fit'), careless.id);
  await ui.reads(card('Timing and size'), 'Trials with dropped frames 2 (29%)');
  await ui.reads(card('Balance of conditions'), 'first 1 finished second 0 finished');
  await ui.reads(card('Turned away or withdrawn'), 'Did not consent 1');

  await ui.page.locator('.tally', { hasText: 'Finished' }).click();
  await ui.reads('tbody', `${careless.id} Finished Excluded: under 70% of catch trials right`);
  expect(await ui.page.locator('tbody tr').count()).toBe(1);
});

test('the report grows in place: no script runs in it, it needs no scroll bar, and the reader stays where they are', async () => {
  const { slug } = await lab.study({ options: { variedTurns: 2 } });
  const simulate = () => lab.server.console('POST', `/studies/${slug}/simulations`, { participants: 4, seed: 1 });
  await simulate();
  const ui = await open(`/studies/${slug}/results?kind=simulated`);
  await ui.report.getByText('from 4 simulated observers').first().waitFor();
  expect(await ui.page.locator('iframe.report').getAttribute('sandbox')).toBe('allow-same-origin');
  await ui.page.evaluate(() => scrollTo(0, 900));
  await simulate();
  await ui.report.getByText('from 8 simulated observers').first().waitFor();
  expect(await ui.page.evaluate(() => scrollY)).toBe(900);
  expect(await ui.report.locator('html').evaluate((html) => html.scrollHeight - html.clientHeight)).toBe(0);
  expect((await ui.page.getByText('SIMULATED DATA').first().boundingBox())?.y).toBeGreaterThanOrEqual(0);
});

test('polling rests in a hidden tab, never piles up, and says when the server is gone', async () => {
  const { slug } = await lab.study();
  const ui = await open(`/studies/${slug}/recruit`);
  await ui.page.clock.install();
  await ui.page.reload();
  await ui.see('Send people this link');
  const held: (() => Promise<void>)[] = [];
  const setVisibility = (value: string) =>
    ui.page.evaluate((value) => {
      Object.defineProperty(document, 'visibilityState', { value, configurable: true });
      document.dispatchEvent(new Event('visibilitychange', { bubbles: true }));
    }, value);

  await setVisibility('hidden');
  await ui.page.route(`**/studies/${slug}`, (route) => void held.push(() => route.abort()));
  await ui.page.clock.runFor(60_000);
  expect(held).toHaveLength(0);
  await setVisibility('visible');
  await ui.page.clock.runFor(60_000);
  await expect.poll(() => held.length, PATIENTLY).toBe(1);

  await held[0]();
  await ui.see('The server does not answer');
  await ui.see('Send people this link');
  await ui.page.unrouteAll();
  await ui.page.getByText('The server does not answer').waitFor({ state: 'detached' });
});

test('a credit that SONA refused shows why, and is granted on a retry', async () => {
  let reply = '<Errors><string>Invalid credit_token.</string></Errors>';
  const sona = createServer((_, response) =>
    response.end(
      `<WebstudyCreditResponse><WebstudyCreditResult>${reply}</WebstudyCreditResult></WebstudyCreditResponse>`,
    ),
  );
  await once(sona.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => void sona.close());
  const site = `http://127.0.0.1:${(sona.address() as AddressInfo).port}`;
  const study = await lab.study({ recruiter: { kind: 'sona', site, experimentId: '1', creditToken: 't' } });
  const { id } = await new Visitor(lab.server, study.slug, { survey_code: '4321' }).complete();
  await expect.poll(async () => (await study.run()).credit.lastError, PATIENTLY).toBeTruthy();

  const ui = await open(`/studies/${study.slug}/runs/${id}`);
  await ui.see('Invalid credit_token.');
  await ui.follow('Recruit');
  // As after the server's last attempt.
  await query(lab.server, `update credits set state = 'failed'`);
  await ui.reads(card('SONA credits'), 'Failed 1');
  reply = '<Result><credit_status>G</credit_status></Result>';
  await ui.press('Retry now');
  await ui.reads(card('SONA credits'), 'Granted 1');
});

test('runs are paged and searched, and one shows its trials, resumes by a link and is erased', async () => {
  const study = await lab.study({ recruiter: { kind: 'prolific' } });
  const target = new Visitor(lab.server, study.slug, { PROLIFIC_PID: 'needle' });
  const { id } = (await target.start()).body;
  await target.send(0, answer({ choice: 1, rtMs: 90 }));
  await target.call('PUT', '/events/a', { type: 'focus', at: Date.now(), trial: 0, detail: { focused: false } });
  for (let i = 0; i < 26; i++) await new Visitor(lab.server, study.slug, { PROLIFIC_PID: `hay${i}` }).start();
  const { stdout } = await pragnanz('backup', '--json', ...dataArguments(locationOf(lab.server)));

  const ui = await open(`/studies/${study.slug}/runs`);
  await ui.reads('tbody tr', 'hay25');
  await ui.press('Next runs');
  await ui.reads('tbody tr', 'hay0');
  await ui.fill('Search by run or recruiter’s ID', 'NEEDL');
  await ui.reads('tbody tr', 'needle');
  await ui.follow(id);

  const [{ view }] = await lab.server.console('GET', `/studies/${study.slug}/runs/${id}/pictures`);
  const dots = ui.page.getByRole('img', { name: 'Trial 1: Shown' }).locator('circle');
  await ui.page.getByRole('img', { name: 'Trial 1: Model’s grouping' }).waitFor();
  expect(
    await dots.evaluateAll((all) => all.map((dot) => ['cx', 'cy'].map((name) => Number(dot.getAttribute(name))))),
  ).toEqual(view.prompt.shapes[0].points);
  await ui.reads('.trial', 'Excluded: faster than 150 ms');
  await ui.reads('.trial', 'Answer two');
  await ui.reads(card('Events'), 'focused false');

  await ui.press('Make a resume link');
  const person = await lab.visit(await ui.page.locator('.copyable code').innerText());
  await person.complete();
  await ui.reads('.facts-wide', 'Trials 3 ');

  await ui.press('Erase');
  await ui.reads('dialog', JSON.parse(stdout).path);
  await ui.confirm('Erase');
  await ui.see('Erased 1 run for good');
  await ui.see(JSON.parse(stdout).path);

  await ui.follow('Erasure');
  await ui.page.getByLabel('Recruiter’s ID').fill('needle');
  await ui.press('Find their runs');
  await ui.see('No run in any study has the ID “needle”');
  await ui.page.getByLabel('Recruiter’s ID').fill('hay3');
  await ui.press('Find their runs');
  await ui.confirm('Erase');
  await ui.see('Erased 1 run for good');
  expect(await study.runs()).toHaveLength(25);
});

test('a withdrawn person’s answers leave the console, and a preview is never called excluded', async () => {
  const study = await lab.study({ options: { ...QUICK, catchTrials: 4 } });
  const leaver = new Visitor(lab.server, study.slug);
  const { id } = await leaver.complete();
  await leaver.end('withdrawn');
  const ui = await open(`/studies/${study.slug}/runs/${id}`);
  await ui.see('This person withdrew');
  expect((await study.run()).trials).toEqual([]);

  const link = Object.fromEntries(new URL(study.previewUrl).searchParams);
  const preview = await new Visitor(lab.server, study.slug, link).complete(() => answer({ rtMs: 1 }));
  await ui.page.goto(`${lab.server.url}/console/studies/${study.slug}/runs/${preview.id}`);
  await ui.see('Trial 1');
  expect(await ui.page.getByText('Excluded').count()).toBe(0);
});
