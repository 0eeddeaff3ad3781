// Scores and times `segment` on photographs that people have segmented, with the spatial prior and without it,
// and compares its probabilities for random pairs of points with the share of people who joined them.
//
//   npx tsx bench/photos.ts FOLDER
//
// FOLDER holds ID.jpg and a label map ID.humanN.png for each person. Times are CPU seconds, less decoding.

import { bin, max, mean } from 'd3-array';
import { type Segmentation, sameSegmentProbability, segment } from 'pragnanz/model';
import { readPhotographs } from '../scripts/layers/photographs.ts';
import { formatScores, meanScores, type Scores, scoreAgainst } from '../scripts/layers/scores.ts';
import { seededRandom } from '../stimuli/random.ts';

const PAIRS = 2000;

interface Pair {
  model: number;
  people: number;
}

const [folder] = process.argv.slice(2);
if (!folder) throw new Error('Usage: npx tsx bench/photos.ts FOLDER');

function randomPairs(result: Segmentation, people: Uint8Array[]): Pair[] {
  const random = seededRandom(1);
  const pointAt = (pixel: number): [number, number] => [pixel % result.width, Math.floor(pixel / result.width)];
  return Array.from({ length: PAIRS }, () => {
    const [first, second] = [0, 1].map(() => random.index(result.labels.length));
    return {
      model: sameSegmentProbability(result, pointAt(first), pointAt(second)),
      people: people.filter((person) => person[first] === person[second]).length / people.length,
    };
  });
}

/** Prints one condition's results, and gives its mean time. */
async function run(spatialPrior: boolean): Promise<number> {
  const scores: Scores[] = [];
  const seconds: number[] = [];
  const pairs: Pair[] = [];
  for await (const { image, people } of readPhotographs(folder)) {
    const before = process.cpuUsage();
    const result = segment(image, { spatialPrior });
    const { user, system } = process.cpuUsage(before);
    seconds.push((user + system) / 1e6);
    scores.push(scoreAgainst(people, result.labels));
    pairs.push(...randomPairs(result, people));
  }
  console.log(`${spatialPrior ? 'With' : 'Without'} the spatial prior\n  ${formatScores(meanScores(scores))}`);
  console.log(`  ${mean(seconds)?.toFixed(2)} s a photograph, at most ${max(seconds)?.toFixed(2)} s`);
  const binned = bin<Pair, number>()
    .value(({ model }) => model)
    .domain([0, 1])
    .thresholds([0.05, 0.35, 0.65, 0.95]);
  for (const alike of binned(pairs)) {
    const [share, joined] = [alike.length / pairs.length, mean(alike, ({ people }) => people)];
    console.log(
      `  probability ${alike.x0}–${alike.x1}: ${share.toFixed(2)} of pairs, joined by ${joined?.toFixed(2)} of people`,
    );
  }
  return mean(seconds) as number;
}

const ratio = (await run(true)) / (await run(false));
console.log(
  `The spatial prior takes ${ratio.toFixed(2)}× the time. Peak memory ${Math.round(process.resourceUsage().maxRSS / 1024)} MB.`,
);
