import type { Experiment } from '../../experiments/definition.ts';
import { RUNTIME_WORDING } from '../../experiments/runtime/wording.ts';
import { conditionsOf, type StudySettings, studySettingsSchema } from '../../experiments/study-settings.ts';
import { completeRecruiter } from '../recruiters/settings.ts';
import { checked, fieldsAtFault, invalidFields } from '../refusal.ts';
import { sha256 } from '../secrets.ts';
import { EXTERNAL } from './catalogue.ts';

export function defaultWording(experiment: Experiment | null): Record<string, string> {
  return { ...RUNTIME_WORDING, ...experiment?.wording };
}

export function wordingOf(experiment: Experiment | null, settings: StudySettings): Record<string, string> {
  return { ...defaultWording(experiment), ...settings.wording };
}

/** The text that participants agree to. Its version is its hash, so any edit makes a new one. */
export function consentOf(settings: StudySettings): { version: string; text: string } {
  const text = settings.consent || wordingOf(null, settings)['consent.default'];
  return { version: sha256(text).slice(0, 12), text };
}

export function optionsOf(settings: StudySettings, condition: string): StudySettings['options'] {
  return conditionsOf(settings).find(({ name }) => name === condition)?.options ?? settings.options;
}

/** Checks settings against the task, and writes every default out, so that a later version's cannot alter the study. */
export function checkedSettings(experiment: Experiment | null, input: unknown): StudySettings {
  const settings = checked(studySettingsSchema, input);
  const schema = (experiment ?? EXTERNAL).options;
  const known = defaultWording(experiment);

  const base = schema.safeParse(settings.options);
  const faults = [
    ...(base.error ? fieldsAtFault(base.error, ['options']) : []),
    ...Object.keys(settings.wording)
      .filter((key) => !Object.hasOwn(known, key))
      .map((key) => ({ path: `wording.${key}`, message: 'No text has this key.' })),
  ];
  if (base.success) {
    for (const [i, { options }] of settings.conditions.entries()) {
      const { error } = schema.safeParse({ ...base.data, ...options });
      if (error) faults.push(...fieldsAtFault(error, ['conditions', i, 'options']));
    }
  }
  if (faults.length > 0) throw invalidFields(faults);
  return {
    ...settings,
    options: base.data as StudySettings['options'],
    recruiter: completeRecruiter(settings.recruiter),
  };
}
