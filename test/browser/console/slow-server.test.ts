import sharp from 'sharp';
import { expect, test } from 'vitest';
import { Visitor } from '../../support/visitor.ts';
import { useConsole } from './support.ts';

const { lab, open } = useConsole();

test('a form takes no typing during a save, and its reply pulls nobody away from another page', async () => {
  const ui = await open('/new/contour');
  await ui.fill('Link name', 'slow');
  const release = await ui.hold('**/api/console/studies');
  await ui.press('Create study');
  await ui.page.locator('#field-title:disabled').waitFor();

  await ui.follow('Studies');
  release();
  await ui.see('/s/slow');
  expect(ui.page.url()).toBe(`${lab.server.url}/console`);
});

test('a change of design asks before it discards, also while the last verdict on the form is out of date', async () => {
  const { slug } = await lab.study();
  await lab.server.console('POST', `/studies/${slug}/simulations`, { participants: 2 });
  const ui = await open(`/studies/${slug}/settings`);
  await ui.unfold('Stimuli and procedure');
  await ui.fill('Stimulus seed', '7x');
  await ui.see('One setting needs a fix');
  await ui.hold('**/drafts');
  await ui.fill('Stimulus seed', '7');
  await ui.press('Save changes');
  await ui.reads('dialog', 'the study loses 2 simulated runs');
});

test('a study cannot be made without the images that are on their way', async () => {
  const ui = await open();
  await ui.hold('**/drafts');
  const release = await ui.hold('**/api/console/images');
  await ui.page.goto(`${lab.server.url}/console/new/scenes`);
  await ui.unfold('Stimuli and procedure');
  const png = sharp({ create: { width: 160, height: 160, channels: 3, background: 'orange' } }).png();
  await ui.upload('Add images', 'orange.png', await png.toBuffer());
  const create = (disabled: boolean) => ui.page.getByRole('button', { name: 'Create study', disabled }).waitFor();
  await create(true);
  release();
  await create(false);
  expect(await ui.page.locator('.thumbnails img').count()).toBe(1);
});

test('an erasure is confirmed only once its runs are shown, and cannot seem cancelled while it goes on', async () => {
  const study = await lab.study();
  const { id } = await new Visitor(lab.server, study.slug).complete();
  const ui = await open(`/studies/${study.slug}/runs/${id}`);
  const button = (name: string) => ui.page.getByRole('dialog').getByRole('button', { name });
  const showRuns = await ui.hold('**/people/*');
  await ui.press('Erase');
  expect(await button('Erase').isDisabled()).toBe(true);
  showRuns();
  await ui.reads('dialog', '3 trials');

  const erase = await ui.hold('**/people/*');
  await ui.confirm('Erase');
  await button('Cancel').and(ui.page.locator(':disabled')).waitFor();
  erase();
  await ui.see('Erased 1 run for good');
});
