// Draws the galleries of docs/parts.md.
//
//   npx tsx scripts/draw-parts.ts

import { writeFileSync } from 'node:fs';
import { type Point, range } from '../model/geometry.ts';
import { group } from '../model/group.ts';
import { seededRandom } from '../stimuli/random.ts';
import { type Constructed, KINDS, rod, toward, union } from './parts/constructed.ts';
import { drawGallery } from './parts/drawing.ts';

function draw(file: string, title: string, shapes: Record<string, Pick<Constructed, 'outline'>>): void {
  const cells = Object.entries(shapes).map(([caption, { outline }]) => ({
    caption,
    grouping: group(outline, { objects: 'part' }),
  }));
  writeFileSync(
    new URL(`../docs/images/${file}`, import.meta.url),
    drawGallery(title, cells, Math.min(5, cells.length)),
  );
}

const random = seededRandom(7);
const around = (count: number, radius: (angle: number) => number): Point[] =>
  range(count).map((i) => toward([0, 0], (2 * Math.PI * i) / count, radius((2 * Math.PI * i) / count)));

const donkey = union(
  rod([-1.5, 0], [1.4, 0], 0.95),
  rod([1.6, 0.3], [2.6, 1.8], 0.55, 0.42),
  rod([2.7, 2], [3.8, 1.5], 0.55, 0.33),
  rod([2.5, 2.2], [2.1, 3.4], 0.2, 0.14),
  rod([-2, 0.4], [-3.7, -0.3], 0.15),
  ...[-1.8, -0.8, 0.7, 1.7].map((x) => rod([x, -0.3], [1.15 * x, -3], 0.3, 0.18)),
);
const hand = union(
  rod([0, -1.3], [0, -0.6], 1.5),
  ...[3, 2.03, 1.7, 1.38, 1.05].map((angle, i) => rod([0, -2], toward([0, -2], angle, i ? 5.2 : 3.6), 0.3)),
);

draw('parts-gallery.svg', 'Shapes divided into parts, each with its axis', {
  ...Object.fromEntries(Object.entries(KINDS).map(([kind, construct]) => [kind, construct(random)])),
  flower: { outline: around(200, (angle) => 1 + 0.45 * Math.cos(5 * angle)) },
  hand,
  donkey,
});

draw('parts-failures.svg', 'Shapes that the model divides badly', {
  'opposite limbs': union(rod([-2, 0], [2, 0], 0.7), rod([1.4, 0], [1.4, 2.5], 0.3), rod([1.4, 0], [1.4, -2.5], 0.3)),
  cross: union(rod([-3, 0], [3, 0], 0.45), rod([0, -3], [0, 3], 0.45)),
  pencil: {
    outline: [
      [0, 0],
      [5, 0],
      [6.5, 0.5],
      [5, 1],
      [0, 1],
    ],
  },
});
