// What every field has: a label, a description, and its errors beside it.
import { type ComponentChildren, createContext, type JSX } from 'preact';
import { useContext } from 'preact/hooks';
import type { Fault } from '../api.ts';
import { isNumeric, isUnder, numberFault, type Schema } from './schema.ts';

export interface FieldProps<T = unknown> {
  schema: Schema;
  /** Dotted, as in the server's errors. */
  path: string;
  value: T;
  onChange(value: T): void;
  placeholder?: string;
}

export const Faults = createContext<Fault[]>([]);

export const fieldId = (path: string): string => `field-${path}`;

export const labelOf = ({ schema, path }: Pick<FieldProps, 'schema' | 'path'>): string =>
  schema.title ?? (path.split('.').at(-1) as string);

/** The server decides what is at fault. Where the schema can say it more plainly, it does. */
function useMessage({ schema, path, value }: Omit<FieldProps, 'onChange'>): string | undefined {
  const fault = useContext(Faults).find((one) => isUnder(one.path, path));
  if (!fault) return undefined;
  if (isNumeric(schema)) {
    const wanted = numberFault(schema, value);
    if (wanted) return `Give ${wanted}.`;
  }
  if (Array.isArray(value) && isNumeric(schema.items)) {
    const wanted = value.map((item) => numberFault(schema.items as Schema, item)).find(Boolean);
    if (wanted) return `Each must be ${wanted}.`;
  }
  if (Array.isArray(value) && value.length > (schema.maxItems ?? Infinity)) return `Give at most ${schema.maxItems}.`;
  return String(value) === '' && fault.message.startsWith('Too small') ? 'Fill this in.' : fault.message;
}

export interface ControlAttributes {
  id: string;
  'aria-describedby': string;
  'aria-invalid': boolean;
}

interface FrameProps extends Omit<FieldProps, 'onChange'> {
  wide?: boolean;
  children(control: ControlAttributes): ComponentChildren;
}

export function Frame({ wide, children, ...field }: FrameProps): JSX.Element {
  const message = useMessage(field);
  const id = fieldId(field.path);
  return (
    <div class={wide ? 'field wide' : 'field'}>
      <label for={id}>{labelOf(field)}</label>
      {children({ id, 'aria-describedby': `${id}-about`, 'aria-invalid': Boolean(message) })}
      <div id={`${id}-about`}>
        {message && <p class="fault">{message}</p>}
        {field.schema.description && <p class="hint">{field.schema.description}</p>}
      </div>
    </div>
  );
}

/** The errors of a group of fields as a whole, which no one field shows. */
export function GroupFaults({ path, under }: { path: string; under?: boolean }): JSX.Element {
  const faults = useContext(Faults).filter((fault) => (under ? isUnder(fault.path, path) : fault.path === path));
  return (
    <>
      {faults.map(({ message }) => (
        <p class="fault wide" tabIndex={-1}>
          {message}
        </p>
      ))}
    </>
  );
}
