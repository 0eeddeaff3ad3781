// Learns the weights of the default parts from shapes that people have divided.
//
//   npx tsx scripts/learn-parts.ts FOLDER             writes model/parts/learned.json
//   npx tsx scripts/learn-parts.ts FOLDER --folds 5   cross-validates over kinds of shape: prints the scores, and
//                                                     draws docs/images/parts-calibration.svg
//
// FOLDER holds shapes.jsonl, which docs/parts.md describes.

import { writeFileSync } from 'node:fs';
import { program } from 'commander';
import { range } from 'd3-array';
import { numberIn } from '../cli/arguments.ts';
import { TERMS } from '../model/parts/shape.ts';
import { formatScores } from './parts/agreement.ts';
import { calibrate, calibrationCurve, calibrationError, pairsOf } from './parts/calibration.ts';
import { drawCalibration } from './parts/drawing.ts';
import { constructedExamples, kindOf, readExamples } from './parts/examples.ts';
import { learnWeights } from './parts/learn-weights.ts';
import { type Learned, Lesson } from './parts/lesson.ts';

program
  .argument('<folder>')
  .option('--folds <count>', 'cross-validate', numberIn({ min: 2, whole: true }))
  .parse();
const { folds } = program.opts<{ folds?: number }>();

const seen = readExamples(program.args[0]).map((example) => new Lesson(example));
const constructed = constructedExamples(30, 1).map((example) => new Lesson(example));
const learn = (lessons: Lesson[]): Learned => calibrate(lessons, learnWeights([...lessons, ...constructed]));

const rounded = (_: string, value: unknown): unknown => (typeof value === 'number' ? +value.toPrecision(4) : value);

function crossValidate(count: number): void {
  const kinds = [...new Set(seen.map(({ example }) => kindOf(example)))].sort();
  const foldOf = ({ example }: Lesson): number => kinds.indexOf(kindOf(example)) % count;
  const learned = range(count).map((fold) => {
    console.error(`Fold ${fold + 1} of ${count}`);
    return learn(seen.filter((lesson) => foldOf(lesson) !== fold));
  });
  const scores = seen.map((lesson) => lesson.judge.scoreLabels(lesson.labels(learned[foldOf(lesson)].weights)));
  const curve = calibrationCurve(seen.flatMap((lesson) => pairsOf(lesson, learned[foldOf(lesson)])));
  console.log(`${seen.length} shapes of ${kinds.length} kinds: ${formatScores(scores)}`);
  console.table(curve);
  console.log(`Mean calibration error ${calibrationError(curve).toFixed(3)}`);
  writeFileSync(new URL('../docs/images/parts-calibration.svg', import.meta.url), drawCalibration(curve));
}

if (folds) crossValidate(folds);
else {
  const { weights, ...variety } = learn(seen);
  const named = weights.map((weight, k) => [TERMS[k], weight]);
  const text = JSON.stringify({ ...Object.fromEntries(named), ...variety }, rounded, 2);
  writeFileSync(new URL('../model/parts/learned.json', import.meta.url), `${text}\n`);
}
