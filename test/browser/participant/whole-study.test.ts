import sharp from 'sharp';
import { expect, test } from 'vitest';
import { readStudy } from '../../../server/studies/study-data.ts';
import { openWorkspace } from '../../../server/workspace.ts';
import { drawingToSvg } from '../../../stimuli/svg.ts';
import { locationOf } from '../../support/lab.ts';
import { column, useLab } from './support.ts';

const lab = useLab();

const BRISK = { practiceTrials: 1, catchTrials: 1, restMs: 0 };
const FLASH = { fixationMs: 30, stimulusMs: 50, maskMs: 50 };

/** For each task, a short study and the answers that count as 1 and as 0. */
const TASKS = {
  lattice: {
    options: { ...BRISK, ...FLASH, ratios: [1, 1.06, 1.12, 1.2, 1.32, 1.6], trialsPerLevel: 4 },
    answer: (one) => (one ? 'b' : 'a'),
  },
  contour: {
    options: { ...BRISK, turnsDeg: [-45, -20, 0, 15, 30], variedTurns: 2 },
    answer: (one) => (one ? 'two' : 'one'),
  },
  parts: {
    options: { ...BRISK, ...FLASH, baseWidths: [0.2, 0.42], lengths: [0.2, 0.6], shapesPerLevel: 3, trialsPerLevel: 6 },
    answer: (one, { choices, correct }) => choices.find((choice) => (choice === correct) === one),
  },
};

/** Keeps a copy of each picture that the stimulus canvas shows. */
function recordCanvas() {
  const { drawImage } = CanvasRenderingContext2D.prototype;
  window.shown = [];
  CanvasRenderingContext2D.prototype.drawImage = function (...args) {
    drawImage.apply(this, args);
    if (this.canvas.isConnected) window.shown.push(createImageBitmap(this.canvas));
  };
}

/** The pictures shown since the last call, as PNG. */
function takePictures() {
  return Promise.all(
    window.shown.splice(0).map(async (copy) => {
      const canvas = document.createElement('canvas');
      canvas.getContext('bitmaprenderer')?.transferFromImageBitmap(await copy);
      return canvas.toDataURL().split(',')[1];
    }),
  );
}

/** How many pixels of a picture differ plainly from the drawing, as another renderer draws it at 40 pixels a degree. */
async function wrongPixels(png: string, drawing) {
  const gray = (image: Buffer) => sharp(image).greyscale().removeAlpha().raw().toBuffer({ resolveWithObject: true });
  const seen = await gray(Buffer.from(png, 'base64'));
  const pixels = seen.info.width;
  const due = await gray(Buffer.from(drawingToSvg({ ...drawing, size: pixels / 40 }, { pixels })));
  return seen.data.filter((level, at) => Math.abs(level - due.data[at]) > 60).length;
}

/** The run's plan, with the model's predictor for each trial. */
async function plannedTrials(slug: string) {
  const workspace = await openWorkspace(locationOf(lab.server));
  return readStudy(workspace, { slug, kind: 'person' }, async (data) => {
    const { plan } = await data.contentsOf(data.runs[0]);
    const values = await data.predictorsOf(column(plan, 'stimulus'));
    return plan.map((trial, i) => ({
      ...trial,
      key: data.stimuli[trial.stimulus].key,
      x: values[i][data.experiment.model.predictors[0]],
    }));
  }).finally(() => workspace.store.close());
}

/** A rule with no chance in it: going up the predictor, the count of 1s follows the logistic curve's running sum. */
function answersByRule(plan) {
  const main = plan.filter(({ role }) => role === 'main').toSorted((a, b) => a.x - b.x);
  const mean = main.reduce((sum, { x }) => sum + x, 0) / main.length;
  const slope = 1.2 / Math.sqrt(main.reduce((sum, { x }) => sum + (x - mean) ** 2, 0) / main.length);
  let owed = 0;
  const ones = new Map();
  for (const trial of main) {
    owed += 1 / (1 + Math.exp(-slope * (trial.x - mean)));
    ones.set(trial, owed >= 0.5);
    if (owed >= 0.5) owed--;
  }
  return { ones, slope, mean };
}

