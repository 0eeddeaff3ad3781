import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { type Point, range } from '../../model/geometry.ts';
import { checkRing } from '../../model/scene/check-ring.ts';
import { type Random, seededRandom } from '../../stimuli/random.ts';
import { type Constructed, KINDS, redrawn } from './constructed.ts';

/** An outline with one or more divisions of it, each a label for every edge. */
export interface Example {
  name: string;
  outline: Point[];
  people: number[][];
  /** Present on a constructed shape. */
  noisy?: boolean;
}

/** The name without its number. */
export const kindOf = ({ name }: Example): string => name.replace(/[-_]?\d+$/, '');

export function readExamples(folder: string): Example[] {
  const lines = readFileSync(join(folder, 'shapes.jsonl'), 'utf8').trim().split('\n');
  return lines.map((line) => JSON.parse(line));
}

function roughened(shape: Constructed, random: Random): Constructed {
  const noise = random.uniform(0.002, 0.008);
  return redrawn(shape, 100 + random.index(150), () => random.normal(0, noise));
}

/** Noise can make an outline cross itself. It is then drawn again. */
function uncrossed(draw: () => Constructed): Constructed {
  const shape = draw();
  try {
    checkRing(shape.outline);
    return shape;
  } catch {
    return uncrossed(draw);
  }
}

/** Shapes of every constructed kind, every other smooth one with noise of up to 0.8% of the root of its area. */
export function constructedExamples(perKind: number, seed: number): Example[] {
  const random = seededRandom(seed);
  return Object.entries(KINDS).flatMap(([kind, construct]) =>
    range(perKind).map((i) => {
      const noisy = i % 2 === 1 && kind !== 'prickly pear';
      const { outline, labels } = uncrossed(() => (noisy ? roughened(construct(random), random) : construct(random)));
      return { name: `${kind}-${i}`, outline, people: [labels], noisy };
    }),
  );
}
