import { execFile } from 'node:child_process';
import { cpSync, mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { promisify } from 'node:util';
import sharp from 'sharp';
import { beforeAll, expect, test } from 'vitest';
import { COMMAND, pragnanz, scratchFolder } from '../support/command.ts';
import { SHORT } from '../support/lab.ts';
import { TestServer } from '../support/server.ts';
import { answer, Visitor } from '../support/visitor.ts';
import { blocksOf, PAGES, shellLinesOf } from './pages.ts';

/** A server and PostgreSQL have tests of their own, so only the options of their examples are checked. */
const isRun = (line: string) => /^(pragnanz|mkdir) /.test(line) && !/ serve |postgres:/.test(line);

const HAMMER = '0,0 6,0 6,-2 8,-2 8,3 6,3 6,1 0,1';
const pairs = (text: string) => text.split(' ').map((pair) => pair.split(',').map(Number));
const picture = (ground: string) =>
  sharp(
    Buffer.from(`<svg xmlns="http://www.w3.org/2000/svg" width="120" height="84" viewBox="-1 -3 10 7">
      <rect x="-1" y="-3" width="10" height="7" fill="${ground}"/><polygon points="${HAMMER}"/></svg>`),
  );
const TABLE = `participant,log_ratio,offset_px,one_contour\n${Array.from(
  { length: 60 },
  (_, i) => `p${i % 3},${i % 5},${i % 7},${Number((i % 5) + (i % 4) > 3)}`,
).join('\n')}`;

/** Every file that the examples take for granted. Each page starts from a copy. */
const home = scratchFolder();
const write = (name: string, content: string) => writeFileSync(join(home, name), content);

beforeAll(async () => {
  const data = join(home, 'pragnanz-data');
  const server = await TestServer.start({ data });
  try {
    await server.createStudy('contour', 'contour', { options: { ...SHORT, trialsPerLevel: 4 } });
    for (const person of [2, 3, 4]) {
      await new Visitor(server, 'contour').complete((index) => answer({ choice: Number(index % person === 0) }));
    }
    write('trials.csv', await server.console('GET', '/studies/contour/files/trials.csv'));
  } finally {
    await server.stop();
  }
  await pragnanz('simulate', 'contour', '--participants', '3', '--data', data);
  cpSync(data, join(home, 'var/lib/pragnanz'), { recursive: true });
  cpSync('examples', join(home, 'examples'), { recursive: true });
  for (const folder of ['mnt/safe', 'holiday']) mkdirSync(join(home, folder), { recursive: true });

  write('answers.csv', TABLE);
  write('stimuli.csv', blocksOf('docs/analysis.md', 'csv')[0]);
  write('dots.csv', HAMMER.replaceAll(' ', '\n'));
  write('outline.json', JSON.stringify(pairs(HAMMER)));
  write('bar.csv', '2,-1\n3,-1\n3,2\n2,2');
  for (const name of ['shape.png', 'horse.png']) await picture('white').toFile(join(home, name));
  for (const name of ['photo.jpg', 'bear.jpg', 'holiday/beach.jpg']) await picture('teal').toFile(join(home, name));
});

test.each(PAGES.filter((page) => shellLinesOf(page).some(isRun)))('the commands of %s run in order', async (page) => {
  const cwd = scratchFolder();
  cpSync(home, cwd, { recursive: true });
  for (const line of shellLinesOf(page).filter(isRun)) {
    // Absolute paths become relative, so nothing is written outside the folder.
    const script = `pragnanz() { "$0" "$COMMAND" "$@"; }; ${line.replaceAll(' /', ' ').replaceAll('SLUG', 'contour')}`;
    const run = promisify(execFile)('sh', ['-c', script, process.execPath], { cwd, env: { ...process.env, COMMAND } });
    await expect(run, line).resolves.toBeDefined();
  }
});
