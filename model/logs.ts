import gammaln from '@stdlib/math-base-special-gammaln';

// Annotated, so that the published types do not need the bundled library's.
export const logGamma: (x: number) => number = gammaln;

export function logAdd(a: number, b: number): number {
  return a === b ? a + Math.LN2 : Math.max(a, b) + Math.log1p(Math.exp(-Math.abs(a - b)));
}

export const logSum = (logs: readonly number[]): number => logs.reduce(logAdd, -Infinity);

/** Remembers a function of a group's size, since a search asks about the same few sizes again and again. */
export function bySize(compute: (size: number) => number): (size: number) => number {
  const known = new Map<number, number>();
  return (size) => {
    let value = known.get(size);
    if (value === undefined) {
      value = compute(size);
      known.set(size, value);
    }
    return value;
  };
}
