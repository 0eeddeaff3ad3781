// How group() scales from 1,000 to 10,000 points, on several kinds of input. Each size runs in a process of its own.
// Times are by the clock: processor time would add the compiler's and the collector's threads.
// usage: npx tsx bench/model-scale.ts [CASE...]
import { execFileSync } from 'node:child_process';
import { range } from 'd3-array';
import { randomLcg, randomNormal } from 'd3-random';
import { group, type Options, type Point } from 'pragnanz/model';

const random = randomLcg(0.42);
const normal = randomNormal.source(random)();

/** Groups of about `size` points, spread over a field whose density does not depend on `count`. */
function scattered(count: number, size: number, room: number, draw: (x: number, y: number) => Point[]): Point[] {
  const side = Math.sqrt(room * count);
  return range(count / size).flatMap(() => draw(side * random(), side * random()));
}

function wander(x: number, y: number): Point[] {
  const bend = 0.4 * (random() - 0.5);
  let [at, heading]: [Point, number] = [[x, y], 2 * Math.PI * random()];
  return range(10).map(() => {
    heading += bend + 0.03 * normal();
    at = [at[0] + Math.cos(heading), at[1] + Math.sin(heading)];
    return at;
  });
}

const blob = (count: number, x = 0, y = 0): Point[] => range(count).map(() => [x + normal(), y + normal()]);

const INPUTS: Record<string, (count: number) => Point[]> = {
  blob,
  blobs: (count) => scattered(count, 50, 8, (x, y) => blob(50, x, y)),
  line: (count) => range(count).map((i) => [0.6 * i, 0.8 * i]),
  'noisy-line': (count) => range(count).map((i) => [i + 0.05 * normal(), 0.05 * normal()]),
  circle: (count) => range(count).map((i) => [Math.cos, Math.sin].map((f) => f((2 * Math.PI * i) / count)) as Point),
  contours: (count) => scattered(count, 10, 12, wander),
  lattice: (count) =>
    range(count).map((i) => [i % Math.round(Math.sqrt(count)), 1.3 * Math.floor(i / Math.round(Math.sqrt(count)))]),
  uniform: (count) => range(count).map(() => [random(), random()]),
};

const MODELS: Record<string, Options> = {
  cluster: { objects: 'cluster' },
  contour: { objects: 'contour' },
  paper: { objects: 'contour', preset: 'paper' },
};

/**
 * A process's first call, and the mean of warm ones over as many points at either size. The quickest would mislead: a
 * small run can fall between two garbage collections, and a large one cannot.
 */
function measure(model: string, input: string, count: number): { cold: number; warm: number; mb: number } {
  const points = INPUTS[input](count);
  const repeat = (times: number): number => {
    const start = performance.now();
    for (let run = 0; run < times; run++) group(points, MODELS[model]);
    return (performance.now() - start) / times;
  };
  const cold = repeat(1);
  const mb = process.resourceUsage().maxRSS / 1024;
  repeat(10_000 / count - 1);
  return { cold, warm: repeat(20_000 / count), mb };
}

const [first, ...rest] = process.argv.slice(2);
if (first === '--one') console.log(JSON.stringify(measure(rest[0], rest[1], Number(rest[2]))));
else {
  const cases = Object.keys(MODELS).flatMap((model) => Object.keys(INPUTS).map((input) => `${model}/${input}`));
  for (const name of cases.filter((name) => !first || [first, ...rest].some((word) => name.includes(word)))) {
    const [small, large] = [1000, 10_000].map((count) => {
      const args = [...process.execArgv, process.argv[1], '--one', ...name.split('/'), String(count)];
      return JSON.parse(execFileSync(process.execPath, args, { encoding: 'utf8' }));
    });
    const growth = (key: string): string =>
      `${key} ${small[key].toFixed(0)}, then ${large[key].toFixed(0)} ms: ${(large[key] / small[key]).toFixed(1)} times`;
    console.log(`${name.padEnd(20)}${growth('cold')}; ${growth('warm')}; ${large.mb.toFixed(0)} MB`);
  }
}
