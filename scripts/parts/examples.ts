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

/** With few vertices or many, and noise of up to 1.2% of the root of its area. */
function roughened(shape: Constructed, random: Random): Constructed {
  const noise = random.uniform(0, 0.012);
  return redrawn(shape, Math.round(70 * 4 ** random.uniform()), () => random.normal(0, noise));
}

/** Noise can make an outline cross itself. It is then drawn again. */
export function uncrossed(draw: () => Constructed): Constructed {
  const shape = draw();
  try {
    checkRing(shape.outline);
    return shape;
  } catch {
    return uncrossed(draw);
  }
}

/** Shapes of every constructed kind, two in three of the smooth ones roughened. */
export function constructedExamples(perKind: number, seed: number): Example[] {
  const random = seededRandom(seed);
  return Object.entries(KINDS).flatMap(([kind, construct]) =>
    range(perKind).map((i) => {
      const noisy = i % 3 > 0 && kind !== 'prickly pear';
      const { outline, labels } = uncrossed(() => (noisy ? roughened(construct(random), random) : construct(random)));
      return { name: `${kind}-${i}`, outline, people: [labels], noisy };
    }),
  );
}
