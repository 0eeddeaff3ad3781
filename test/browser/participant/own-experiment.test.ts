import { once } from 'node:events';
import { cpSync, readFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { pragnanz, scratchFolder } from '../../support/command.ts';
import { dataArguments, leaveFor, locationOf } from '../../support/lab.ts';
import { column, eventsOf, expectAccessible, PATIENTLY, useLab } from './support.ts';

const lab = useLab();

const EXAMPLE = 'examples/own-experiment';
const PAID = { recruiter: { kind: 'link', completionCode: 'PAY-ME' } };

/** Serves a script, after jsPsych and the extension, from an origin that a new study allows. */
async function ownStudy(script: string, settings = {}) {
  const library = ['jspsych', '@jspsych/plugin-html-keyboard-response']
    .map((name) => readFileSync(`node_modules/${name}/dist/index.browser.min.js`, 'utf8'))
    .join('\n');
  const html = `<!doctype html><html lang="en"><meta charset="utf-8"><title>Own</title><script src="/library.js"></script>
    <script src="${lab.server.url}/assets/extension/pragnanz.js"></script><body><script>
    const extensions = [{ type: jsPsychExtensionPragnanz }];
    const ask = (stimulus, more) => ({ type: jsPsychHtmlKeyboardResponse, stimulus, ...more });
    ${script}</script>`;
  const site = createServer(({ url }, response) => {
    response.setHeader('Content-Type', url === '/library.js' ? 'text/javascript' : 'text/html');
    response.end(url === '/library.js' ? library : html);
  }).listen(0, '127.0.0.1');
  await once(site, 'listening');
  onTestFinished(() => void site.close());
  const address = `http://127.0.0.1:${site.address().port}/`;
  return { address, ...(await lab.study({ ...PAID, options: { url: address }, ...settings }, 'jspsych')) };
}

const THREE = `initJsPsych({ extensions }).run([ask('first'), ask('second'), ask('third')]);`;

async function agree(study) {
  const person = await lab.visit(study.url, { hz: 0 });
  await person.click('I agree to take part');
  return person;
}

async function press({ page }, ...stimuli: string[]) {
  for (const stimulus of stimuli) {
    await page.getByText(stimulus, { exact: true }).waitFor();
    await page.keyboard.press('x');
  }
}

const rows = async (study) => column((await study.run()).trials, 'data');
const expectStored = (study, stimuli: string[]) =>
  expect.poll(async () => column(await rows(study), 'stimulus'), PATIENTLY).toEqual(stimuli);

test('the example, of stock plugins only, is hosted, saved and exported, and cannot act as the researcher', async () => {
  const folder = scratchFolder();
  cpSync(EXAMPLE, folder, { recursive: true });
  for (const [path] of readFileSync(`${EXAMPLE}/index.html`, 'utf8').matchAll(/node_modules[^"]+/g)) {
    cpSync(path, join(folder, path));
  }
  const data = dataArguments(locationOf(lab.server));
  expect((await pragnanz('study', 'create', 'jspsych', '--slug', 'own', '--folder', folder, ...data)).status).toBe(0);
  const study = lab.describe(await lab.server.console('GET', '/studies/own'));

  const person = await lab.visit(`${lab.server.url}/#secret=${lab.server.secret}`, { hz: 0 });
  const { page } = person;
  await page.getByText('own').first().waitFor();
  await person.open(study.url);
  await person.click('I agree to take part');
  await page.getByRole('button', { name: 'Next' }).click();
  expect(new URL(page.url())).toMatchObject({ hash: '', origin: expect.not.stringMatching(`^${lab.server.url}$`) });
  const reach = await page.evaluate(async (server) => {
    const { token } = JSON.parse(sessionStorage['pragnanz /e/own/']);
    const reply = fetch(`${server}/api/console/studies`, { headers: { Authorization: `Bearer ${token}` } });
    const stored = JSON.stringify([localStorage, sessionStorage, document.cookie]);
    return { stored, console: await reply.then(({ status }) => status).catch(() => 'blocked') };
  }, lab.server.url);
  expect(reach).toEqual({ stored: expect.not.stringContaining(lab.server.secret), console: 'blocked' });

  for (const [count, name] of ['Rows', 'Columns', 'Columns', 'Rows'].entries()) {
    await page.waitForFunction((due) => jsPsych.data.get().count() === due, 2 + 2 * count);
    await person.click(name);
  }
  await page.getByRole('textbox').fill('Fine, "thanks"');
  await person.click('Continue');
  await person.reach('finished');

  const stored = await rows(study);
  expect(column(stored, 'trial_index')).toEqual([0, 1, 2, 3, 4, 5, 6, 7, 8, 9]);
  const grids = stored.filter(({ ratio }) => ratio);
  expect(column(grids, 'saw_rows')).toEqual([true, false, false, true]);
  expect(column(grids, 'ratio').sort()).toEqual([0.7, 0.9, 1.1, 1.4]);
  expect(stored.at(-1).response).toEqual({ comments: 'Fine, "thanks"' });
  expect(await lab.server.console('GET', '/studies/own/files/trials.csv')).toMatch(/saw_rows[\s\S]*thanks/);
});

test('rows count on across a reload and a closed tab, and the exit waits for them all', async () => {
  const study = await ownStudy(THREE);
  const person = await agree(study);
  await press(person, 'first');
  await expectStored(study, ['first']);
  await person.page.reload();
  await person.context.route('**/api/run/trials/*', (route) => route.abort());
  await press(person, 'first', 'second', 'third');
  await person.page.getByText('We cannot reach the server').waitFor();
  await expectAccessible(person.page, 'extension-offline');
  await person.page.close();
  expect((await study.run()).run.status).toBe('active');

  await person.context.unroute('**/api/run/trials/*');
  const back = await person.newTab(study.url);
  await back.click('Continue');
  expect(await back.reach('finished')).toContain('PAY-ME');
  await expectStored(study, ['first', 'first', 'second', 'third']);
  expect(column(eventsOf(await study.run(), 'resume'), 'trial')).toEqual([1, 4]);
});

test('a row that is too large, too deep or no JSON leaves a marker, and blocks nothing', async () => {
  const study = await ownStudy(`initJsPsych({ extensions }).run([
    ask('large', { data: { blob: 'é'.repeat(600_000) } }),
    ask('circular', { on_finish: (row) => { row.self = row; } }),
    ask('deep', { data: { nest: JSON.parse('['.repeat(99) + ']'.repeat(99)) } }),
    ask('fine'),
  ]);`);
  const person = await agree(study);
  await press(person, 'large', 'circular', 'deep', 'fine');
  await person.reach('finished');
  const marker = { pragnanz_refused: expect.any(String) };
  expect(await rows(study)).toMatchObject([{ pragnanz_refused: 'too-large' }, marker, marker, { stimulus: 'fine' }]);
  expect(column(eventsOf(await study.run(), 'refused'), 'trial').sort()).toEqual([0, 1, 2]);
});

test('the experiment keeps its own callbacks, and learns its condition and scale', async () => {
  const script = `const jsPsych = initJsPsych({
      extensions,
      on_data_update: (row) => { row.run = jsPsych.extensions.pragnanz.run; },
      on_finish: () => ownEnding(),
    });
    jsPsych.run([ask('only')]);`;
  const study = await ownStudy(script, {
    conditions: [{ name: 'red', options: { colour: '#f00' } }],
    calibration: { mode: 'lab', screenWidthCm: 36, distanceCm: 57.294 },
  });
  const person = await lab.person({ hz: 0 });
  let statusAtOwnEnding: string | undefined;
  await person.context.exposeFunction('ownEnding', async () => {
    statusAtOwnEnding = (await study.run()).run.status;
  });
  await person.open(study.url);
  await person.click('I agree to take part');
  await press(person, 'only');
  await person.reach('finished');
  expect(statusAtOwnEnding).toBe('finished');
  expect((await rows(study))[0].run).toMatchObject({
    condition: { name: 'red', options: { colour: '#f00' } },
    calibration: 'lab',
    pixelsPerDegree: expect.closeTo(40),
  });
});

test.each([
  ['a last page that never ends', `ask('Goodbye', { choices: 'NO_KEYS' })`, 'finished'],
  ['finish()', `ask('+', { on_start: () => jsPsych.extensions.pragnanz.finish() }), ask('never')`, 'finished'],
  ['screenOut()', `ask('+', { on_start: () => jsPsych.extensions.pragnanz.screenOut() })`, 'screened-out'],
])('%s ends the run', async (_, rest, outcome) => {
  const study = await ownStudy(`const jsPsych = initJsPsych({ extensions }); jsPsych.run([ask('first'), ${rest}]);`);
  const person = await agree(study);
  await press(person, 'first');
  await person.reach(outcome);
  await expectStored(study, ['first']);
});

test('a person can withdraw on the experiment’s page, or think better of it', async () => {
  const study = await ownStudy(THREE);
  const person = await agree(study);
  await press(person, 'first');
  await person.page.getByText('second').waitFor();
  await expectAccessible(person.page, 'extension-withdraw', 'body > button');
  person.page.once('dialog', (dialog) => dialog.dismiss());
  await person.click('Withdraw');
  expect(await person.page.locator('button:focus').count()).toBe(0);
  person.page.once('dialog', (dialog) => dialog.accept());
  await person.click('Withdraw');
  await person.reach('withdrawn');
  expect((await study.run()).run.status).toBe('withdrawn');
});

test('a second tab stops the first', async () => {
  const study = await ownStudy(THREE);
  const first = await agree(study);
  await press(first, 'first');
  await expectStored(study, ['first']);
  const second = await first.newTab(study.url);
  await second.click('Continue');
  await first.page.getByRole('button', { name: 'Continue here instead' }).waitFor();
  await expectAccessible(first.page, 'extension-other-tab');
  for (const key of ['Escape', 'Escape', 'x']) await first.page.keyboard.press(key);
  await first.page.getByRole('button', { name: 'Continue here instead' }).waitFor();
  await press(second, 'first', 'second', 'third');
  await second.reach('finished');
  await expectStored(study, ['first', 'first', 'second', 'third']);
});

test('unsent rows of an abandoned run can still be sent', async () => {
  const study = await ownStudy(THREE);
  const person = await agree(study);
  await person.context.route('**/api/run/trials/*', (route) => route.abort());
  await press(person, 'first', 'second');
  await expect.poll(() => person.unsent(), PATIENTLY).toBe(2);
  await person.page.close();
  await leaveFor(lab.server, (await study.run()).run.id, 61);
  await person.context.unroute('**/api/run/trials/*');

  const back = await person.newTab(study.url);
  await back.click('Send any unsaved answers');
  await expectStored(study, ['first', 'second']);
  await back.reach('expired');
});

test('opened without the study’s link, the experiment runs and says that nothing is saved', async () => {
  const study = await ownStudy(THREE);
  const person = await lab.visit(study.address, { hz: 0 });
  expect(await person.page.getByRole('alert').innerText()).toContain('not being saved');
  await expectAccessible(person.page, 'extension-unsaved', '[role=alert]');
  await press(person, 'first', 'second');
  expect(await study.runs()).toEqual([]);
});
