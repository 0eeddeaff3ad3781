import type { RunKind } from '../../experiments/protocol.ts';
import { conditionsOf } from '../../experiments/study-settings.ts';
import type { Counts, StudyDetail, StudySummary } from '../console-api.ts';
import { entryPath } from '../recruiters/entry.ts';
import type { RunTally } from '../store/reader.ts';
import type { Design, Study } from '../store/rows.ts';
import type { Store } from '../store/store.ts';

function countsOf(tallies: RunTally[]): Counts {
  const counts: Counts = {
    started: 0,
    trials: 0,
    active: 0,
    abandoned: 0,
    finished: 0,
    'screened-out': 0,
    withdrawn: 0,
  };
  for (const { status, runs, trials } of tallies) {
    counts.started += runs;
    counts[status] += runs;
    counts.trials += trials;
  }
  return counts;
}

async function talliesOf(store: Store, study: Study): Promise<RunTally[]> {
  await store.runs.abandonLapsed(study);
  return store.read.tallies(study.id);
}

function summarise(study: Study, tallies: RunTally[]): StudySummary {
  const { slug, experiment, status, createdAt, frozen, settings, previewKey } = study;
  const of = (kind: RunKind): Counts => countsOf(tallies.filter((tally) => tally.kind === kind));
  return {
    ...{ slug, experiment, status, createdAt, frozen, title: settings.title, target: settings.target },
    paths: { participant: entryPath(slug, settings.recruiter), preview: `/s/${slug}?preview=${previewKey}` },
    counts: { person: of('person'), preview: of('preview'), simulated: of('simulated') },
  };
}

export function outline(design: Design | null): StudyDetail['design'] {
  if (!design) return null;
  const { stimulusSets: _, ...lengths } = design;
  return lengths;
}

export async function listStudies(store: Store): Promise<StudySummary[]> {
  const studies = await store.read.studies();
  return Promise.all(studies.map(async (study) => summarise(study, await talliesOf(store, study))));
}

export async function describeStudy(store: Store, study: Study): Promise<StudyDetail> {
  const tallies = await talliesOf(store, study);
  const people = tallies.filter(({ kind }) => kind === 'person');
  return {
    ...summarise(study, tallies),
    settings: study.settings,
    design: outline(study.design),
    conditions: Object.fromEntries(
      conditionsOf(study.settings).map(({ name }) => [
        name,
        countsOf(people.filter(({ condition }) => condition === name)),
      ]),
    ),
    turnedAway: await store.read.turnAways(study.id),
    credits: await store.credits.counts(study.id),
    hostedFiles: await store.hostedFiles.paths(study.id),
  };
}
