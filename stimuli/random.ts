import { shuffler } from 'd3-array';
import { randomNormal } from 'd3-random';
import { uniformFloat64 } from 'pure-rand/distribution/uniformFloat64';
import { xoroshiro128plus } from 'pure-rand/generator/xoroshiro128plus';

export interface Random {
  /** From `min` up to, but not including, `max`. */
  uniform(min?: number, max?: number): number;
  /** A whole number from 0 to `count` − 1. */
  index(count: number): number;
  normal(mean?: number, sd?: number): number;
  pick<T>(items: readonly T[]): T;
  shuffled<T>(items: readonly T[]): T[];
  /** A seed for another generator. */
  seed(): number;
}

/** The same 32-bit seed gives the same draws on every platform. */
export function seededRandom(seed: number): Random {
  const generator = xoroshiro128plus(seed);
  // Neighbouring seeds start alike; a jump parts them.
  generator.jump();
  const next = (): number => uniformFloat64(generator);
  const standardNormal = randomNormal.source(next)();
  const shuffle = shuffler(next);
  const index = (count: number): number => Math.floor(next() * count);
  return {
    uniform: (min = 0, max = 1) => min + (max - min) * next(),
    index,
    normal: (mean = 0, sd = 1) => mean + sd * standardNormal(),
    pick: (items) => items[index(items.length)],
    shuffled: (items) => shuffle([...items]),
    seed: () => index(2 ** 31),
  };
}
