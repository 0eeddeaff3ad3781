import { beforeAll, describe, expect, test } from 'vitest';
import { Crowd } from '../support/crowd.ts';
import { newLocation, POSTGRES_URL, query, SHORT, startServer } from '../support/lab.ts';
import type { TestServer } from '../support/server.ts';
import { answer, Visitor } from '../support/visitor.ts';

async function startPair() {
  const location = await newLocation();
  return Promise.all([startServer(location), startServer(location)]);
}

describe.runIf(POSTGRES_URL)('two servers on one PostgreSQL database', () => {
  let servers: TestServer[];
  beforeAll(async () => {
    servers = await startPair();
  });

  test('share the secret, and keep quotas and balance between them', async () => {
    expect(servers[1].secret).toBe(servers[0].secret);
    const conditions = ['a', 'b', 'c'].map((name) => ({ name }));
    await servers[0].createStudy('quota', 'contour', { options: SHORT, conditions, target: 15 });
    const starts = await Promise.all(
      Array.from({ length: 40 }, (_, i) => new Visitor(servers[i % 2], 'quota').start()),
    );
    expect(starts.map(({ status }) => status).sort()).toEqual([...Array(15).fill(200), ...Array(25).fill(409)]);
    const { conditions: counts } = await servers[1].console('GET', '/studies/quota');
    expect(counts).toMatchObject({ a: { active: 5 }, b: { active: 5 }, c: { active: 5 } });
  });

  test('give one ID one run, and store one answer, when both are asked at once', async () => {
    await servers[0].createStudy('once', 'contour', { options: SHORT, recruiter: { kind: 'prolific' } });
    for (let person = 0; person < 10; person++) {
      const rivals = servers.map((server) => new Visitor(server, 'once', { PROLIFIC_PID: `p${person}` }));
      const starts = await Promise.all(rivals.map((visitor) => visitor.start()));
      expect(starts.map(({ status }) => status).sort()).toEqual([200, 409]);
      const { token } = rivals[starts.findIndex(({ status }) => status === 200)];
      for (const visitor of rivals) visitor.token = token;
      const differing = await Promise.all(rivals.map((visitor, choice) => visitor.send(0, answer({ choice }))));
      expect(differing.map(({ status }) => status).sort()).toEqual([204, 409]);
      const same = await Promise.all([1, 2].flatMap((index) => rivals.map((visitor) => visitor.send(index))));
      expect(same.map(({ status }) => status)).toEqual([204, 204, 204, 204]);
      const [one, two] = await Promise.all(rivals.map((visitor) => visitor.end()));
      expect([one.body.status, two.body]).toEqual(['finished', one.body]);
    }
    expect((await servers[0].console('GET', '/studies/once')).counts.person).toMatchObject({ started: 10, trials: 30 });
  });

  test('lose nothing when one is killed, or when the database drops its connections', async () => {
    const [survivor, victim] = await startPair();
    await survivor.createStudy('dots', 'contour');
    const crowd = new Crowd([survivor, victim], 'dots', 50);
    await crowd.gains(500);
    await victim.stop('SIGKILL');
    await crowd.gains(500);
    const others = 'pg_stat_activity where datname = current_database() and pid <> pg_backend_pid()';
    await query(survivor, `select pg_terminate_backend(pid) from ${others}`);
    await crowd.gains(500);
    await crowd.stopAndAudit();
  });
});
