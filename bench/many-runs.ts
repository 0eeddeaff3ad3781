// What each request costs the thread that takes trials, in a study of 30,000 people and in one of 300. Linux only.
// It is that thread's CPU time, so other work on the machine hardly alters it. A tenth of the people are under way.
// usage: npx tsx bench/many-runs.ts
import { readFileSync } from 'node:fs';
import Sqlite from 'better-sqlite3';
import { median, range } from 'd3-array';
import { sqlitePath } from '../server/store/open.ts';
import { TestServer } from '../test/support/server.ts';
import { Visitor } from '../test/support/visitor.ts';
import { scratchFolder } from './support/measure.ts';

const ROUNDS = 40;

/** Copies the study's one run, without its trials, into the next places. */
function multiply(data: string, people: number): void {
  const db = new Sqlite(sqlitePath(data));
  const { id: _, ...first } = db.prepare('select * from runs').get() as Record<string, unknown>;
  const columns = Object.keys(first);
  const insert = db.prepare(`insert into runs ("${columns.join('", "')}") values (:${columns.join(', :')})`);
  db.transaction(() => {
    for (const place of range(1, people)) {
      const status = place % 10 === 0 ? 'active' : 'finished';
      insert.run({ ...first, publicId: `copy${place}`, status, heldPlace: place, dealtPlace: place });
    }
  })();
  db.close();
}

async function costsWith(people: number): Promise<Record<string, number>> {
  const server = await TestServer.start({ data: scratchFolder() });
  const { pid } = server.process;
  const cpuMs = () => Number(readFileSync(`/proc/${pid}/task/${pid}/schedstat`, 'utf8').split(' ')[0]) / 1e6;
  const visitors = range(ROUNDS).map(() => new Visitor(server, 'dots'));
  async function cost(request: (visitor: Visitor) => Promise<unknown>): Promise<number> {
    const times = [];
    for (const visitor of visitors) {
      const before = cpuMs();
      await request(visitor);
      times.push(cpuMs() - before);
    }
    return median(times) as number;
  }
  try {
    await server.createStudy('dots', 'contour', { target: 100_000 });
    await new Visitor(server, 'dots').start();
    multiply(server.options.data, people);
    const { version } = (await visitors[0].page()).consent;
    return {
      page: await cost((visitor) => visitor.page()),
      start: await cost((visitor) => visitor.start(version)),
      trial: await cost((visitor) => visitor.send(0)),
      end: await cost((visitor) => visitor.end('screened-out')),
      'list of studies': await cost(() => server.console('GET', '/studies')),
      study: await cost(() => server.console('GET', '/studies/dots')),
    };
  } finally {
    await server.stop();
  }
}

const [few, many] = [await costsWith(300), await costsWith(30_000)];
for (const [name, ms] of Object.entries(many)) {
  console.log(`${name}: ${ms.toFixed(1)} ms, ${(ms / few[name]).toFixed(1)}× that with 300`);
}
