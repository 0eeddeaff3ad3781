import type { z } from 'zod';
import type { Refusal, RefusalCode } from '../experiments/protocol.ts';
import { LIMITS } from './limits.ts';

type Fields = NonNullable<Refusal['error']['fields']>;

/** A request that was understood and turned down. Nothing has changed, and the message is fit for its sender. */
export class Refused extends Error {
  constructor(
    readonly code: RefusalCode,
    message: string,
    readonly fields?: Fields,
  ) {
    super(message);
  }

  toJSON(): Refusal {
    return { error: { code: this.code, message: this.message, fields: this.fields } };
  }
}

export function unknownToken(): Refused {
  return new Refused('unauthorised', 'This token belongs to no run.');
}

const FIELDS_NAMED = 20;

export function invalidFields(allFields: Fields): Refused {
  const fields = allFields.slice(0, FIELDS_NAMED);
  const causes = fields.map(({ path, message }) => (path ? `${path}: ${message}` : message));
  return new Refused('invalid', causes.join('; '), fields);
}

export function fieldsAtFault(error: z.ZodError, under: PropertyKey[] = []): Fields {
  return error.issues.map(({ path, message }) => ({ path: [...under, ...path].join('.'), message }));
}

function nestsDeeper(value: unknown, levels: number): boolean {
  if (typeof value !== 'object' || value === null) return false;
  return levels === 0 || Object.values(value).some((inner) => nestsDeeper(inner, levels - 1));
}

/** Checks a value from outside, and refuses it with every field that is at fault. */
export function checked<T>(schema: z.ZodType<T>, value: unknown): T {
  if (value === undefined) throw new Refused('invalid', 'Send a JSON body, with Content-Type: application/json.');
  if (nestsDeeper(value, LIMITS.nesting)) {
    throw new Refused('invalid', `The JSON is nested more than ${LIMITS.nesting} levels deep.`);
  }
  const result = schema.safeParse(value);
  if (!result.success) throw invalidFields(fieldsAtFault(result.error));
  return result.data;
}
