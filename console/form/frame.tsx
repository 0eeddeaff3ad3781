// What every field has: a label, a description, and its errors beside it.
import { type ComponentChildren, createContext, type JSX } from 'preact';
import { useContext } from 'preact/hooks';
import { sentences } from '../../analysis/wording.ts';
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

/** The manual says of each default whether it is ours. A form need only name the other sources. */
export const hintOf = ({ description }: Schema): string | undefined =>
  description?.replace(' The default is ours.', '');

/** The server decides whether anything is at fault. Of a number, the schema says it more plainly, and sooner. */
function useMessage({ schema, path, value }: Omit<FieldProps, 'onChange'>): string | undefined {
  const faults = useContext(Faults);
  if (faults.length === 0) return undefined;
  if (isNumeric(schema) && value !== null) {
    const wanted = numberFault(schema, value);
    if (wanted) return `Give ${wanted}.`;
  }
  if (Array.isArray(value) && isNumeric(schema.items)) {
    const wanted = value.map((item) => numberFault(schema.items as Schema, item)).find(Boolean);
    if (wanted) return `Each must be ${wanted}.`;
  }
  if (Array.isArray(value) && value.length > (schema.maxItems ?? Infinity)) return `Give at most ${schema.maxItems}.`;
  const message = faults.find((fault) => isUnder(fault.path, path))?.message;
  return String(value) === '' && message?.startsWith('Too small') ? 'Fill this in.' : message;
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
  const { default: usual } = field.schema;
  const differs =
    isNumeric(field.schema.items ?? field.schema) && usual != null && String(usual) !== String(field.value);
  const hint = sentences(hintOf(field.schema), differs && `Default: ${[usual].flat().join(', ')}.`);
  return (
    <div class={wide ? 'field wide' : 'field'}>
      <label for={id}>{labelOf(field)}</label>
      {children({ id, 'aria-describedby': `${id}-about`, 'aria-invalid': Boolean(message) })}
      <div id={`${id}-about`}>
        {message && <p class="fault">{message}</p>}
        {hint && <p class="hint">{hint}</p>}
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
