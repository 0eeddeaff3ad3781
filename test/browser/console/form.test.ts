import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { zipSync } from 'fflate';
import sharp from 'sharp';
import { expect, test } from 'vitest';
import { scratchFolder } from '../../support/command.ts';
import { Visitor } from '../../support/visitor.ts';
import { PATIENTLY } from '../participant/support.ts';
import { useConsole } from './support.ts';

const { lab, open } = useConsole();
const stored = (slug: string) => lab.server.console('GET', `/studies/${slug}`);

test('every option of every task has a labelled control', async () => {
  const { tasks } = await lab.server.console('GET', '/installation');
  const ui = await open();
  // So that no task's stimuli have to be made.
  await ui.page.route('**/drafts', (route) => route.abort());
  for (const { name, options } of tasks) {
    await ui.page.goto(`${lab.server.url}/console/new/${name}`);
    await ui.see('The basics');
    const labels = (await ui.page.locator('label, legend').allTextContents()).join('\n');
    for (const { title } of Object.values<{ title: string }>(options.properties)) expect(labels).toContain(title);
  }
});

test('an error stands beside its field, which saving unfolds and focuses', async () => {
  await lab.server.createStudy('taken', 'contour');
  const ui = await open('/new/contour');
  const beside = (label: string, text: string) => ui.reads(`.field:has(> label:text-is("${label}"))`, text);
  await ui.unfold('Stimuli and procedure');
  await ui.fill('Dot spacing (°)', '0,9');
  await beside('Dot spacing (°)', 'Give a number from 0.2 to 4, with a point for decimals.');
  await ui.fill('Dot spacing (°)', '0.9');
  await ui.fill('Turning angles (°)', '10, 10');
  await beside('Turning angles (°)', 'Give each level once.');

  await ui.unfold('Stimuli and procedure');
  await ui.press('Create study');
  await ui.page.locator('[id="field-options.turnsDeg"]:focus').waitFor();
  await ui.fill('Turning angles (°)', '10, 20');
  await ui.fill('Link name', 'taken');
  await ui.press('Create study');
  await beside('Link name', 'There is already a study named "taken".');
});

test('conditions, questions, calibration and wording are saved as typed, and survive a look at another tab', async () => {
  const { slug } = await lab.study();
  const ui = await open(`/studies/${slug}/settings`);
  await ui.unfold('Conditions');
  for (const name of ['dropped', 'free', 'brief']) {
    await ui.press('Add condition');
    await ui.fill('Name', name);
  }
  await ui.page.getByLabel('Options that differ').last().selectOption('Stimulus (ms)');
  await ui.fill('Stimulus (ms)', '150');
  await ui.press('Remove condition 1');
  await ui.unfold('Demographics');
  await ui.press('Add question');
  await ui.fill('Column name', 'hand');
  await ui.fill('Question', 'Which hand?');
  await ui.field('Choices').pressSequentially('Left hand\nRight, mostly\n');
  await ui.unfold('Screen');
  await ui.field('Calibration').selectOption('Lab');
  await ui.field('Lab screen width (cm)').pressSequentially('52.05');
  await ui.fill('Lab viewing distance (cm)', '60');
  await ui.unfold('Language and wording');
  await ui.fill('Search the wording', 'one curve or');
  await ui.page.getByLabel('One curve or two?').fill('Eine Kurve oder zwei?');

  await ui.follow('Recruit');
  await ui.follow('Settings');
  await ui.press('Save changes');
  await ui.see('Saved.');
  const { conditions, demographics, calibration, wording } = (await stored(slug)).settings;
  expect({ conditions, demographics, calibration, wording }).toEqual({
    conditions: [
      { name: 'free', options: {} },
      { name: 'brief', options: { stimulusMs: 150 } },
    ],
    demographics: [{ name: 'hand', text: 'Which hand?', choices: ['Left hand', 'Right, mostly'] }],
    calibration: { mode: 'lab', screenWidthCm: 52.05, distanceCm: 60 },
    wording: { question: 'Eine Kurve oder zwei?' },
  });
});

test('a change of design asks before it discards simulations, and a started study is frozen', async () => {
  const { slug } = await lab.study();
  await lab.server.console('POST', `/studies/${slug}/simulations`, { participants: 2 });
  const ui = await open(`/studies/${slug}/settings`);
  await ui.unfold('Stimuli and procedure');
  await ui.fill('Stimulus seed', '7');
  await ui.see('saving discards 2 simulated runs');
  await ui.press('Save changes');
  await ui.confirm('Cancel');
  expect((await stored(slug)).counts.simulated.started).toBe(2);
  await ui.press('Save changes');
  await ui.confirm('Save and discard');
  await ui.see('Saved.');
  expect(await stored(slug)).toMatchObject({ settings: { seed: 7 }, counts: { simulated: { started: 0 } } });

  await new Visitor(lab.server, slug).start();
  await ui.see('A person has started this study');
  expect(await ui.field('Stimulus seed').isDisabled()).toBe(true);
  expect(await ui.page.getByRole('button', { name: 'Delete' }).count()).toBe(0);
  await ui.fill('Target number of people', '40');
  await ui.press('Save changes');
  await expect.poll(async () => (await stored(slug)).target, PATIENTLY).toBe(40);
});

