import { Check, ChevronLeft, ChevronRight, Copy } from 'lucide-preact';
import type { ComponentChildren, JSX } from 'preact';
import { useRef, useState } from 'preact/hooks';
import { count } from '../../analysis/wording.ts';

const COPIED_MS = 2000;

export function Copyable({ label, text }: { label: string; text: string }): JSX.Element {
  const code = useRef<HTMLElement>(null);
  const [copied, setCopied] = useState(false);
  async function copy(): Promise<void> {
    getSelection()?.selectAllChildren(code.current as HTMLElement);
    // A page on a lab's own network, without HTTPS, has no clipboard object.
    await (navigator.clipboard?.writeText(text) ?? document.execCommand('copy'));
    setCopied(true);
    setTimeout(() => setCopied(false), COPIED_MS);
  }
  return (
    <div class="copyable">
      <code ref={code}>{text}</code>
      <button type="button" class="button small" onClick={copy} aria-live="polite">
        {copied ? <Check /> : <Copy />}
        {copied ? 'Copied' : 'Copy'}
        <span class="unseen"> {label}</span>
      </button>
    </div>
  );
}

interface FileButtonProps {
  accept?: string;
  choose?: 'file' | 'files' | 'folder';
  disabled?: boolean;
  onFiles(files: File[]): void;
  children: ComponentChildren;
}

export function FileButton({ accept, choose = 'file', disabled, onFiles, children }: FileButtonProps): JSX.Element {
  function chosen({ currentTarget: input }: { currentTarget: HTMLInputElement }): void {
    const files = [...(input.files ?? [])];
    // Or the same file, once mended, could not be chosen again.
    input.value = '';
    if (files.length > 0) onFiles(files);
  }
  return (
    <label class="button">
      {children}
      <input
        class="unseen"
        type="file"
        accept={accept}
        multiple={choose === 'files'}
        disabled={disabled}
        onChange={chosen}
        {...{ webkitdirectory: choose === 'folder' }}
      />
    </label>
  );
}

interface PagerProps {
  of: string;
  total: number;
  offset: number;
  size: number;
  onChange(offset: number): void;
}

export function Pager({ of, total, offset, size, onChange }: PagerProps): JSX.Element | null {
  if (offset === 0 && total <= size) return null;
  const pages = Math.max(Math.ceil(total / size), offset / size + 1);
  const step = (label: string, icon: JSX.Element, to: number): JSX.Element => (
    <button
      type="button"
      class="button small"
      aria-label={`${label} ${of}`}
      disabled={to < 0 || to >= pages * size}
      onClick={() => onChange(to)}
    >
      {icon}
    </button>
  );
  return (
    <div class="pager">
      {step('Previous', <ChevronLeft />, offset - size)}
      <select aria-label={`Page of ${of}`} value={offset} onChange={(event) => onChange(+event.currentTarget.value)}>
        {Array.from({ length: pages }, (_, page) => (
          <option value={page * size}>
            {count(page * size + 1)}–{count(Math.min(total, (page + 1) * size))}
          </option>
        ))}
      </select>
      <span class="hint">of {count(total)}</span>
      {step('Next', <ChevronRight />, offset + size)}
    </div>
  );
}

export function Meter({ label, value, of }: { label: string; value: number; of: number }): JSX.Element {
  return <progress aria-label={label} value={value} max={Math.max(of, 1)} />;
}

interface TickProps {
  label: string;
  hint?: string;
  id?: string;
  checked: boolean;
  onChange(checked: boolean): void;
}

export function Tick({ label, hint, onChange, ...input }: TickProps): JSX.Element {
  return (
    <label class="tick">
      <input type="checkbox" {...input} onChange={(event) => onChange(event.currentTarget.checked)} />
      <span>
        {label}
        {hint && <span class="hint">{hint}</span>}
      </span>
    </label>
  );
}
