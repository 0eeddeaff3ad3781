// How well the default parts and the paper's agree with people and with constructed shapes, and how long they take.
//
//   npx tsx bench/parts.ts [FOLDER]
//
// FOLDER holds shapes.jsonl, which docs/parts.md describes. Without it, only constructed shapes are scored. The
// default's weights were learned on that file: `scripts/learn-parts.ts --folds 5` gives scores on unseen kinds.

import { groups, mean } from 'd3-array';
import { group, type Options } from 'pragnanz/model';
import { atMidpoints, formatScores, Judge, withMidpoints } from '../scripts/parts/agreement.ts';
import { constructedExamples, type Example, kindOf, readExamples } from '../scripts/parts/examples.ts';

const MODELS: Record<string, Options> = {
  paper: { objects: 'part', preset: 'paper' },
  default: { objects: 'part' },
};

const divide = ({ outline }: Example, options: Options): number[] =>
  atMidpoints(group(withMidpoints(outline), options).labels);

function scorePeople(examples: Example[]): void {
  const againstOthers = examples.map((example) => {
    const scores = example.people.map((person) =>
      new Judge({ ...example, people: example.people.filter((other) => other !== person) }).scoreLabels(person),
    );
    return { rand: mean(scores, ({ rand }) => rand) ?? 0, covering: mean(scores, ({ covering }) => covering) ?? 0 };
  });
  console.log(`${'people'.padEnd(9)} ${formatScores(againstOthers)}`);
  const undivided = examples.map((example) => new Judge(example).scoreLabels(example.outline.map(() => 0)));
  console.log(`${'one part'.padEnd(9)} ${formatScores(undivided)}`);
  let baseline: number | undefined;
  for (const [name, options] of Object.entries(MODELS)) {
    const start = process.cpuUsage();
    const divisions = examples.map((example) => divide(example, options));
    const time = process.cpuUsage(start).user / 1000 / examples.length;
    baseline ??= time;
    const scores = examples.map((example, i) => new Judge(example).scoreLabels(divisions[i]));
    const speed = `${time.toFixed(0)} ms of CPU a shape, ${(time / baseline).toFixed(2)} of the paper's`;
    console.log(`${name.padEnd(9)} ${formatScores(scores)}  ${speed}`);
  }
}

function scoreConstructed(examples: Example[], options: Options): void {
  const results = examples.map((example) => {
    const labels = divide(example, options);
    const right = new Set(labels).size === new Set(example.people[0]).size;
    return { example, right, covering: new Judge(example).scoreLabels(labels).covering };
  });
  const rows = [
    ...groups(results, ({ example }) => kindOf(example)),
    ...groups(results, ({ example }) => (example.noisy ? 'all with noise' : 'all without')),
  ];
  for (const [name, row] of rows) {
    const counted = `${row.filter(({ right }) => right).length} of ${row.length} with the right number of parts`;
    console.log(`  ${name.padEnd(20)} covering ${mean(row, ({ covering }) => covering)?.toFixed(3)}  ${counted}`);
  }
}

if (process.argv[2]) scorePeople(readExamples(process.argv[2]));
// The weights were learned on seed 1.
const constructed = constructedExamples(20, 2);
for (const [name, options] of Object.entries(MODELS)) {
  console.log(`Constructed shapes, ${name}`);
  scoreConstructed(constructed, options);
}
