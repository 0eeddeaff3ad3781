// Times the default fit of a million trials, from a study's rows and from tables, in seconds of CPU.
// Usage: npx tsx bench/large-fit.ts [study|table|distinct]
// The baseline is the least that any fit does: handing over the rows, or parsing the table with Papa Parse.
import Papa from 'papaparse';
import { type AnswerRow, fitStudy, fitTable } from 'pragnanz/analysis';
import { seededRandom } from 'pragnanz/stimuli';
import { contour } from '../experiments/contour/index.ts';
import { simulatedStudy } from '../test/analysis/support.ts';
import { withCpuSeconds } from './support/cpu-seconds.ts';

const PEOPLE = 3000;
const STIMULI = 343;

async function compare(name: string, baseline: () => unknown, work: () => Promise<{ trials: number }>): Promise<void> {
  const [{ trials }, seconds] = await withCpuSeconds(work);
  const [, least] = await withCpuSeconds(baseline);
  console.log(`${name}: ${trials} trials in ${seconds.toFixed(2)} s, ${(seconds / least).toFixed(1)}× the baseline`);
}

async function study(): Promise<void> {
  const data = await simulatedStudy(contour, { people: PEOPLE, interceptSd: 0.5, slopeSd: 0.2 });
  // Answers are drawn beforehand and kept as bytes, so that neither the time nor the heap counts their making.
  const rows = await data.answersOf(data.runs[0]);
  const byStimulus = (a: AnswerRow, b: AnswerRow): number => a.stimulus - b.stimulus;
  const main = rows.filter(({ role }) => role === 'main').sort(byStimulus);
  const drawn = new Map<string, Uint8Array>();
  for (const run of data.runs) {
    const own = (await data.answersOf(run)).filter(({ role }) => role === 'main').sort(byStimulus);
    drawn.set(
      run.id,
      Uint8Array.from(own, ({ answer }) => contour.answers.indexOf(answer)),
    );
  }
  data.answersOf = async ({ id }) => {
    const answers = drawn.get(id) as Uint8Array;
    return main.map((row, i) => ({ ...row, answer: contour.answers[answers[i]] }));
  };
  const handOver = async (): Promise<void> => {
    for (const run of data.runs) await data.answersOf(run);
  };
  await compare('study', handOver, () => fitStudy(data));
}

async function table(name: string, distinct: boolean): Promise<void> {
  const random = seededRandom(1);
  const levels = Array.from({ length: STIMULI }, () => random.uniform(-5, 2));
  const people = Array.from({ length: PEOPLE }, (_, person) => {
    const intercept = random.normal(1, 0.5);
    const xs = distinct ? levels.map(() => random.uniform(-5, 2)) : levels;
    return xs
      .map((x) => `p${person},${x.toFixed(8)},${Number(random.uniform() < 1 / (1 + Math.exp(-intercept - x)))}`)
      .join('\n');
  });
  const text = `person,x,y\n${people.join('\n')}`;
  await compare(
    name,
    () => Papa.parse(text),
    () => fitTable(text, { predictor: 'x', response: 'y', participant: 'person' }),
  );
}

const cases = {
  study,
  table: () => table('table', false),
  distinct: () => table('table, every predictor distinct', true),
};
for (const [name, run] of Object.entries(cases)) if ((process.argv[2] ?? name) === name) await run();
