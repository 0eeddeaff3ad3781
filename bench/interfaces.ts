// Times the commands and routes that work on a study, at the usual size (30 observers) and at ten times that.
// The baselines are a Node process that does nothing, and the health route. Each result is the first, so none is cached.
// usage: npx tsx bench/interfaces.ts
import { execFileSync } from 'node:child_process';
import { join } from 'node:path';
import { median, range } from 'd3-array';
import { TestServer } from '../test/support/server.ts';
import { answer, Visitor } from '../test/support/visitor.ts';
import { milliseconds, pragnanz, scratchFolder } from './support/measure.ts';

type Times = Record<string, number>;

async function typical(work: (round: number) => unknown): Promise<number> {
  const times = [];
  for (const round of range(5)) times.push(await milliseconds(() => work(round)));
  return median(times) as number;
}

async function timeCommands(data: string, observers: number): Promise<Times> {
  const out = scratchFolder();
  const once = (line: string, folder = data) => milliseconds(() => pragnanz(...line.split(' '), '--data', folder));
  return {
    baseline: await typical(() => execFileSync(process.execPath, ['-e', ''])),
    '--help': await typical(() => pragnanz('--help')),
    'study create': await once('study create contour --slug dots'),
    simulate: await once(`simulate dots --participants ${observers} --slope-sd 0.1 --intercept-sd 0.4`),
    'study list': await once('study list'),
    fit: await once('fit dots --simulated'),
    'fit --random-slope': await once('fit dots --simulated --random-slope'),
    'fit --html': await once(`fit dots --simulated --html ${out}/report.html`),
    'fit --hyperparameters': await once('fit dots --simulated --hyperparameters'),
    power: await once(`power dots --participants ${observers}`),
    export: await once(`export dots --simulated --out ${out}/dots.zip`),
    import: await once(`import ${out}/dots.zip`, join(out, 'imported')),
    backup: await once(`backup --out ${out}/backup`),
    restore: await once(`restore ${out}/backup`, join(out, 'restored')),
  };
}

async function timeRoutes(data: string): Promise<Times> {
  const server = await TestServer.start({ data });
  try {
    const visitors = range(5).map(() => new Visitor(server, 'dots'));
    const { version } = (await visitors[0].page()).consent;
    const times: Times = {
      baseline: await typical(() => server.request('GET', '/health')),
      'participant’s page': await typical((i) => visitors[i].page()),
      start: await typical((i) => visitors[i].start(version)),
      session: await typical((i) => visitors[i].call('GET', '/session')),
      trial: await typical((i) => visitors[i].send(0, answer())),
      end: await typical((i) => visitors[i].end('screened-out')),
      draft: await milliseconds(() => server.console('POST', '/drafts', { experiment: 'contour' })),
    };
    const [{ id }] = (await server.console('GET', '/studies/dots/runs?kind=simulated')).runs;
    const results = ['review', 'fit', 'report', 'files/trials.csv', 'files/figures.zip', 'files/export.zip'];
    for (const path of ['', 'runs', 'runs/ID', 'runs/ID/pictures', ...results]) {
      const address = `/studies/dots/${path.replace('ID', id)}?kind=simulated`;
      times[path || 'study'] = await milliseconds(() => server.console('GET', address));
    }
    return { ...times, erase: await milliseconds(() => server.console('DELETE', `/people/${id}`)) };
  } finally {
    await server.stop();
  }
}

function show(usual: Times, large: Times): void {
  const rounded = (value: number) => Number(value.toPrecision(2));
  const rows = Object.entries(usual).map(([name, ms]) => [
    name,
    {
      ms: rounded(ms),
      overBaseline: rounded(ms / usual.baseline),
      tenfoldMs: rounded(large[name]),
      growth: rounded(large[name] / ms),
    },
  ]);
  console.table(Object.fromEntries(rows));
}

const [usual, large] = [scratchFolder(), scratchFolder()];
show(await timeCommands(usual, 30), await timeCommands(large, 300));
show(await timeRoutes(usual), await timeRoutes(large));
