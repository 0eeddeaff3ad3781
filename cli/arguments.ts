import { InvalidArgumentError } from 'commander';

interface Range {
  min?: number;
  max?: number;
  whole?: boolean;
}

/** A parser for a numeric option. */
export function numberIn({ min = -Infinity, max = Infinity, whole = false }: Range = {}): (text: string) => number {
  return (text) => {
    const value = text.trim() === '' ? Number.NaN : Number(text);
    if (!Number.isFinite(value)) throw new InvalidArgumentError('It must be a number.');
    if (whole && !Number.isInteger(value)) throw new InvalidArgumentError('It must be a whole number.');
    if (value < min) throw new InvalidArgumentError(`It must be at least ${min}.`);
    if (value > max) throw new InvalidArgumentError(`It must be at most ${max}.`);
    return value;
  };
}
