// Learns the layered model's networks from photographs that people have segmented.
//
//   npx tsx scripts/learn-layers.ts FOLDER             writes model/layers/learned.json (then run `npm run format`)
//   npx tsx scripts/learn-layers.ts FOLDER --folds 4   writes nothing, and prints cross-validated scores
//
// FOLDER holds ID.jpg, of at most 160,000 pixels, and a label map ID.humanN.png for each person.

import { writeFile } from 'node:fs/promises';
import { program } from 'commander';
import { numberIn } from '../cli/arguments.ts';
import { inferPosterior } from '../model/layers/posterior.ts';
import { spatialSurfaces } from '../model/layers/prior.ts';
import { seededUniform } from '../model/layers/random.ts';
import { SETTINGS } from '../model/layers/settings.ts';
import { formSuperpixels } from '../model/layers/superpixels.ts';
import { drawing } from './layers/drawings.ts';
import { type Lesson, learnNetworks, lessonFrom } from './layers/learn-networks.ts';
import { readPhotographs } from './layers/photographs.ts';
import { formatScores, meanScores, type Scores, scoreAgainst } from './layers/scores.ts';

const DRAWINGS = 40;
const DRAWING_WEIGHT = 0.2;

function scoreFold(
  lessons: Lesson[],
  drawings: Lesson[],
  isHeldOut: (lesson: Lesson, index: number) => boolean,
): Scores[] {
  const settings = {
    ...SETTINGS,
    networks: learnNetworks([...lessons.filter((lesson, index) => !isHeldOut(lesson, index)), ...drawings]),
  };
  return lessons.filter(isHeldOut).map(({ measured, people }) => {
    const random = seededUniform(1);
    const superpixels = formSuperpixels(measured, settings, random);
    const { best } = inferPosterior(superpixels, spatialSurfaces(superpixels, settings, random), settings, random);
    return scoreAgainst(
      people,
      measured.cells.cellOf.map((cell) => best.segmentOf[superpixels.superpixelOf[cell]]),
    );
  });
}

program
  .argument('<folder>')
  .option('--folds <count>', 'cross-validate', numberIn({ min: 2, whole: true }))
  .parse();
const { folds } = program.opts<{ folds?: number }>();

const lessons: Lesson[] = [];
for await (const photograph of readPhotographs(program.args[0])) lessons.push(lessonFrom(photograph, 1));
const drawings: Lesson[] = [];
for (let seed = 0; seed < DRAWINGS; seed++) drawings.push(lessonFrom(await drawing(seed), DRAWING_WEIGHT));

if (folds) {
  const scores = Array.from({ length: folds }, (_, fold) =>
    scoreFold(lessons, drawings, (_, index) => index % folds === fold),
  );
  console.log(formatScores(meanScores(scores.flat())));
} else {
  const rounded = (_: string, value: unknown): unknown =>
    typeof value === 'number' ? Number(value.toPrecision(4)) : value;
  await writeFile(
    new URL('../model/layers/learned.json', import.meta.url),
    JSON.stringify(learnNetworks([...lessons, ...drawings]), rounded),
  );
}
