import { ChevronDown, Lock } from 'lucide-preact';
import type { ComponentChildren, JSX } from 'preact';
import { Badge } from '../ui/badges.tsx';

interface FoldProps {
  title: string;
  about: string;
  faulty: boolean;
  frozen: boolean;
  customised: boolean;
  children: ComponentChildren;
}

/** Settings that most studies leave alone. */
export function Fold({ title, about, faulty, frozen, customised, children }: FoldProps): JSX.Element {
  return (
    <details class="fold">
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
