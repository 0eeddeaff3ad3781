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
  await store.runs.abandonLapsed();
  return store.snapshot(async (read) => {
    const study = await read.study(slug);
    const experiment = catalogue.get(study.experiment);
    const stimuli = await read.stimuli(study.id);
    const runs = runId === undefined ? await read.runs(study.id, kind) : [await read.run(study, runId)];
    const images = imageLibrary(store);

    const readable = new Map(runs.filter(({ status }) => status !== 'withdrawn').map((run) => [run.id, run]));
    const unlessWithdrawn =
      <Part>(part: (run: Run) => Promise<Part>, nothing: Part) =>
      async ({ id }: RunRecord): Promise<Part> => {
        const run = readable.get(id);
        return run ? part(run) : nothing;
      };

    return work({
      study: { slug, experiment: study.experiment, settings: study.settings, createdAt: study.createdAt },
      experiment,
      kind,
      stimuli,
      stimulusSets: study.design?.stimulusSets ?? {},
      consents: await read.consents(study.id),
      runs: runs.map((run) => runRecord(readable.has(run.id) ? run : { ...run, demographics: null, device: null })),
      images,
      answersOf: unlessWithdrawn((run) => read.answers(run), []),
      contentsOf: unlessWithdrawn((run) => read.contents(run), { plan: [], trials: [], events: [] }),
      eventsOf: unlessWithdrawn((run) => read.events(run), []),
      files: {
        hostedPaths: () => store.hostedFiles.paths(study.id),
        async hosted(path) {
          const bytes = await store.hostedFiles.bytes(study.id, path);
          if (!bytes) throw new Refused('unavailable', 'The study’s files have just been replaced. Try again.');
          return bytes;
        },
        png: (id) => store.images.png(id).catch((error) => (error instanceof Refused ? null : Promise.reject(error))),
      },
      predictorsOf: async (positions) =>
        experiment
          ? cachedPredictors(
              store,
              experiment,
              positions.map((i) => stimuli[i]),
              images,
              onProgress,
            )
          : [],
    });
  });
}
