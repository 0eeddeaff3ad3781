// The part of JSON Schema that zod writes and the form reads.

export interface Schema {
  type?: string;
  title?: string;
  description?: string;
  format?: string;
  default?: unknown;
  const?: unknown;
  enum?: unknown[];
  minimum?: number;
  exclusiveMinimum?: number;
  maximum?: number;
  maxLength?: number;
  maxItems?: number;
  items?: Schema;
  properties?: Record<string, Schema>;
  additionalProperties?: Schema | boolean;
  anyOf?: Schema[];
  /** Objects that one constant property tells apart. */
  oneOf?: Schema[];
}

export type Values = Record<string, unknown>;

/** The schema of a value that may also be null, or an empty string, without those. */
export function plain(schema: Schema): Schema & { nullable?: boolean } {
  const { anyOf, ...about } = schema;
  const kinds = anyOf?.filter((one) => one.type !== 'null' && one.const !== '');
  if (!anyOf || kinds?.length !== 1) return schema;
  return { ...kinds[0], ...about, nullable: anyOf.some(({ type }) => type === 'null') };
}

export const isNumeric = ({ type }: Schema = {}): boolean => type === 'number' || type === 'integer';

export function variantOf(variants: Schema[], value: unknown): Schema {
  const matches = ({ properties = {} }: Schema): boolean =>
    Object.entries(properties).every(([key, field]) => !('const' in field) || field.const === (value as Values)?.[key]);
  return variants.find(matches) ?? variants[0];
}

/** The value with every default written out. */
export function completed(schema: Schema, value: unknown = schema.default): unknown {
  if (schema.oneOf) return completed(variantOf(schema.oneOf, value), value);
  if (!schema.properties) return value === undefined ? (schema.const ?? '') : value;
  const given = (value ?? {}) as Values;
  const fields = Object.entries(schema.properties).map(([key, field]) => [key, completed(field, given[key])]);
  return { ...given, ...Object.fromEntries(fields) };
}

/** Text that is no number stays text, so that the server refuses it and it is never taken for another value. */
export function parseNumber(text: string): number | string {
  const trimmed = text.trim().replace('−', '-');
  return /^[+-]?(\d+\.?\d*|\.\d+)(e[+-]?\d{1,2})?$/i.test(trimmed) ? Number(trimmed) : trimmed;
}

/** In "0,5; 1,5" and "0,5 1,5" the commas are decimal, so those are left whole, to be refused. */
export function parseNumbers(text: string): (number | string)[] {
  const spaced = /[\s;]/.test(text.trim());
  return text
    .split(spaced ? /[\s;]+|,(?=\s|$)/ : ',')
    .filter(Boolean)
    .map(parseNumber);
}

/** zod's bounds on any whole number. They are not worth stating. */
const UNBOUNDED = Number.MAX_SAFE_INTEGER;

/** What a number must be, in words, if this value is not that. */
export function numberFault(schema: Schema, value: unknown): string | undefined {
  const { type, minimum = -UNBOUNDED, exclusiveMinimum = -Infinity, maximum = UNBOUNDED } = schema;
  const whole = type === 'integer';
  const inRange = typeof value === 'number' && value >= minimum && value > exclusiveMinimum && value <= maximum;
  if (inRange && (!whole || Number.isInteger(value))) return undefined;
  const bounded = maximum < UNBOUNDED;
  const range = [
    minimum > -UNBOUNDED && (bounded ? `from ${minimum}` : `of ${minimum} or more`),
    exclusiveMinimum > -Infinity && `above ${exclusiveMinimum}`,
    bounded && `${minimum > -UNBOUNDED ? 'to' : 'up to'} ${maximum}`,
  ];
  const comma = !whole && /\d,\d/.test(String(value)) ? ', with a point for decimals' : '';
  return `${[whole ? 'a whole number' : 'a number', ...range].filter(Boolean).join(' ')}${comma}`;
}

export const isUnder = (path: string, parent: string): boolean => `${path}.`.startsWith(`${parent}.`);

export const same = (a: unknown, b: unknown): boolean => JSON.stringify(a) === JSON.stringify(b);
