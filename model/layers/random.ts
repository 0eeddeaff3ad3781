import { uniformFloat64 } from 'pure-rand/distribution/uniformFloat64';
import { xoroshiro128plus } from 'pure-rand/generator/xoroshiro128plus';

/** Draws from 0 up to, but not including, 1. */
export type Uniform = () => number;

export function seededUniform(seed: number): Uniform {
  const generator = xoroshiro128plus(seed);
  generator.jump();
  return () => uniformFloat64(generator);
}

export const randomIndex = (random: Uniform, count: number): number => Math.floor(random() * count);
