import type { ComponentChildren, JSX } from 'preact';
import { SHADES } from '../../analysis/grouping/field.tsx';
import { percent } from '../../analysis/wording.ts';
import { Failure } from '../ui/states.tsx';
import type { JobName } from './jobs.ts';
import type { Job } from './runner.ts';

interface ChoiceProps<Value extends string> {
  label: string;
  options: Record<Value, string>;
  value: Value;
  onChange(value: Value): void;
}

export function Choice<Value extends string>({ label, options, value, onChange }: ChoiceProps<Value>): JSX.Element {
  return (
    <div class="choice" role="radiogroup" aria-label={label}>
      <span aria-hidden="true">{label}</span>
      <div class="switch">
        {(Object.keys(options) as Value[]).map((option) => (
          <label class="pick" key={option}>
            <input type="radio" name={label} checked={option === value} onChange={() => onChange(option)} />
            {options[option]}
          </label>
        ))}
      </div>
    </div>
  );
}

interface SmallButtonProps {
  /** Without it, the button is disabled. */
  onClick?(): void;
  pressed?: boolean;
  children: ComponentChildren;
}

export function SmallButton({ onClick, pressed, children }: SmallButtonProps): JSX.Element {
  return (
    <button type="button" class="button small" aria-pressed={pressed} disabled={!onClick} onClick={() => onClick?.()}>
      {children}
    </button>
  );
}

/** Lies over the stage while a job is at work, or has failed. */
export function JobState({ job, doing }: { job: Job<JobName>; doing: string }): JSX.Element {
  return (
    <div class="job-state">
      {job.busy && (
        <div class="working" role="status">
          <span class="spinner" />
          {doing}…{job.progress && <span aria-hidden="true">{percent(job.progress)}</span>}
        </div>
      )}
      {job.error && <Failure error={new Error(job.error)} retry={job.retry} />}
    </div>
  );
}

export function Ramp({ from, to }: { from: string; to: string }): JSX.Element {
  return (
    <span class="ramp hint">
      {from}
      <span style={{ background: `linear-gradient(to right, ${SHADES})` }} />
      {to}
    </span>
  );
}
