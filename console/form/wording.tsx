import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import { counted } from '../../analysis/wording.ts';
import { Pager, Tick } from '../ui/controls.tsx';
import { type FieldProps, fieldId, GroupFaults } from './frame.tsx';

const PAGE = 8;

interface WordingProps extends FieldProps<Record<string, string>> {
  english: Record<string, string>;
  /** It can still be searched and read. */
  frozen: boolean;
}

export function Wording({ english, frozen, path, value, onChange }: WordingProps): JSX.Element {
  const [filter, setFilter] = useState({ search: '', offset: 0, only: null as string[] | null });
  const { search, offset, only } = filter;
  const wanted = search.trim().toLowerCase();
  const keys = (only ?? Object.keys(english)).filter((key) =>
    `${key} ${english[key]} ${value[key] ?? ''}`.toLowerCase().includes(wanted),
  );
  function replace(key: string, text: string): void {
    const { [key]: _, ...others } = value;
    onChange(text ? { ...value, [key]: text } : others);
  }
  return (
    <div class="stack wide">
      <div class="row">
        <input
          class="grow"
          type="search"
          aria-label="Search the wording"
          placeholder={`Search ${counted(Object.keys(english).length, 'text')}`}
          value={search}
          onInput={(event) => setFilter({ only, search: event.currentTarget.value, offset: 0 })}
          onKeyDown={(event) => event.key === 'Enter' && event.preventDefault()}
        />
        <Tick
          label="Only those replaced"
          checked={only !== null}
          onChange={(checked) => setFilter({ search, offset: 0, only: checked ? Object.keys(value) : null })}
        />
      </div>
      <p class="hint">Leave a box empty to keep the English. Keep placeholders such as {'{minutes}'} as they are.</p>
      <GroupFaults path={path} under />
      {keys.length === 0 && <p class="quiet">No text matches. Try fewer words.</p>}
      {keys.slice(offset, offset + PAGE).map((key) => (
        <div key={key} class="wording">
          <label for={fieldId(`${path}.${key}`)}>
            <code>{key}</code> {english[key]}
          </label>
          <textarea
            id={fieldId(`${path}.${key}`)}
            rows={1}
            dir="auto"
            disabled={frozen}
            value={value[key] ?? ''}
            onInput={(event) => replace(key, event.currentTarget.value)}
          />
        </div>
      ))}
      <Pager
        of="texts"
        total={keys.length}
        offset={offset}
        size={PAGE}
        onChange={(to) => setFilter({ ...filter, offset: to })}
      />
    </div>
  );
}
