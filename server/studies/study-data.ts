import type { RunRecord, StudyData } from '../../analysis/study-data.ts';
import type { RunKind } from '../../experiments/protocol.ts';
import { imageLibrary } from '../image-library.ts';
import { Refused } from '../refusal.ts';
import { type Run, runRecord } from '../store/rows.ts';
import type { Workspace } from '../workspace.ts';
import { cachedPredictors } from './predictors.ts';

export interface Selection {
  slug: string;
  kind: RunKind;
  /** Only this run. */
  runId?: string;
  /** Of computing predictors that are not cached yet. */
  onProgress?: (share: number) => void;
}

/** Lends `work` one kind of a study's runs as they are at this moment, however many trials arrive meanwhile. */
export async function readStudy<T>(
  { store, catalogue }: Workspace,
  { slug, kind, runId, onProgress }: Selection,
  work: (data: StudyData) => Promise<T>,
): Promise<T> {
  await store.runs.abandonLapsed(await store.read.study(slug));
  const { study, stimuli, consents, runs } = await store.snapshot(async (read) => {
    const study = await read.study(slug);
    const runs = runId === undefined ? await read.runs(study.id, kind) : [await read.run(study, runId)];
    return { study, runs, stimuli: await read.stimuli(study.id), consents: await read.consents(study.id) };
  });
  const experiment = catalogue.get(study.experiment);
  const images = imageLibrary(store);

  const readable = new Map(runs.filter(({ status }) => status !== 'withdrawn').map((run) => [run.id, run]));
  const unlessWithdrawn =
    <Part>(part: (run: Run) => Promise<Part>, nothing: Part) =>
    async ({ id }: RunRecord): Promise<Part> => {
      const run = readable.get(id);
      if (!run) return nothing;
      const value = await part(run);
      if (await store.read.exists(run)) return value;
      throw new Refused('unavailable', 'A run was erased or replaced while the study was being read. Try again.');
    };

  return work({
    study: { slug, experiment: study.experiment, settings: study.settings, createdAt: study.createdAt },
    experiment,
    kind,
    stimuli,
    stimulusSets: study.design?.stimulusSets ?? {},
    consents,
    runs: runs.map((run) => runRecord(readable.has(run.id) ? run : { ...run, demographics: null, device: null })),
    images,
    answersOf: unlessWithdrawn((run) => store.contents.answers(run), []),
    contentsOf: unlessWithdrawn((run) => store.contents.all(run), { plan: [], trials: [], events: [] }),
    eventsOf: unlessWithdrawn((run) => store.contents.events(run), []),
    files: {
      hostedPaths: () => store.hostedFiles.paths(study.id),
      async hosted(path) {
        const bytes = await store.hostedFiles.bytes(study.id, path);
        if (!bytes) throw new Refused('unavailable', 'The study’s files have just been replaced. Try again.');
        return bytes;
      },
      png: (id) => store.images.png(id).catch((error) => (error instanceof Refused ? null : Promise.reject(error))),
    },
    async predictorsOf(positions) {
      const chosen = positions.map((position) => stimuli[position]);
      return experiment ? cachedPredictors(store, experiment, chosen, images, onProgress) : [];
    },
  });
}
