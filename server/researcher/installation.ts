import { z } from 'zod';
import { FROZEN_SETTINGS, studySettingsSchema } from '../../experiments/study-settings.ts';
import manifest from '../../package.json' with { type: 'json' };
import type { FormSchema, Installation } from '../console-api.ts';
import { type Catalogue, EXTERNAL } from '../studies/catalogue.ts';
import { defaultWording } from '../studies/settings.ts';

function formOf(schema: z.ZodType): FormSchema {
  return z.toJSONSchema(schema, { io: 'input', unrepresentable: 'any' });
}

export function describeInstallation(catalogue: Catalogue, publicUrl?: string): Installation {
  return {
    version: manifest.version,
    publicUrl: publicUrl ?? null,
    settings: formOf(studySettingsSchema),
    frozenSettings: FROZEN_SETTINGS,
    tasks: [...catalogue.experiments, EXTERNAL].map(({ name, title, summary, options }) => {
      const experiment = catalogue.get(name);
      const typicalObserver = experiment?.typicalObserver ?? null;
      return { name, title, summary, typicalObserver, options: formOf(options), wording: defaultWording(experiment) };
    }),
  };
}
