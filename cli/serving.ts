import { once } from 'node:events';
import { destination, pino } from 'pino';
import { starterExperiments } from '../experiments/list.ts';
import type { StudySummary } from '../server/console-api.ts';
import { listStudies } from '../server/researcher/study-summary.ts';
import { type Serving, serve } from '../server/serve.ts';
import { createStudy } from '../server/studies/save.ts';
import type { Workspace } from '../server/workspace.ts';
import { limitOldGeneration } from './heap.ts';
import { type DataOptions, locationOf, withAnyWorkspace } from './study-access.ts';

export interface ServeOptions extends DataOptions, Serving {
  starterStudies?: boolean;
  newSecret?: boolean;
}

async function addStarterStudies(workspace: Workspace): Promise<void> {
  if ((await workspace.store.read.studies()).length > 0) return;
  for (const { name, title } of starterExperiments) {
    await createStudy(workspace, { slug: name, experiment: name, settings: { title }, status: 'open' });
  }
}

function welcome(url: string, secret: string, studies: StudySummary[]): string {
  const links = studies
    .filter(({ status }) => status === 'open')
    .map(
      ({ slug, paths }) =>
        `${slug}\n  Participants  ${url}${paths.participant}\n  Preview       ${url}${paths.preview}\n`,
    );
  return [
    'pragnanz is running. Keep the console’s link to yourself.\n',
    `Console         ${url}/console#secret=${secret}\n`,
    ...links,
  ].join('\n');
}

export function serveUntilStopped(options: ServeOptions): Promise<void> {
  limitOldGeneration();
  // A log that cannot be written, on a full disk, must not stop the server.
  const log = pino(
    { base: null, timestamp: pino.stdTimeFunctions.isoTime },
    destination(2).on('error', () => {}),
  );
  const stopped = Promise.race(['SIGINT', 'SIGTERM'].map((signal) => once(process, signal)));

  async function run(workspace: Workspace): Promise<void> {
    const { store } = workspace;
    if (options.starterStudies) await addStarterStudies(workspace);
    const secret = await store.secret({ renew: options.newSecret });
    const server = await serve(workspace, locationOf(options), options, log);
    log.info({ host: options.host, port: server.port }, 'listening');
    console.log(welcome(server.url, secret, await listStudies(store)));
    await stopped;
    await server.close();
    log.info('stopped');
  }

  return withAnyWorkspace(options, run);
}
