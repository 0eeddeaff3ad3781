/** Each number of `expected` that `actual` misses by more than its tolerance, described by its path. */
export function disagreements(
  actual: unknown,
  expected: unknown,
  toleranceOf: (path: string, value: number) => number,
  path = '',
): string[] {
  if (typeof expected === 'number') {
    const agrees = typeof actual === 'number' && Math.abs(actual - expected) <= toleranceOf(path, expected);
    return agrees ? [] : [`${path} is ${actual}, not ${expected}`];
  }
  return Object.entries(expected as object).flatMap(([key, value]) =>
    disagreements((actual as Record<string, unknown> | null)?.[key], value, toleranceOf, path ? `${path}.${key}` : key),
  );
}

/** The paths at which a value is something that JSON cannot hold. */
export function unfitForJson(value: unknown, path = 'fit'): string[] {
  if (typeof value === 'number') return Number.isFinite(value) ? [] : [path];
  if (value === null || typeof value === 'string' || typeof value === 'boolean') return [];
  if (typeof value !== 'object' || ArrayBuffer.isView(value)) return [path];
  return Object.entries(value).flatMap(([key, inner]) => unfitForJson(inner, `${path}.${key}`));
}
