import { beforeAll, expect, test } from 'vitest';
import { leaveFor } from '../../support/lab.ts';
import { PHONE } from '../../support/participant.ts';
import { answer, DEVICE, Visitor } from '../../support/visitor.ts';
import { expectAccessible, QUICK } from '../participant/support.ts';
import { useConsole } from './support.ts';

const { lab, open } = useConsole();

/** Markup in every place that holds a researcher's or a participant's text, with a word too long for a phone. */
const MARKUP = `</title></textarea><img src=x class=injected>"'&amp;${'w'.repeat(70)}`;
let run: string;
let ownRun: string;

beforeAll(async () => {
  const { server } = lab;
  const texts = { title: MARKUP, contact: MARKUP, consent: MARKUP, wording: { question: MARKUP } };
  await server.createStudy('live', 'contour', {
    ...texts,
    options: QUICK,
    target: 5,
    conditions: [{ name: 'a' }, { name: 'b', options: { stimulusMs: 100 } }],
    recruiter: { kind: 'prolific', finishedCode: MARKUP.slice(0, 100) },
    demographics: [{ name: 'job', text: MARKUP }],
  });
  const person = new Visitor(server, 'live', { PROLIFIC_PID: 'first' });
  const start = {
    query: person.query,
    device: { ...DEVICE, userAgent: MARKUP },
    consentVersion: (await person.page()).consent.version,
  };
  run = (await server.request('POST', '/api/studies/live/runs', { token: person.token, body: start })).body.id;
  await person.call('PUT', '/demographics', { job: MARKUP });
  await person.call('PUT', '/events/a', { type: 'zoom', at: 0, trial: 0, detail: { note: MARKUP } });
  await person.complete();
  const leaver = new Visitor(server, 'live', { PROLIFIC_PID: 'second' });
  const { id } = (await leaver.start()).body;
  await leaver.send(0, answer({ rtMs: 10 }));
  await leaveFor(server, id, 61);
  await server.console('POST', '/studies/live/simulations', { participants: 2 });

  await server.console('POST', '/studies', { slug: 'draft', experiment: 'lattice' });
  await server.createStudy('own', 'jspsych', { options: { url: 'https://lab.example/' }, conditions: [{ name: 'a' }] });
  const visitor = new Visitor(server, 'own');
  ownRun = (await visitor.start()).body.id;
  await visitor.send(0, { data: { stimulus: MARKUP, [MARKUP]: [MARKUP] } });
});

test.each([
  ['a laptop', {}],
  ['a phone', PHONE],
])('on %s every page is accessible, fits the screen and keeps text as text', async (_, device) => {
  const ui = await open('', device);
  async function check(name: string, expected: string) {
    await ui.see(expected);
    await ui.page.waitForFunction(() => !document.querySelector('.loading, .trial .blank'));
    await expectAccessible(ui.page, `console-${name}`);
    for (const frame of ui.page.frames()) expect(await frame.locator('.injected').count()).toBe(0);
  }
  const visit = (path: string) => ui.page.goto(`${lab.server.url}/console${path}`);

  await check('studies', MARKUP);
  const pages = {
    '/new': 'Choose a task',
    '/new/jspsych': 'Nothing uploaded yet',
    '/nowhere': 'no page at this address',
    '/studies/nothing': 'There is no study named',
    '/studies/draft': 'From here to live data',
    '/studies/draft/results': 'Nobody has taken part yet',
    '/studies/draft/simulate': 'How many people do you need?',
    '/studies/live': 'The fit so far',
    '/studies/live/recruit': 'Add a completion path',
    '/studies/live/runs': 'second',
    [`/studies/live/runs/${run}`]: `note ${MARKUP}`,
    '/studies/live/results?kind=simulated': 'Also fit',
    '/studies/live/data': 'The whole dataset',
    '/studies/own': 'Nobody has dropped out',
    [`/studies/own/runs/${ownRun}`]: `stimulus ${MARKUP}`,
  };
  for (const [path, expected] of Object.entries(pages)) {
    await visit(path);
    await check(path.replace(/\W+/g, '-'), expected);
  }

  for (const path of ['settings', 'copy']) {
    await visit(`/studies/live/${path}`);
    await ui.see('Expected duration');
    for (const fold of await ui.page.locator('summary').all()) await fold.click();
    await ui.press('Show formatted Consent text');
    await ui.fill('Target number of people', 'many');
    await check(path, 'Give a whole number');
    await ui.press('Reset');
  }

  await visit('/studies/draft');
  await ui.press('Launch');
  await check('launch', 'Launch this study?');
  await visit('/erase');
  await ui.page.getByLabel('Recruiter’s ID').fill('first');
  await ui.press('Find their runs');
  await check('erase', 'No backup holds this person');
  await ui.confirm('Cancel');
  await ui.press('Sign out');
  await check('sign-in', 'Open the console');
});
