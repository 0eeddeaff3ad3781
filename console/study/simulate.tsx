import { type UseMutationResult, useMutation } from '@tanstack/preact-query';
import type { ComponentChildren, JSX } from 'preact';
import { useEffect, useRef, useState } from 'preact/hooks';
import type { Power } from '../../analysis/simulation/power.ts';
import { counted, people } from '../../analysis/wording.ts';
import type { Simulated } from '../../server/console-api.ts';
import { faultsOf, slowRequest } from '../api.ts';
import { Properties } from '../form/field.tsx';
import { Faults } from '../form/frame.tsx';
import { completed, type Schema, type Values } from '../form/schema.ts';
import { studyPath } from '../paths.ts';
import { useTask } from '../queries.ts';
import { Card } from '../ui/page.tsx';
import { Failure, Loading, Notice } from '../ui/states.tsx';
import type { StudyProps } from './kinds.tsx';
import { PowerResult } from './power.tsx';

const optional = (schema: Schema): Schema => ({ anyOf: [schema, { type: 'null' }], default: null });

function populationSchema({ intercept, slope } = { intercept: 0, slope: 1 }): Schema {
  const spread = { type: 'number', minimum: 0 };
  return {
    properties: {
      slope: { type: 'number', title: 'Slope', default: slope },
      slopeSd: { ...spread, title: 'SD of the slope', default: Number(Math.abs(0.3 * slope).toPrecision(2)) },
      intercept: { type: 'number', title: 'Intercept', default: intercept },
      interceptSd: { ...spread, title: 'SD of the intercept', default: 0.5 },
    },
  };
}

const OBSERVERS: Schema = {
  properties: {
    participants: { type: 'integer', minimum: 1, title: 'Observers', default: 30 },
    seed: { ...optional({ type: 'integer', minimum: 0 }), title: 'Seed', description: 'Leave it empty for a new one.' },
    replace: { type: 'boolean', title: 'Replace earlier simulated observers', default: true },
  },
};

const POWER: Schema = {
  properties: {
    target: { type: 'number', minimum: 0.1, maximum: 0.99, title: 'Power wanted', default: 0.8 },
    participants: {
      ...optional({ type: 'integer', minimum: 2 }),
      title: 'People',
      description: 'Leave it empty to find the fewest.',
    },
  },
};

type Job<T> = UseMutationResult<T, Error, Values> & { progress: number };

/** Leaving the page drops the request, which stops a job that stores nothing. */
function useJob<T>(path: string, population: Values): Job<T> {
  const [progress, onProgress] = useState(0);
  const leaving = useRef(new AbortController()).current;
  useEffect(() => () => leaving.abort(), []);
  const job = useMutation({
    mutationFn(values: Values) {
      onProgress(0);
      const body = Object.fromEntries(
        Object.entries({ ...population, ...values }).filter(([, value]) => value !== null),
      );
      return slowRequest<T>('POST', path, { body, onProgress, signal: leaving.signal });
    },
  });
  return { ...job, progress };
}

interface JobFormProps<T> {
  name: string;
  schema: Schema;
  verb: string;
  job: Job<T>;
  children?: ComponentChildren;
}

function JobForm<T>({ name, schema, verb, job, children }: JobFormProps<T>): JSX.Element {
  const [values, setValues] = useState(completed(schema) as Values);
  const faults = faultsOf(job.error).map((fault) => ({ ...fault, path: `${name}.${fault.path}` }));
  function submit(event: Event): void {
    event.preventDefault();
    job.mutate(values);
  }
  return (
    <form class="stack" onSubmit={submit}>
      <div class="fields">
        <Faults.Provider value={faults}>
          <Properties schema={schema} path={name} value={values} onChange={setValues} />
        </Faults.Provider>
      </div>
      <div class="row">
        <button type="submit" class="button primary" disabled={job.isPending}>
          {verb}
        </button>
        {job.isPending && <Loading label="Simulating" progress={job.progress} />}
      </div>
      {faults.length === 0 && <Failure error={job.error} />}
      {children}
    </form>
  );
}

export function Simulate({ study: { slug, experiment } }: StudyProps): JSX.Element {
  const schema = populationSchema(useTask(experiment)?.typicalObserver ?? undefined);
  const [population, setPopulation] = useState(completed(schema) as Values);
  const simulation = useJob<Simulated>(`/studies/${slug}/simulations`, population);
  const power = useJob<Power>(`/studies/${slug}/power`, population);
  const made = simulation.data;
  return (
    <>
      <Card
        title="The observers that you assume"
        about="Each answers with log odds of intercept + slope × the model’s prediction. The SDs say how much people differ."
      >
        <div class="fields four">
          <Faults.Provider value={[...faultsOf(simulation.error), ...faultsOf(power.error)]}>
            <Properties schema={schema} path="" value={population} onChange={setPopulation} />
          </Faults.Provider>
        </div>
      </Card>
      <div class="columns">
        <Card
          title="How many people do you need?"
          about="Simulates the study hundreds of times, and analyses each as a real one."
        >
          <JobForm name="power" schema={POWER} verb="Estimate power" job={power} />
        </Card>
        <Card title="Rehearse the analysis" about="Adds labelled observers, who are kept apart from people.">
          <JobForm name="observers" schema={OBSERVERS} verb="Simulate observers" job={simulation}>
            {made && (
              <Notice tone="good">
                Added {people(made.participants, true)}, with {counted(made.trials, 'trial')} (seed {made.seed}).{' '}
                <a href={studyPath(slug, 'results', 'simulated')}>See their results</a>
              </Notice>
            )}
          </JobForm>
        </Card>
      </div>
      {power.data && <PowerResult power={power.data} />}
    </>
  );
}
