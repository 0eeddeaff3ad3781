import { cross, range } from 'd3-array';
import { animal, branched, leaf, limb, shapeOf } from '../../analysis/paper-figures/shapes.ts';
import { type Box, boxAround, type Point } from '../../model/index.ts';
import { moved, polar, rounded, turned } from '../../stimuli/geometry.ts';
import { seededRandom } from '../../stimuli/random.ts';
import { randomScene } from '../../stimuli/scene.ts';
import type { Figure, Objects, Photograph } from './work.ts';

interface Example {
  name: string;
  points(): Point[];
  occluder?: Box;
}

function cloud(count: number, centre: Point, [long, short]: Point, angleDeg: number): Point[] {
  const random = seededRandom(count);
  const upright = range(count).map((): Point => [random.normal(0, long), random.normal(0, short)]);
  return moved(turned(upright, angleDeg), centre);
}

const arc = (count: number, centre: Point, radius: number, fromDeg: number, toDeg: number): Point[] =>
  moved(
    range(count).map((dot) => polar(radius, fromDeg + ((toDeg - fromDeg) * dot) / (count - 1))),
    centre,
  );

const line = (count: number, start: Point, step: number, angleDeg: number): Point[] =>
  moved(
    range(count).map((dot) => polar(step * dot, angleDeg)),
    start,
  );

const hand = (): Point[] =>
  shapeOf(
    limb([0, 0.2, 1.25], [0, 1.1, 1.1]),
    limb([-0.8, 1, 0.42], [-1.9, 0.4, 0.34], [-2.5, -0.3, 0.28]),
    limb([-0.8, -0.4, 0.3], [-1.4, -2.6, 0.24]),
    limb([-0.15, -0.6, 0.3], [-0.2, -3.1, 0.24]),
    limb([0.45, -0.6, 0.29], [0.9, -2.85, 0.23]),
    limb([0.95, -0.1, 0.27], [1.95, -1.8, 0.2]),
  ).points;

export const EXAMPLES: Record<Objects, Example[]> = {
  cluster: [
    {
      name: 'Three clouds',
      points: () => [
        ...cloud(22, [25, 30], [8, 6], 20),
        ...cloud(16, [75, 25], [6, 5], 0),
        ...cloud(26, [55, 72], [12, 5], -15),
      ],
    },
    { name: 'One or two', points: () => [...cloud(20, [35, 50], [8, 8], 0), ...cloud(19, [65, 50], [8, 8], 0)] },
    { name: 'Streak', points: () => [...cloud(30, [45, 42], [24, 2.5], -35), ...cloud(18, [70, 68], [7, 7], 0)] },
  ],
  contour: [
    { name: 'Crossing', points: () => [...arc(14, [50, 110], 70, -135, -45), ...arc(12, [115, 60], 62, 145, 222)] },
    { name: 'Corner', points: () => [...line(7, [10, 70], 9, -55), ...line(7, [47, 32], 9, 45)] },
    { name: 'Lattice', points: () => cross(range(5), range(8), (row, column): Point => [10 * column, 15 * row]) },
  ],
  part: [
    { name: 'Animal', points: () => animal().points },
    { name: 'Hand', points: hand },
    { name: 'Leaf', points: () => leaf().points },
    {
      name: 'Occluded',
      points: () => branched().points,
      occluder: [
        [-2.2, -2.3],
        [0, -1.3],
      ],
    },
  ],
};

/** A figure in a frame that leaves room to add to it. */
export function framed(name: string, points: Point[]): Figure {
  const [min, max] = boxAround(points);
  const side = Math.max(max[0] - min[0], max[1] - min[1]) || 1;
  return { source: { name }, points, frame: boxAround([min, max], side / 11) };
}

export const figureOf = ({ name, points, occluder }: Example): Figure => ({
  ...framed(name, rounded(points())),
  occluder,
});

export const SCENES = [
  { name: 'Generated scene 1', seed: 3, blobs: 4 },
  { name: 'Generated scene 2', seed: 8, blobs: 6 },
];

export function sceneOf({ name, seed, blobs }: (typeof SCENES)[number]): Photograph {
  const { width, height, data } = randomScene(360, 300, blobs, seededRandom(seed));
  const opaque = new Uint8ClampedArray(4 * width * height).map((_, byte) =>
    byte % 4 === 3 ? 255 : data[byte - (byte >> 2)],
  );
  return { name, image: new ImageData(opaque, width) };
}
