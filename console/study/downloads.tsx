import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import { Tick } from '../ui/controls.tsx';
import { Download } from './download.tsx';
import { OfKind, type StudyProps, useKind } from './kinds.tsx';

const FILES = [
  {
    name: 'export.zip',
    title: 'The whole dataset',
    about: 'A Psych-DS folder with a codebook, ready to archive. Another installation can import it.',
  },
  { name: 'trials.csv', title: 'Trials', about: 'One row for each trial.' },
  { name: 'fits.csv', title: 'Fits', about: 'Every estimate, of the model and its rivals.', needsModel: true },
  {
    name: 'report.html',
    title: 'Report',
    about: 'One page that stands alone, with a methods paragraph.',
    needsModel: true,
  },
  { name: 'figures.zip', title: 'Figures', about: 'Each as SVG and PNG.', needsModel: true },
];

export function Downloads({ study }: StudyProps): JSX.Element {
  const kind = useKind();
  const [identifiers, setIdentifiers] = useState(false);
  return (
    <OfKind study={study}>
      <ul class="card flush">
        {FILES.filter(({ needsModel }) => study.design || !needsModel).map(({ name, title, about }, i) => (
          <li key={name} class="file">
            <div class="grow">
              <h2>{title}</h2>
              <p class="hint">{about}</p>
            </div>
            <Download slug={study.slug} name={name} options={{ kind, identifiers }} primary={i === 0}>
              {name}
            </Download>
          </li>
        ))}
      </ul>
      {kind === 'person' && (
        <Tick
          label="Include recruiters’ IDs in the dataset and the trials"
          hint="Otherwise each person has a pseudonym. Files with IDs are personal data: use them to pay people, and do not publish them."
          checked={identifiers}
          onChange={setIdentifiers}
        />
      )}
    </OfKind>
  );
}
