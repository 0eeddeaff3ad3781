// Installs the package outside the checkout, as a user would, and fails unless the command and the libraries work there.
// usage: npx tsx bench/check-install.ts [pack] [git]     (git installs the last commit)
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import manifest from '../package.json' with { type: 'json' };
import { launchBrowser } from '../test/support/browser.ts';
import { TestServer } from '../test/support/server.ts';
import { Visitor } from '../test/support/visitor.ts';
import { scratchFolder } from './support/measure.ts';

const run = (cwd: string, program: string, ...args: string[]): string =>
  execFileSync(program, args, { cwd, encoding: 'utf8', stdio: ['ignore', 'pipe', 'inherit'], maxBuffer: 2 ** 26 });

const SOURCES: Record<string, () => string> = {
  pack() {
    const folder = scratchFolder();
    run('.', 'npm', 'pack', '--silent', '--pack-destination', folder);
    return join(folder, `${manifest.name}-${manifest.version}.tgz`);
  },
  git: () => `git+${pathToFileURL(process.cwd())}#${run('.', 'git', 'rev-parse', 'HEAD').trim()}`,
};

/** Compiled with the strictest settings, so that a type that is missing or `any` fails. */
const PROGRAM = `
import { type Fit, fitTable } from 'pragnanz/analysis';
import { group } from 'pragnanz/model';
import { seededRandom } from 'pragnanz/stimuli';

const random = seededRandom(1);
const points = [0, 20].flatMap((x) => Array.from({ length: 15 }, (): [number, number] => [random.normal(x), random.normal()]));
const { groups } = group(points, { objects: 'cluster' });
// @ts-expect-error: there is no such object.
export const mistaken = () => group(points, { objects: 'cloud' });
const fit: Fit = await fitTable('x,y\\n0,0\\n0,0\\n0,1\\n1,0\\n1,1\\n1,1\\n', { predictor: 'x', response: 'y' });
console.log(groups.length, 'groups, slope', fit.logistic?.estimate.slope.toFixed(4));
`;
const PRINTS = `2 groups, slope ${(2 * Math.LN2).toFixed(4)}`;

async function checkCommand(app: string): Promise<void> {
  const pragnanz = (...args: string[]) => run(app, join(app, 'node_modules/.bin/pragnanz'), ...args);
  pragnanz('study', 'create', 'contour', '--slug', 'dots');
  const server = await TestServer.start({
    data: join(app, 'pragnanz-data'),
    command: join(app, 'node_modules/.bin/pragnanz'),
  });
  try {
    for (const bundle of ['participant/entry.js', 'console/entry.js', 'extension/pragnanz.js']) {
      assert.equal((await server.request('GET', `/assets/${bundle}`)).status, 200, bundle);
    }
    assert.equal((await new Visitor(server, 'dots').complete()).status, 'finished');
    pragnanz('simulate', 'dots', '--participants', '20', '--slope', '0.7', '--intercept', '1', '--seed', '1');
    assert.match(await server.console('GET', '/studies/dots/report?kind=simulated'), /<svg/);
    const { slope } = JSON.parse(pragnanz('fit', 'dots', '--simulated', '--json')).logistic.estimate;
    assert.ok(Math.abs(slope - 0.7) < 0.1, `the slope is ${slope}`);
    pragnanz('export', 'dots', '--simulated', '--out', 'dots.zip');
  } finally {
    await server.stop();
  }
}

function checkNodeLibrary(app: string): void {
  const compilerOptions = {
    strict: true,
    module: 'nodenext',
    target: 'es2022',
    types: [],
    outDir: 'compiled',
    rootDir: '.',
  };
  writeFileSync(join(app, 'program.ts'), PROGRAM);
  writeFileSync(join(app, 'tsconfig.json'), JSON.stringify({ compilerOptions, files: ['program.ts'] }));
  execFileSync('npx', ['tsc'], { cwd: app, stdio: 'inherit' });
  assert.equal(run(app, process.execPath, 'compiled/program.js').trim(), PRINTS);
}

async function checkViteApp(app: string): Promise<void> {
  writeFileSync(join(app, 'index.html'), '<!doctype html><script type="module" src="./program.ts"></script>');
  run(app, 'npx', 'vite', 'build', '--logLevel', 'error');
  const browser = await launchBrowser();
  try {
    const page = await browser.newPage();
    await page.route('**', (route) =>
      route.fulfill({ path: join(app, 'dist', new URL(route.request().url()).pathname) }),
    );
    page.on('pageerror', console.error);
    const [message] = await Promise.all([page.waitForEvent('console'), page.goto('http://localhost/index.html')]);
    assert.equal(message.text(), PRINTS);
  } finally {
    await browser.close();
  }
}

for (const source of process.argv.slice(2)) {
  const app = scratchFolder();
  writeFileSync(join(app, 'package.json'), JSON.stringify({ type: 'module', allowScripts: manifest.allowScripts }));
  const tools = (['typescript', 'vite'] as const).map((name) => `${name}@${manifest.devDependencies[name]}`);
  run(app, 'npm', 'install', '--no-audit', '--no-fund', SOURCES[source](), ...tools);
  assert.match(readFileSync(join(app, 'node_modules/pragnanz/LICENSE'), 'utf8'), /MIT/);
  await checkCommand(app);
  checkNodeLibrary(app);
  await checkViteApp(app);
  console.log(`Installed from ${source} on Node ${process.version}: the command, the libraries and a Vite app work.`);
}
