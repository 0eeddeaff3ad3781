import type { JSX } from 'preact';
import { count, people } from '../../analysis/wording.ts';

const BARS = 12;

/** Where people left: a histogram of how many trials each abandoned run gave. */
export function Dropouts({ trialsGiven, planned }: { trialsGiven: number[]; planned: number }): JSX.Element {
  if (trialsGiven.length === 0) return <p class="quiet">Nobody has dropped out.</p>;
  const begun = trialsGiven.filter((trials) => trials > 0);
  const last = begun.reduce((most, trials) => Math.max(most, trials), planned);
  const width = Math.ceil(last / BARS);
  const bars = [
    { label: 'before the first trial', left: trialsGiven.length - begun.length },
    ...Array.from({ length: last && Math.ceil(last / width) }, (_, bar) => ({
      label: `after ${count(bar * width + 1)} to ${count(Math.min(last, (bar + 1) * width))} trials`,
      left: begun.filter((trials) => Math.floor((trials - 1) / width) === bar).length,
    })),
  ];
  const tallest = Math.max(...bars.map(({ left }) => left));
  const said = ({ label, left }: (typeof bars)[number]): string => `${people(left)} left ${label}`;
  return (
    <div
      class="histogram"
      role="img"
      aria-label={bars
        .filter(({ left }) => left > 0)
        .map(said)
        .join('; ')}
    >
      <div class="bars">
        {bars.map((bar) => (
          <div title={said(bar)}>
            {bar.left > 0 && count(bar.left)}
            <span style={{ height: `${(72 * bar.left) / tallest}px` }} />
          </div>
        ))}
      </div>
      <div class="axis hint">
        <span>Before the first trial</span>
        {last > 0 && <span>Trial {count(last)}</span>}
      </div>
    </div>
  );
}
