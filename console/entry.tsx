import { QueryClientProvider } from '@tanstack/preact-query';
import { render } from 'preact';
import { LocationProvider } from 'preact-iso';
import './base.css';
import './ui/page.css';
import './ui/states.css';
import './ui/data.css';
import './ui/inputs.css';
import './ui/navigation.css';
import './form/fields.css';
import './form/study-form.css';
import './studies/studies.css';
import './study/overview.css';
import './study/steps.css';
import './study/results.css';
import './runs/runs.css';
import { App } from './app.tsx';
import { HOME } from './paths.ts';
import { client } from './queries.ts';
import { takeSecretFromAddress } from './secret.ts';

takeSecretFromAddress();
addEventListener('hashchange', takeSecretFromAddress);

render(
  <QueryClientProvider client={client}>
    <LocationProvider scope={HOME}>
      <App />
    </LocationProvider>
  </QueryClientProvider>,
  document.getElementById('app') as HTMLElement,
);