test.each(Object.keys(TASKS))(
  '%s, from consent to the fit',
  async (name) => {
    const { options, answer } = TASKS[name];
    const exclusions = { minRtMs: 0, maxRtMs: 1e6, droppedFrames: false };
    const study = await lab.study({ options, breakEvery: 15, exclusions }, name);
    const person = await lab.person({ hz: 0 });
    await person.context.addInitScript(recordCanvas);
    await person.open(study.url);
    expect(await person.proceed('mouse')).toBe('trial');

    const plan = await plannedTrials(study.slug);
    const { id } = (await study.run()).run;
    const views = column(
      await lab.server.console('GET', `/studies/${study.slug}/runs/${id}/pictures?limit=48`),
      'view',
    );
    const { ones, slope, mean } = answersByRule(plan);
    const pressed = [];
    for (const [index, trial] of plan.entries()) {
      expect(await person.proceed()).toBe('trial');
      const { screens, prompt } = views[index];
      const drawings = [...column(screens, 'drawing'), ...(prompt ? [prompt] : [])];
      const pictures = await person.page.evaluate(takePictures);
      const wrong = await Promise.all(pictures.map((png, i) => wrongPixels(png, drawings[i])));
      expect(wrong).toEqual(drawings.map(() => 0));

      const given = ones.has(trial) ? answer(ones.get(trial), trial) : (trial.correct ?? trial.choices[0]);
      const input = index % 3 === 0 ? 'mouse' : 'keyboard';
      const choice = trial.choices.indexOf(given);
      await person.answer(choice, input);
      pressed.push({ index, choice, input, answer: given, stimulus: trial.key, role: trial.role });
    }
    expect(await person.reach('finished')).toContain(id);
    expect(person.passed).toEqual(['consent', 'instructions', 'instructions', 'practice', 'main', 'break']);

    const { run, trials } = await study.run();
    expect(run).toMatchObject({ status: 'finished', calibration: 'assumed', savedTrials: plan.length });
    expect(trials).toMatchObject(pressed);
    for (const trial of trials) {
      expect(trial).toMatchObject({ pixelsPerDegree: 40, calibration: 'assumed', focusLost: false, seenBefore: false });
      expect(trial.intendedFrames).toBe(name === 'contour' ? null : Math.max(1, Math.round(0.05 * trial.refreshHz)));
      expect(trial.rtMs).toBeGreaterThanOrEqual(trial.shownMs);
    }

    const fit = await lab.server.console('GET', `/studies/${study.slug}/fit`);
    expect(fit).toMatchObject({ trials: ones.size, participants: 1, simulated: false });
    const { estimate, se } = fit.logistic;
    expect(estimate.slope).toBeGreaterThan(slope / 2);
    expect(Math.abs(estimate.slope - slope)).toBeLessThan(2 * se.slope);
    // At the maximum of the likelihood, what was pressed leaves no residual along 1 or the predictor.
    const residual = ([{ x }, one]) => one - 1 / (1 + Math.exp(-estimate.intercept - estimate.slope * x));
    const score = (weight) => [...ones].reduce((sum, entry) => sum + residual(entry) * weight(entry[0].x), 0);
    expect(score(() => 1)).toBeCloseTo(0, 4);
    expect(score((x) => slope * (x - mean))).toBeCloseTo(0, 4);
  },
  400_000,
);

test('a preview ends on its own answers against the model, and can be taken again', async () => {
  const study = await lab.study({ options: { turnsDeg: [0, 20, 45], variedTurns: 2, practiceTrials: 0, restMs: 0 } });
  const person = await lab.visit(study.previewUrl);
  expect(await person.complete((count) => count % 2)).toBe('finished');
  const report = person.page.frameLocator('iframe[sandbox]');
  await report.locator('svg').first().waitFor();
  expect(await report.locator('body').innerText()).toMatch(/preview/i);

  await person.click('Take the preview again');
  await person.reach('consent');
  await person.answerEach([0]);
  expect((await study.runs('preview')).map(({ run }) => run.status)).toEqual(['finished', 'active']);
  expect(await study.runs()).toEqual([]);
});
