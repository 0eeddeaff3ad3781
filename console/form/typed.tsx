// Fields whose value is typed as text.
import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import { type FieldProps, Frame } from './frame.tsx';
import { isNumeric, parseNumber, parseNumbers, plain, type Schema, same } from './schema.ts';

interface Notation {
  write(value: unknown): string;
  read(text: string): unknown;
  lines?: number;
  wide?: boolean;
}

function readJson(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return text;
  }
}

function notationOf(schema: Schema): Notation {
  const { type, items, nullable, format, maxLength = 0 } = plain(schema);
  const write = (value: unknown): string => String(value ?? '');
  const orNull =
    (read: Notation['read']): Notation['read'] =>
    (text) =>
      nullable && !text.trim() ? null : read(text);
  if (isNumeric({ type })) return { write, read: orNull(parseNumber) };
  if (type === 'string') return { write, read: orNull(String), wide: format === 'uri' || maxLength > 200 };
  if (type === 'array' && isNumeric(items)) {
    return { write: (value) => (value as unknown[]).join(', '), read: parseNumbers, wide: true };
  }
  if (type === 'array' && items?.type === 'string') {
    const read = (text: string): string[] => text.split('\n').flatMap((line) => line.trim() || []);
    return { write: (value) => (value as string[]).join('\n'), read, lines: 3, wide: true };
  }
  return { write: (value) => JSON.stringify(value), read: readJson, lines: 3, wide: true };
}

export function TypedField({ onChange, placeholder, ...field }: FieldProps): JSX.Element {
  const { write, read, lines, wide } = notationOf(field.schema);
  // What was typed stays as it is for as long as it means the value, so that "0." can become "0.5".
  const [typed, setTyped] = useState<string>();
  const current = typed !== undefined && same(read(typed), field.value);
  const input = {
    value: current ? typed : write(field.value),
    placeholder: placeholder ?? (field.schema.items?.type === 'string' ? 'One on each line' : undefined),
    onInput({ currentTarget: { value } }: { currentTarget: { value: string } }): void {
      setTyped(value);
      onChange(read(value));
    },
    // Shows how the text was understood.
    onBlur: () => typeof field.value !== 'string' && setTyped(undefined),
  };
  return (
    <Frame {...field} schema={plain(field.schema)} wide={wide}>
      {(control) =>
        lines ? (
          <textarea rows={lines} {...control} {...input} />
        ) : (
          <input autocomplete="off" autocapitalize="none" {...control} {...input} />
        )
      }
    </Frame>
  );
}
