import type { JSX } from 'preact';
import { Field, ListField, propertyOf, RemoveButton } from './field.tsx';
import { type FieldProps, GroupFaults, labelOf } from './frame.tsx';
import type { Schema, Values } from './schema.ts';

interface Task {
  /** The task's options, and the study's values of them. */
  options: Schema;
  base: Values;
}

/** The options in which one condition differs from the study. */
function Differences({ options, base, ...field }: FieldProps<Values> & Task): JSX.Element {
  const { value, onChange } = field;
  const all = Object.entries(options.properties ?? {}).map(([key, schema]) => ({
    key,
    label: labelOf({ schema, path: key }),
    differs: Object.hasOwn(value, key),
  }));
  function add({ currentTarget: select }: { currentTarget: HTMLSelectElement }): void {
    onChange({ ...value, [select.value]: base[select.value] });
    select.value = '';
  }
  return (
    <>
      <label class="field">
        <span class="label">{labelOf(field)}</span>
        <select onChange={add}>
          <option value="">Add an option…</option>
          {all.map(({ key, label, differs }) => !differs && <option value={key}>{label}</option>)}
        </select>
      </label>
      {all
        .filter(({ differs }) => differs)
        .map(({ key, label }) => {
          const { [key]: _, ...others } = value;
          return (
            <div key={key} class="difference wide">
              <Field {...propertyOf({ ...field, schema: options }, key)} />
              <RemoveButton what={`the change to ${label}`} onClick={() => onChange(others)} />
            </div>
          );
        })}
      <GroupFaults path={field.path} />
      {all.map(({ key, differs }) => !differs && <GroupFaults path={`${field.path}.${key}`} under />)}
    </>
  );
}

export function Conditions({ options, base, ...field }: FieldProps<Values[]> & Task): JSX.Element {
  // A researcher's own experiment takes any options, so they are typed as JSON.
  const open = Boolean(options.additionalProperties);
  return (
    <ListField {...field} noun="condition">
      {(condition) => {
        const changes = propertyOf(condition, 'options') as FieldProps<Values>;
        const description = 'JSON for your own code to read, such as {"duration": 200}.';
        return (
          <>
            <Field {...propertyOf(condition, 'name')} placeholder="such as brief" />
            {open ? (
              <Field {...(changes as FieldProps)} schema={{ ...changes.schema, description }} />
            ) : (
              <Differences {...changes} options={options} base={base} />
            )}
          </>
        );
      }}
    </ListField>
  );
}
