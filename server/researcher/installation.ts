import { z } from 'zod';
import type { Experiment } from '../../experiments/definition.ts';
import { DESIGN_SETTINGS, FROZEN_SETTINGS, studySettingsSchema } from '../../experiments/study-settings.ts';
import manifest from '../../package.json' with { type: 'json' };
import type { FormSchema, Installation, TaskInfo } from '../console-api.ts';
import { type Catalogue, EXTERNAL } from '../studies/catalogue.ts';
import { defaultWording } from '../studies/settings.ts';

function formOf(schema: z.ZodType): FormSchema {
  return z.toJSONSchema(schema, { io: 'input', unrepresentable: 'any' });
}

function exampleOf(experiment: Experiment | null): TaskInfo['picture'] {
  const options = experiment?.options.safeParse({}).data;
  const pages = options ? experiment.instructions(options) : [];
  return pages.flatMap(({ figures }) => figures)[0]?.drawing ?? null;
}

export function describeInstallation(catalogue: Catalogue, publicUrl?: string): Installation {
  return {
    version: manifest.version,
    publicUrl: publicUrl ?? null,
    settings: formOf(studySettingsSchema),
    frozenSettings: FROZEN_SETTINGS,
    designSettings: DESIGN_SETTINGS,
    tasks: [...catalogue.experiments, EXTERNAL].map(({ name, title, summary, options }) => {
      const experiment = catalogue.get(name);
      return {
        ...{ name, title, summary },
        picture: exampleOf(experiment),
        options: formOf(options),
        wording: defaultWording(experiment),
        hyperparameters: Boolean(experiment?.hyperparameters),
        typicalObserver: experiment?.typicalObserver ?? null,
      };
    }),
  };
}
