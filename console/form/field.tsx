// The form for any schema. It names no task and no setting.
import { Plus, X } from 'lucide-preact';
import type { ComponentChildren, JSX } from 'preact';
import { useRef } from 'preact/hooks';
import { capitalised } from '../../analysis/wording.ts';
import { Tick } from '../ui/controls.tsx';
import { type FieldProps, Frame, fieldId, GroupFaults, hintOf, labelOf } from './frame.tsx';
import { ImagesField } from './images.tsx';
import { MarkdownField } from './markdown.tsx';
import { completed, type Schema, type Values, variantOf } from './schema.ts';
import { TypedField } from './typed.tsx';

/** The props of one property of an object. */
export function propertyOf({ schema, path, value, onChange }: FieldProps<Values>, key: string): FieldProps {
  return {
    schema: schema.properties?.[key] ?? {},
    path: path ? `${path}.${key}` : key,
    value: value[key],
    onChange: (changed) => onChange({ ...value, [key]: changed }),
  };
}

export function Properties(object: FieldProps<Values>): JSX.Element {
  const fields = Object.entries(object.schema.properties ?? {}).filter(([, schema]) => !('const' in schema));
  return (
    <>
      <GroupFaults path={object.path} />
      {fields.map(([key]) => (
        <Field key={key} {...propertyOf(object, key)} />
      ))}
    </>
  );
}

function Variants(field: FieldProps<Values>): JSX.Element {
  const variants = field.schema.oneOf as Schema[];
  const chosen = variantOf(variants, field.value);
  // So that a look at another variant loses nothing that was typed.
  const typed = useRef(new Map<Schema, Values>()).current.set(chosen, field.value);
  return (
    <>
      <fieldset class="field wide">
        <legend>{labelOf(field)}</legend>
        <div class="options">
          {variants.map((variant) => (
            <label class="tick">
              <input
                type="radio"
                name={field.path}
                checked={variant === chosen}
                onChange={() => field.onChange(typed.get(variant) ?? (completed(variant) as Values))}
              />
              {variant.title}
            </label>
          ))}
        </div>
      </fieldset>
      <Properties key={chosen.title} {...field} schema={chosen} />
    </>
  );
}

function Select({ onChange, ...field }: FieldProps): JSX.Element {
  const choices = field.schema.enum as unknown[];
  return (
    <Frame {...field}>
      {(control) => (
        <select {...control} onChange={(event) => onChange(choices[event.currentTarget.selectedIndex])}>
          {choices.map((choice) => (
            <option selected={choice === field.value}>{capitalised(String(choice))}</option>
          ))}
        </select>
      )}
    </Frame>
  );
}

interface ListProps extends FieldProps<Values[]> {
  /** What one item is called. With it, the list's own title is left to its section. */
  noun?: string;
  /** An item's fields, where they are not simply its properties. */
  children?(item: FieldProps<Values>): ComponentChildren;
}

export function ListField({ noun, children, ...field }: ListProps): JSX.Element {
  const { schema, path, value, onChange } = field;
  const item = noun ?? 'item';
  const itemSchema = schema.items as Schema;
  return (
    <fieldset class="field wide list">
      <legend class={noun ? 'unseen' : ''}>{labelOf(field)}</legend>
      {schema.description && <p class="hint">{schema.description}</p>}
      {value.map((values, i) => {
        const fields: FieldProps<Values> = {
          schema: itemSchema,
          path: `${path}.${i}`,
          value: values,
          onChange: (changed) => onChange(value.map((old, j) => (j === i ? changed : old))),
        };
        return (
          <fieldset class="fields item">
            <legend class="unseen">{`${capitalised(item)} ${i + 1}`}</legend>
            {children ? children(fields) : <Properties {...fields} />}
            <RemoveButton what={`${item} ${i + 1}`} onClick={() => onChange(value.filter((_, j) => j !== i))} />
          </fieldset>
        );
      })}
      <GroupFaults path={path} />
      <div class="row">
        <button
          type="button"
          class="button"
          disabled={value.length >= (schema.maxItems ?? Infinity)}
          onClick={() => onChange([...value, completed(itemSchema) as Values])}
        >
          <Plus />
          Add {item}
        </button>
      </div>
    </fieldset>
  );
}

export function RemoveButton({ what, onClick }: { what: string; onClick(): void }): JSX.Element {
  return (
    <button type="button" class="remove" aria-label={`Remove ${what}`} title={`Remove ${what}`} onClick={onClick}>
      <X />
    </button>
  );
}

export function Field(field: FieldProps): JSX.Element {
  const { schema, path, value, onChange } = field;
  if (schema.oneOf) return <Variants {...(field as FieldProps<Values>)} />;
  if (schema.properties) return <Properties {...(field as FieldProps<Values>)} />;
  if (schema.items?.properties) return <ListField {...(field as FieldProps<Values[]>)} />;
  if (schema.format === 'images') return <ImagesField {...(field as FieldProps<string[]>)} />;
  if (schema.format === 'markdown') return <MarkdownField {...(field as FieldProps<string>)} />;
  if (schema.enum) return <Select {...field} />;
  if (schema.type !== 'boolean') return <TypedField {...field} />;
  return (
    <div class="wide">
      <Tick
        id={fieldId(path)}
        label={labelOf(field)}
        hint={hintOf(schema)}
        checked={value === true}
        onChange={onChange}
      />
      <GroupFaults path={path} />
    </div>
  );
}
