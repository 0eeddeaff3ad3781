import { unzipSync } from 'fflate';
import { expect, test } from 'vitest';
import { Visitor } from '../../support/visitor.ts';
import { useConsole } from './support.ts';

const { lab, open } = useConsole();

test('simulated observers are labelled on every page and file, and never counted with people', async () => {
  const { slug } = await lab.study({ options: { variedTurns: 2, catchTrials: 0 } });
  await new Visitor(lab.server, slug).complete();
  const ui = await open(`/studies/${slug}/simulate`);
  await ui.fill('Observers', '0');
  await ui.press('Simulate observers');
  await ui.see('Give a whole number of 1 or more.');
  await ui.fill('Observers', '6');
  await ui.fill('Slope', '1.5');
  await ui.fill('SD of the slope', '0');
  await ui.press('Simulate observers');
  await ui.follow('See their results');
  expect((await lab.server.storedRuns(slug, 'simulated')).map(({ run }) => run.observer.slope)).toEqual(
    Array(6).fill(1.5),
  );

  const labelled = () => ui.reads('.simulated', 'SIMULATED DATA');
  await ui.report.getByText('from 6 simulated observers').first().waitFor();
  await labelled();
  await ui.follow('Runs');
  await ui.page.locator('tbody tr').nth(5).waitFor();
  await labelled();
  // A run says what it is, even where its address does not.
  await ui.page.goto(
    await ui.page
      .locator('tbody a')
      .first()
      .evaluate((link: HTMLAnchorElement) => link.origin + link.pathname),
  );
  await labelled();

  await ui.follow('Overview');
  await ui.reads('.tallies', 'Started 1 ');
  await ui.see('49 answers from 1 person');
  await ui.follow('Data');
  await ui.follow('Simulated 6');
  await labelled();
  expect((await ui.download('fits.csv')).name).toBe(`${slug}-SIMULATED-fits.csv`);
  expect(Object.keys(unzipSync((await ui.download('figures.zip')).bytes))).toContain('answers.png');

  const exported = await ui.download('export.zip');
  await ui.follow('Studies');
  await ui.follow('New study');
  await ui.upload('Choose a zip', exported.name, exported.bytes);
  await ui.see(`There is already a study named "${slug}"`);
  await ui.fill('Rename the imported study', 'restored');
  await ui.upload('Choose a zip', exported.name, exported.bytes);
  await ui.follow('Open restored');
  await ui.reads('.switch', 'People 0 Previews 0 Simulated 6');
});

test('the random slope, the hyperparameters and power come from the console as from the API', async () => {
  const { slug } = await lab.study({ options: { turnsDeg: [-45, 0, 20, 45], variedTurns: 1, trialsPerLevel: 12 } });
  await lab.server.console('POST', `/studies/${slug}/simulations`, { participants: 6, slopeSd: 0.2, seed: 1 });
  const ui = await open(`/studies/${slug}/results?kind=simulated`);
  await ui.report.getByText('Other fits').waitFor();
  expect(await ui.report.getByText(/^Random slope|hyperparameters$/).count()).toBe(0);
  await ui.page.getByLabel('A random slope').check();
  await ui.report
    .getByText(/^Random slope/)
    .first()
    .waitFor();
  await ui.page.getByLabel('The model’s hyperparameters').check();
  await ui.report.getByRole('heading', { name: 'The model’s hyperparameters' }).waitFor();
  expect(String((await ui.download('Fits')).bytes)).toMatch(/randomSlope.*hyperparameters/s);

  await ui.follow('Simulate');
  await ui.fill('Slope', '0.3');
  await ui.fill('SD of the slope', '0.1');
  await ui.fill('People', '4');
  await ui.press('Estimate power');
  const { goals } = await lab.server.console('POST', `/studies/${slug}/power`, {
    slope: 0.3,
    slopeSd: 0.1,
    participants: 4,
  });
  await ui.reads('.goal', `4 people give ${Math.round(100 * goals[0].tried[0].power)}% power`);
  await ui.reads('.simulated', 'SIMULATED');
});

test('a download that the server refuses says why', async () => {
  const { slug } = await lab.study();
  const ui = await open(`/studies/${slug}/settings`);
  await ui.page.route('**/tickets', (route) =>
    route.fulfill({ json: { url: `/api/console/studies/${slug}/files/study.json` } }),
  );
  await ui.press('Save as a study file');
  await ui.reads('[role="alert"]', 'This needs the researcher’s secret');
});
