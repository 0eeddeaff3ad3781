import Papa from 'papaparse';
import { expect, test } from 'vitest';
import { useConsole } from './support.ts';

const { lab, open } = useConsole();

test('a researcher goes from nothing to a live replication and its data, without a terminal', async () => {
  const ui = await open('', { permissions: ['clipboard-read', 'clipboard-write'] });
  await ui.see('No studies yet');
  await ui.follow('New study');
  await ui.page.getByRole('link', { name: /^One contour or two/ }).click();
  await ui.reads('.form-side', 'Trials for each person 363');

  await ui.fill('Title', 'Réplication 1');
  await ui.fill('Target number of people', '2');
  await ui.field('Prolific').check();
  await ui.unfold('Consent and debrief');
  await ui.fill('Consent text', 'Approved by **our board**.');
  await ui.unfold('Stimuli and procedure');
  const options = {
    'Turning angles (°)': '0, 20, 45',
    'Varied turns': '1',
    'Practice trials': '0',
    'Catch trials': '0',
  };
  for (const [label, text] of Object.entries(options)) await ui.fill(label, text);
  await ui.unfold('Exclusion rules');
  await ui.fill('Fastest answer kept (ms)', '0');
  await ui.reads('.form-side', 'Expected duration about 1 min Trials for each person 3 Stimuli');
  expect(await ui.page.locator('.samples svg').count()).toBe(3);
  await ui.press('Create study');

  await ui.reads('.page-head', 'Réplication 1 Draft');
  await ui.press('Launch');
  await ui.confirm('Launch now');
  const copy = async (what: string) => {
    await ui.press(`Copy ${what}`);
    return ui.page.evaluate(() => navigator.clipboard.readText());
  };
  await ui.see('Paste this as the study’s URL');
  const link = await copy('the participants’ link');
  const code = await copy('the code for Completed');
  expect(link).toContain(`${lab.server.url}/s/replication-1?PROLIFIC_PID={{%PROLIFIC_PID%}}`);
  await ui.follow('Overview');

  const person = await lab.visit(link.replace(/\{\{%(\w+)%\}\}/g, 'my-$1'));
  expect(await person.reach('consent')).toContain('Approved by our board.');
  await person.complete((count) => count % 2);
  await person.page.getByText(code).waitFor();

  await ui.reads('.tallies', 'Finished 1 of 2');
  await ui.see('3 answers from 1 person');
  await ui.follow('Data');
  const { name, bytes } = await ui.download('trials.csv');
  expect(name).toBe('replication-1-trials.csv');
  const rows = Papa.parse(String(bytes).trim(), { header: true }).data as Record<string, string>[];
  expect(rows.map(({ answer }) => answer)).toEqual(['one', 'two', 'one']);
  expect(String(bytes)).not.toContain('my-PROLIFIC_PID');
  await ui.page.getByLabel('Include recruiters’ IDs').check();
  expect(String((await ui.download('trials.csv')).bytes)).toContain('my-PROLIFIC_PID');

  await ui.press('Pause');
  await ui.reads('.page-head', 'Paused');
  await ui.press('Close');
  await ui.confirm('Close study');
  await ui.reads('.page-head', 'Closed');
  expect((await lab.server.console('GET', '/studies/replication-1')).status).toBe('closed');
});

test('a newcomer previews a task that has no study, and sees their answers against the model', async () => {
  const ui = await open();
  await ui.press('Preview One cluster or two');
  await ui.page.waitForURL(/\/s\/clusters\?preview=/);
  const person = await lab.visit(ui.page.url());
  await ui.page.goBack();
  await ui.see('No previews yet');

  await person.complete((count) => count % 2);
  await ui.report.getByText('Your answers against the model').waitFor();
  await ui.reads('.switch', 'People 0 Previews 1 Simulated 0');
});

test('the secret leaves the address, outlasts a reload, and goes on signing out', async () => {
  const ui = await open('/new');
  await ui.see('Choose a task');
  expect(ui.page.url()).toBe(`${lab.server.url}/console/new`);
  await ui.page.reload();
  await ui.press('Sign out');
  await ui.see('The server prints the console’s link');
  expect(await ui.page.evaluate(() => JSON.stringify(localStorage))).toBe('{}');

  await ui.fill('Console link or secret', 'wrong');
  await ui.page.keyboard.press('Enter');
  await ui.see('did not accept that secret');
  await ui.fill('Console link or secret', ` ${lab.server.url}/console#secret=${lab.server.secret} `);
  await ui.page.keyboard.press('Enter');
  await ui.see('Choose a task');
});

test('a study is made and launched by keyboard alone', async () => {
  const { page, see } = await open('/new/association');
  async function activate(text: string) {
    await see(text);
    const focused = () => page.evaluate(() => document.activeElement?.closest('a, button')?.textContent);
    for (let presses = 0; (await focused()) !== text; presses++) {
      expect(presses).toBeLessThan(60);
      await page.keyboard.press('Tab');
    }
    await page.keyboard.press('Enter');
  }
  await activate('Create study');
  await see('From here to live data');
  await activate('Launch');
  await activate('Launch now');
  await see('Send people this link');
});
