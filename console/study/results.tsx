import type { JSX } from 'preact';
import { useLocation } from 'preact-iso';
import { useGrowing, useTask, withQuery } from '../queries.ts';
import { Tick } from '../ui/controls.tsx';
import { Failure, Loaded } from '../ui/states.tsx';
import { Download } from './download.tsx';
import { OfKind, type StudyProps, useKind } from './kinds.tsx';
import { ReportFrame } from './report-frame.tsx';

export function Results({ study }: StudyProps): JSX.Element {
  const kind = useKind();
  const task = useTask(study.experiment);
  const { path, query, route } = useLocation();
  const options = { randomSlope: query.randomSlope === 'true', hyperparameters: query.hyperparameters === 'true' };
  const report = useGrowing<string>(study, kind, 'report', { options, once: options.hyperparameters });
  const choose = (change: Partial<typeof options>): void =>
    route(withQuery(path, { kind, ...options, ...change }), true);
  const file = (name: string, label: string): JSX.Element => (
    <Download slug={study.slug} name={name} options={{ kind, ...options }}>
      {label}
    </Download>
  );
  return (
    <OfKind study={study}>
      <div class="with-side results">
        <div class="card flush">
          <Loaded {...report} label={options.hyperparameters ? 'Fitting the hyperparameters' : 'Fitting'}>
            {(html) => <ReportFrame html={html} />}
          </Loaded>
        </div>
        <div class="card stack sticky">
          <h2>Also fit</h2>
          <Tick
            label="A random slope"
            hint="The mixed model in which slopes differ between people."
            checked={options.randomSlope}
            onChange={(randomSlope) => choose({ randomSlope })}
          />
          {task?.hyperparameters && (
            <Tick
              label="The model’s hyperparameters"
              hint="Judged on people left out. It can take minutes, so the report then stops following new answers."
              checked={options.hyperparameters}
              onChange={(hyperparameters) => choose({ hyperparameters })}
            />
          )}
          {report.query.isRefetchError && <Failure error={report.query.error} retry={report.query.refetch} />}
          <h2>Download</h2>
          <div class="row">
            {file('report.html', 'Report')}
            {file('figures.zip', 'Figures')}
            {file('fits.csv', 'Fits')}
          </div>
        </div>
      </div>
    </OfKind>
  );
}
