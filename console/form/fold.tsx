import { ChevronDown, Lock } from 'lucide-preact';
import type { ComponentChildren, JSX } from 'preact';
import { useState } from 'preact/hooks';
import { Badge } from '../ui/badges.tsx';

interface FoldProps {
  title: string;
  about: string;
  open?: boolean;
  faulty: boolean;
  frozen: boolean;
  customised: boolean;
  children: ComponentChildren;
}

/** Settings that most studies leave alone. */
export function Fold({ title, about, open, faulty, frozen, customised, children }: FoldProps): JSX.Element {
  const [startsOpen] = useState(open);
  return (
    <details class="fold" open={startsOpen}>
      <summary>
        <span class="grow">
          <strong>{title}</strong>
          <span class="hint">{about}</span>
        </span>
        {faulty ? <Badge tone="bad">Needs a fix</Badge> : customised && <Badge tone="busy">Customised</Badge>}
        {frozen && <Lock role="img" aria-label="Frozen" />}
        <ChevronDown class="chevron" />
      </summary>
      <div class="fields">{children}</div>
    </details>
  );
}
