import erfcx from '@stdlib/math-base-special-erfcx';

export const LOG_ROOT_TWO_PI = 0.5 * Math.log(2 * Math.PI);

/** ln Φ, accurate far into both tails. */
export function logNormalCdf(x: number): number {
  const scaledTail = 0.5 * erfcx(Math.abs(x) * Math.SQRT1_2);
  return x < 0 ? Math.log(scaledTail) - 0.5 * x * x : Math.log1p(-scaledTail * Math.exp(-0.5 * x * x));
}
