import type { JSX } from 'preact';
import type { RunStatus } from '../../experiments/protocol.ts';
import type { StudyStatus } from '../../server/console-api.ts';

type Tone = 'plain' | 'good' | 'busy' | 'warning' | 'bad';

export const STATUSES: Record<StudyStatus | RunStatus, [label: string, tone: Tone]> = {
  draft: ['Draft', 'plain'],
  open: ['Open', 'good'],
  paused: ['Paused', 'warning'],
  closed: ['Closed', 'plain'],
  active: ['Under way', 'busy'],
  finished: ['Finished', 'good'],
  abandoned: ['Dropped out', 'warning'],
  'screened-out': ['Screened out', 'plain'],
  withdrawn: ['Withdrew', 'plain'],
};

export function Badge({ tone = 'plain', children }: { tone?: Tone; children: string }): JSX.Element {
  return <span class={`badge ${tone}`}>{children}</span>;
}

export function Status({ status }: { status: keyof typeof STATUSES }): JSX.Element {
  const [label, tone] = STATUSES[status];
  return <Badge tone={tone}>{label}</Badge>;
}