test('a copy and a study file replicate the design, without the recruiter’s codes', async () => {
  const original = await lab.study({ title: 'First', seed: 9, recruiter: { kind: 'prolific', finishedCode: 'OURS' } });
  const ui = await open(`/studies/${original.slug}/settings`);
  const file = await ui.download('Save as a study file');
  await ui.follow('Copy study');
  await ui.fill('Link name', 'copied');
  await ui.press('Create study');
  await ui.see('From here to live data');
  const copy = (await stored('copied')).settings;
  expect(copy).toEqual({ ...original.settings, recruiter: expect.objectContaining({ kind: 'prolific' }) });
  expect(copy.recruiter.finishedCode).not.toBe('OURS');

  await ui.follow('Settings');
  await ui.press('Delete');
  await ui.confirm('Delete study');
  await ui.follow('New study');
  await expect(stored('copied')).rejects.toThrow('404');
  await ui.upload('Choose a study file', 'notes.json', 'not a study');
  await ui.see('The study file is not JSON');
  await ui.upload('Choose a study file', file.name, file.bytes);
  await ui.press('Create study');
  await ui.see('From here to live data');
  expect((await stored('first')).settings).toEqual({
    ...original.settings,
    recruiter: { kind: 'link', completionCode: '' },
  });
});

test('uploaded images become the stimuli', async () => {
  const half = {
    input: { create: { width: 80, height: 160, channels: 3 as const, background: 'blue' } },
    left: 0,
    top: 0,
  };
  const png = await sharp({ create: { width: 160, height: 160, channels: 3, background: 'orange' } })
    .composite([half])
    .png()
    .toBuffer();
  const ui = await open('/new/scenes');
  await ui.unfold('Stimuli and procedure');
  await ui.upload('Add images', 'notes.png', 'no image');
  await ui.see('notes.png: The image cannot be used');
  await ui.upload('Add images', 'halves.png', png);
  const address = await ui.page.locator('.thumbnails img').getAttribute('src');
  await ui.page.locator(`.samples image[href="${address}"]`).first().waitFor();
});

test('an experiment of one’s own is uploaded as a folder or a zip, and a bad upload leaves no study', async () => {
  const ui = await open('/new/jspsych');
  await ui.fill('Link name', 'own');
  await ui.upload('Choose a zip', 'task.zip', zipSync({ 'task.js': new Uint8Array(1) }));
  await ui.press('Create study');
  await ui.see('needs an index.html at the top of its folder');
  await expect(stored('own')).rejects.toThrow('404');

  const folder = scratchFolder();
  mkdirSync(join(folder, 'img'));
  for (const name of ['index.html', 'img/a.svg', '.env']) writeFileSync(join(folder, name), name);
  await ui.field('Choose a folder').setInputFiles(folder);
  await ui.press('Create study');
  await ui.see('From here to live data');
  expect((await stored('own')).hostedFiles.sort()).toEqual(['img/a.svg', 'index.html']);

  await ui.follow('Settings');
  await ui.upload('Choose a zip', 'task.zip', zipSync({ 'task/index.html': new Uint8Array(1) }));
  await ui.press('Save changes');
  await ui.see('1 file on the server');
});

test('a SONA draft gives its link first, and launches only with what credit needs, saved', async () => {
  const recruiter = { kind: 'sona', site: 'https://school.example' };
  await lab.server.console('POST', '/studies', { slug: 'sona', experiment: 'contour', settings: { recruiter } });
  const ui = await open('/studies/sona/recruit');
  await ui.see('/s/sona?survey_code=%SURVEY_CODE%');
  await ui.press('Launch');
  await ui.confirm('Launch now');
  await ui.see('First fill these in, in the settings: Experiment ID and Credit token.');
  await ui.follow('Change the settings');
  await ui.fill('Experiment ID', '12');
  await ui.fill('Credit token', 'abc');
  await ui.press('Launch');
  await ui.reads('dialog', 'Your changes to the settings are not saved');
  await ui.confirm('Cancel');
  await ui.press('Save changes');
  await ui.see('Saved.');
  await ui.press('Launch');
  await ui.confirm('Launch now');
  await ui.reads('.page-head', 'Open');
});
