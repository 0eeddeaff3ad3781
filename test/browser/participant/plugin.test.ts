import { build } from 'esbuild';
import type { Browser, Page } from 'playwright-core';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { answerSchema } from '../../../experiments/messages.ts';
import { launchParticipantBrowser, Participant } from '../../support/participant.ts';

const dot = { size: 2, shapes: [{ kind: 'disc', centre: [0, 0], diameter: 1 }] };
const view = {
  screens: [{ role: 'stimulus', drawing: dot, ms: 100 }],
  choices: ['a', 'b', 'c'].map((key) => ({ key, label: key })),
  layout: 'row',
  restMs: 0,
};

let browser: Browser;
let page: Page;
beforeAll(async () => {
  const contents = `export { initJsPsych } from 'jspsych';
    export { StimulusPlugin } from './experiments/runtime/trial/stimulus-plugin.ts';`;
  const bundle = await build({ stdin: { contents, resolveDir: '.' }, bundle: true, globalName: 'lib', write: false });
  browser = await launchParticipantBrowser();
  ({ page } = await (await Participant.create(browser, { hz: 60 })).open('data:text/html,<body>'));
  await page.addScriptTag({ content: bundle.outputFiles[0].text });
});
afterAll(() => browser?.close());

test.each([
  ['data-only', 0],
  ['visual', 2],
])('in %s simulation, the plugin gives whole rows that say they are simulated', async (mode, picturesShown) => {
  const { rows, copies } = await page.evaluate(
    async ([mode, view]) => {
      const jsPsych = lib.initJsPsych();
      const trial = { type: lib.StimulusPlugin, view, wording: { question: '?' }, pixelsPerDegree: 40 };
      await jsPsych.simulate([trial, { ...trial, simulation_options: { data: { choice: 2, rtMs: 321 } } }], mode);
      return { rows: jsPsych.data.get().values(), copies: display.copies.splice(0) };
    },
    [mode, view],
  );
  expect(copies).toHaveLength(picturesShown);
  expect(rows[1]).toMatchObject({ choice: 2, rtMs: 321 });
  for (const row of rows) {
    expect(row).toMatchObject({
      trial_type: 'pragnanz-stimulus',
      input: 'simulated',
      intendedFrames: 6,
      shownFrames: 6,
    });
    expect(answerSchema.omit({ calibration: true, seenBefore: true }).strip().safeParse(row).error).toBeUndefined();
  }
});
