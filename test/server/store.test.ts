import { range, rollups, sum } from 'd3-array';
import fc from 'fast-check';
import { afterAll, beforeAll, expect, onTestFinished, test, vi } from 'vitest';
import { Admissions } from '../../server/runs/admission.ts';
import { simulate } from '../../server/runs/simulate.ts';
import { randomHex } from '../../server/secrets.ts';
import { creatingDatabase } from '../../server/store/create.ts';
import type { Study } from '../../server/store/rows.ts';
import { createStudy, removeStudy } from '../../server/studies/save.ts';
import { consentOf } from '../../server/studies/settings.ts';
import { readStudy } from '../../server/studies/study-data.ts';
import { openWorkspace, type Workspace } from '../../server/workspace.ts';
import { newLocation, SHORT } from '../support/lab.ts';
import { answer, DEVICE } from '../support/visitor.ts';

let workspace: Workspace;
beforeAll(async () => {
  const location = await newLocation();
  workspace = await creatingDatabase(location, () => openWorkspace(location));
});
afterAll(() => workspace.store.close());

const newStudy = (settings = {}) =>
  createStudy(workspace, {
    slug: randomHex(8),
    experiment: 'contour',
    status: 'open',
    settings: { options: SHORT, ...settings },
  });

async function join(study: Study) {
  const tokenHash = randomHex(32);
  const start = { query: {}, device: DEVICE, consentVersion: consentOf(study.settings).version };
  const run = await new Admissions(workspace).start(study, tokenHash, start);
  const { receipts } = workspace.store;
  const submission = (index: number) => ({ tokenHash, trialFor: () => ({ index, receivedAt: 0, ...answer() }) });
  return {
    run,
    send: (...indices: number[]) => receipts.trials(indices.map(submission)),
    note: (at: number) => receipts.event(tokenHash, `e${at}`, { type: 'focus', at, trial: 0, detail: {} }),
  };
}

test('whatever runs do, the tallies are their sums and a newcomer gets the lowest free place', async () => {
  const { store } = workspace;
  let now = Date.now();
  const clock = vi.spyOn(Date, 'now').mockImplementation(() => now);
  onTestFinished(() => clock.mockRestore());
  const deeds = ['start', 'start', 'start', 'wait', 'send', 'finish', 'withdraw', 'reopen', 'erase'] as const;
  const steps = fc.array(fc.tuple(fc.constantFrom(...deeds), fc.nat()), { minLength: 15, maxLength: 30 });

  const property = fc.asyncProperty(steps, async (history) => {
    const study = await newStudy({ conditions: [{ name: 'a' }, { name: 'b' }], target: 5, resumeMinutes: 60 });
    const people = [await join(study)];
    for (const [deed, pick] of history) {
      const { run, send } = people[pick % people.length];
      const full = await store.runs.isFull(study);
      await store.runs.abandonLapsed(study);
      const before = await store.read.runs(study.id, 'person');
      expect(full).toBe(before.filter(({ status }) => status === 'active' || status === 'finished').length >= 5);
      if (deed === 'wait') now += 40 * 60_000;
      else if (deed === 'start' && full) await expect(join(study)).rejects.toMatchObject({ code: 'full' });
      else if (deed === 'start') {
        people.push(await join(study));
        expect(people.at(-1)?.run.place).toBe(range(99).find((free) => before.every(({ place }) => place !== free)));
      } else if (!(await store.read.exists(run))) continue;
      else if (deed === 'send') await send(pick % 3);
      else if (deed === 'finish')
        await send(0, 1, 2).then(() => store.runs.end(study, run, { outcome: 'finished' }, false));
      else if (deed === 'withdraw') await store.runs.end(study, run, { outcome: 'withdrawn' }, false);
      else if (deed === 'reopen') await store.runs.reopen(study, run, randomHex(32));
      else await store.erase([run]);
    }
    const counted = rollups(
      await store.read.runs(study.id, 'person'),
      (runs) => `${runs.length} ${sum(runs, ({ savedTrials }) => savedTrials)}`,
      ({ status, condition }) => `${status} ${condition}`,
    );
    const tallies = (await store.read.tallies(study.id)).filter(({ runs, trials }) => runs !== 0 || trials !== 0);
    expect(new Map(tallies.map((t) => [`${t.status} ${t.condition}`, `${t.runs} ${t.trials}`]))).toEqual(
      new Map(counted),
    );
  });
  await fc.assert(property, { numRuns: 15 });
});

test('a long reading sees the study as it was when it began', async () => {
  const study = await newStudy();
  const { send, note } = await join(study);
  await send(2);
  await note(5);
  await readStudy(workspace, { slug: study.slug, kind: 'person' }, async (data) => {
    await Promise.all([send(0, 1), note(1), join(study)]);
    expect(data.runs).toMatchObject([{ savedTrials: 1 }]);
    expect(await data.answersOf(data.runs[0])).toHaveLength(1);
    expect(await data.contentsOf(data.runs[0])).toMatchObject({ trials: [{ index: 2 }], events: [{ at: 5 }] });
  });
});

test('an erasure need not wait for a long reading, which then fails instead of giving an empty run', async () => {
  const study = await newStudy();
  const { run, send } = await join(study);
  await send(0);
  const reading = readStudy(workspace, { slug: study.slug, kind: 'person' }, async (data) => {
    await workspace.store.erase([run]);
    return data.contentsOf(data.runs[0]);
  });
  await expect(reading).rejects.toThrow(/erased or replaced/);
});

test('a write that is refused is undone alone, though it shares a commit', async () => {
  const study = await newStudy();
  const [early, other] = [await join(study), await join(study)];
  const ending = workspace.store.runs.end(study, early.run, { outcome: 'finished' }, true);
  const results = await Promise.allSettled([other.note(1), ending, other.note(2)]);
  expect(results.map(({ status }) => status)).toEqual(['fulfilled', 'rejected', 'fulfilled']);
  expect(await workspace.store.credits.of(early.run)).toBe(null);
  expect((await workspace.store.read.run(study, other.run.id)).savedEvents).toBe(2);
});

test('a study goes with all its simulated runs', async () => {
  const study = await newStudy();
  await simulate(workspace, study.slug, { participants: 25 });
  await removeStudy(workspace, study.slug);
  const { read } = workspace.store;
  expect([await read.runs(study.id, 'simulated'), await read.tallies(study.id)]).toEqual([[], []]);
});
