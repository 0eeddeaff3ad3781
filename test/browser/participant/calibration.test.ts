import { expect, test } from 'vitest';
import { loseBall, matchCard } from './calibrating.ts';
import { column, eventsOf, QUICK, useLab, zoom } from './support.ts';

const lab = useLab();

const tan = (degrees: number) => Math.tan((degrees * Math.PI) / 180);
const mean = (values: number[]) => values.reduce((sum, value) => sum + value) / values.length;
const lastCalibration = (run) => eventsOf(run, 'calibration').at(-1).detail;

async function startMeasuring(mode: string, settings = {}) {
  const study = await lab.study({ calibration: { mode }, ...settings });
  const person = await lab.visit(study.url);
  expect(await person.proceed()).toBe('calibration');
  await person.click('Start measuring');
  return { study, person };
}

test('the distance is the offset over tan 13.5°, without the outlier, and sets the stimulus’s size', async () => {
  const { study, person } = await startMeasuring('require');
  await matchCard(person, 426, 430);
  const [first, second, , ...rest] = await loseBall(person, 590, 600, 250, 610, 600);
  const pixelsPerCm = 428 / 8.56;
  const distanceCm = mean([first, second, ...rest]) / pixelsPerCm / tan(13.5);
  const pixelsPerDegree = 2 * tan(0.5) * distanceCm * pixelsPerCm;

  await person.proceed();
  const { size } = JSON.parse(await person.page.locator('#study').textContent()).task;
  const { width } = await person.page.locator('canvas').boundingBox();
  expect(Math.abs(width - size * pixelsPerDegree)).toBeLessThanOrEqual(2);
  await person.answer();
  await person.page.reload();
  expect(await person.complete()).toBe('finished');

  const run = await study.run();
  expect(run.run.calibration).toBe('measured');
  expect(eventsOf(run, 'calibration')[0].detail.distanceCm).toBeCloseTo(distanceCm, 2);
  for (const trial of run.trials) {
    expect(trial).toMatchObject({ calibration: 'measured', pixelsPerDegree: expect.closeTo(pixelsPerDegree, 2) });
  }
});

test('each bad measurement gets its own advice and a retry, and giving up falls back on the card', async () => {
  const { study, person } = await startMeasuring('offer');
  const retryAfter = async (advice: string) => {
    expect(await person.reach('calibration')).toContain(advice);
    await person.click('Try again');
  };
  await person.click('They match');
  await person.click('They match');
  await retryAfter('too far apart');
  await matchCard(person, 428, 428);
  await loseBall(person, 200, 400, 200, 400, 300);
  await retryAfter('very different places');
  await matchCard(person, 428, 428);
  await loseBall(person, 170, 170, 170, 170, 170);
  await retryAfter('unlikely distance');
  await matchCard(person, 428, 428);
  await person.page.evaluate(() => {
    display.holds = () => false;
  });
  await person.click('Start the ball');
  expect(await person.reach('calibration')).toContain('sit closer');
  await person.click('Continue without measuring');
  await person.complete();

  const run = await study.run();
  const problems = eventsOf(run, 'calibration').map(({ detail }) => detail.problem ?? detail.method);
  expect(problems).toEqual(['cards-differ', 'scattered', 'implausible', 'too-far', 'failed']);
  expect(run.run.calibration).toBe('failed');
  expect(run.trials[0]).toMatchObject({ calibration: 'failed', pixelsPerDegree: expect.closeTo(50 * 114 * tan(0.5)) });
});

test('a required calibration that leaves no room for the stimulus ends in being screened out', async () => {
  const { study, person } = await startMeasuring('require', { options: { ...QUICK, spacing: 2 } });
  await matchCard(person, 700, 700);
  await loseBall(person, 1150, 1150, 1150, 1150, 1150);
  expect(await person.reach('calibration')).toContain('would not fit');
  await person.click('I cannot: leave the study');
  await person.reach('screened-out');
  expect((await study.run()).run).toMatchObject({ status: 'screened-out', savedTrials: 0 });
});

test('an offer can be declined, and the run says so', async () => {
  const study = await lab.study({ calibration: { mode: 'offer' } });
  const person = await lab.visit(study.url);
  await person.proceed();
  await person.click('Continue without measuring');
  await person.complete();
  const { run, trials } = await study.run();
  expect(run.calibration).toBe('declined');
  expect(trials[0]).toMatchObject({ calibration: 'declined', pixelsPerDegree: 40 });
});

test('a zoom is noticed, and the calibration repeats', async () => {
  const { study, person } = await startMeasuring('require');
  await matchCard(person, 400, 400);
  await loseBall(person, 500, 500, 500, 500, 500);
  await person.proceed();
  await zoom(person.page, 1.25);
  await person.answer();
  expect(await person.reach('calibration')).toContain('measure again');
  await person.click('Start measuring');
  await matchCard(person, 320, 320);
  await loseBall(person, 400, 400, 400, 400, 400);
  await person.complete();

  const { trials } = await study.run();
  expect(column(trials, 'zoomChanged')).toEqual([true, false, false]);
  expect(trials[0].pixelsPerDegree / trials[1].pixelsPerDegree).toBeCloseTo(1.25, 1);
});

test('lab values need no measuring, survive a zoom, and let the next person start', async () => {
  const study = await lab.study({ calibration: { mode: 'lab', screenWidthCm: 36, distanceCm: 70 } });
  const person = await lab.visit(study.url);
  await person.complete(async (count) => {
    if (count === 1) await zoom(person.page, 2);
    return 0;
  });
  const run = await study.run();
  const scale = (1440 / 36) * 70 * 2 * tan(0.5);
  expect(column(run.trials, 'pixelsPerDegree')).toEqual(
    [scale, scale, scale / 2].map((value) => expect.closeTo(value)),
  );
  expect(lastCalibration(run).method).toBe('lab');

  await person.click('Start the next participant');
  await person.reach('consent');
  await person.answerEach([0]);
  expect(await study.runs()).toHaveLength(2);
});
