// Time and peak memory of `pragnanz export` and `import`, beside the plainest dump of the same trials: one query, piped
// through Papa Parse into one file, with no stimuli, predictors or fit. Fails if an export needs 200 MB.
// Usage: npx tsx bench/export.ts [OBSERVERS]      (2900 make a million trials; needs GNU time)
import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { sqlitePath } from '../server/store/open.ts';
import { COMMAND } from '../test/support/built-command.ts';
import { pragnanz, scratchFolder } from './support/measure.ts';

const MOST_MEGABYTES = 200;

const DUMP = `
  const [, database, out] = process.argv;
  const file = fs.openSync(out, 'w');
  const Papa = require('papaparse');
  let rows = [];
  const flush = () => fs.writeSync(file, Papa.unparse(rows.splice(0), { header: false }) + '\\n');
  for (const row of require('better-sqlite3')(database).prepare('select * from trials').iterate()) {
    if (rows.push(row) === 1000) flush();
  }
  flush();`;

const folder = scratchFolder();
const at = (name: string): string => join(folder, name);

function measure(...args: string[]): { seconds: number; cpuSeconds: number; megabytes: number } {
  execFileSync('/usr/bin/time', ['-o', at('time'), '-f', '%e %U %S %M', process.execPath, ...args], { stdio: 'pipe' });
  const [seconds, user, system, kibibytes] = readFileSync(at('time'), 'utf8').split(' ').map(Number);
  return { seconds, cpuSeconds: user + system, megabytes: (kibibytes * 1024) / 1e6 };
}

pragnanz('study', 'create', 'contour', '--slug', 'big', '--data', at('data'));
const observers = ['--participants', process.argv[2] ?? '2900', '--seed', '1'];
console.log(pragnanz('simulate', 'big', ...observers, '--data', at('data')).split('\n')[0]);

const exportTo = (out: string): string[] => [
  COMMAND,
  'export',
  'big',
  '--simulated',
  '--data',
  at('data'),
  '--out',
  at(out),
];
const results = {
  'plain dump': measure('-e', DUMP, sqlitePath(at('data')), at('dump.csv')),
  'export, folder': measure(...exportTo('out')),
  'export, zip': measure(...exportTo('out.zip')),
  'import, zip': measure(COMMAND, 'import', at('out.zip'), '--data', at('elsewhere')),
};
for (const [name, { seconds, cpuSeconds, megabytes }] of Object.entries(results)) {
  const ratio = (cpuSeconds / results['plain dump'].cpuSeconds).toFixed(2);
  console.log(
    `${name}: ${seconds} s, ${cpuSeconds.toFixed(1)} s of CPU (${ratio} × the dump), ${megabytes.toFixed(0)} MB`,
  );
  if (name.startsWith('export') && megabytes >= MOST_MEGABYTES) process.exitCode = 1;
}
