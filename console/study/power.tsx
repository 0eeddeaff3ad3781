import type { JSX } from 'preact';
import { useEffect, useRef } from 'preact/hooks';
import type { Power, PowerAt, PowerGoal } from '../../analysis/simulation/power.ts';
import { people, percent, significant } from '../../analysis/wording.ts';
import { Meter } from '../ui/controls.tsx';
import { Card, Facts } from '../ui/page.tsx';
import { SimulatedBanner } from './kinds.tsx';

function Goal({ goal: { rival, participants, tried }, target }: { goal: PowerGoal; target: number }): JSX.Element {
  const best = tried.find((at) => at.participants === participants) ?? (tried.at(-1) as PowerAt);
  return (
    <div class="goal">
      <h3>{rival === null ? 'To show the slope' : `To tell the model from “${rival}”`}</h3>
      <p>
        <strong>{people(best.participants)}</strong> give {percent(best.power)} power
        {participants === null && `, short of ${percent(target)}`}
      </p>
      <Facts
        rows={tried.map((at) => [
          people(at.participants),
          <span class="row end">
            {percent(at.power)} <span class="hint">± {(100 * at.se).toFixed(1)}</span>
            <Meter label={`Power with ${people(at.participants)}`} value={at.power} of={1} />
          </span>,
        ])}
      />
    </div>
  );
}

export function PowerResult({ power }: { power: Power }): JSX.Element {
  const { goals, target, population } = power;
  const section = useRef<HTMLDivElement>(null);
  useEffect(() => section.current?.scrollIntoView({ block: 'nearest' }), [power]);
  return (
    <div ref={section} class="stack roomy">
      <SimulatedBanner>SIMULATED: this holds if the model is true and nobody is excluded.</SimulatedBanner>
      <Card
        title="Power"
        about={`For a slope of ${significant(population.slope, 3)} (SD ${significant(population.slopeSd, 3)}), by two-sided tests at 5%. ± is the simulation’s standard error.`}
      >
        <div class="goals">
          {goals.map((goal) => (
            <Goal goal={goal} target={target} />
          ))}
        </div>
      </Card>
    </div>
  );
}
