import type { Experiment, ImageLibrary, Stimulus } from '../../experiments/definition.ts';
import { conditionsOf, type StudySettings } from '../../experiments/study-settings.ts';
import { seededRandom } from '../../stimuli/random.ts';
import { LIMITS } from '../limits.ts';
import { invalidFields } from '../refusal.ts';
import type { Design } from '../store/rows.ts';
import type { Material } from '../store/studies.ts';
import { optionsOf } from './settings.ts';

/** Rough times for what the participant paces. */
const ANSWER_MS = 1100;
const BREAK_MS = 15_000;
const READING_MS = 45_000;

type Options = Record<string, unknown>;

function lengthOfRun(
  experiment: Experiment,
  stimuli: Stimulus[],
  options: Options,
  { breakEvery, preview }: { breakEvery: number; preview: boolean },
): { trials: number; minutes: number } {
  const plan = experiment.design(stimuli, options, { random: seededRandom(0), slot: 0, preview });
  if (plan.length === 0 || plan.length > LIMITS.trialsInRun) {
    const message = `A run would have ${plan.length} trials. It needs from 1 to ${LIMITS.trialsInRun}.`;
    throw invalidFields([{ path: 'options', message }]);
  }
  // The server judges each answer by one number for the whole run.
  if (plan.some(({ choices }) => choices.length !== plan[0].choices.length)) {
    throw invalidFields([{ path: 'options', message: 'Every trial of a run must have the same number of choices.' }]);
  }
  const { screens, restMs } = experiment.view(stimuli[plan[0].stimulus].geometry, plan[0], options);
  const trialMs = screens.reduce((total, { ms }) => total + ms, ANSWER_MS + restMs);
  const totalMs = READING_MS + plan.length * trialMs + Math.floor((plan.length - 1) / breakEvery) * BREAK_MS;
  return { trials: plan.length, minutes: Math.max(1, Math.round(totalMs / 60_000)) };
}

export function designOf(
  experiment: Experiment,
  settings: StudySettings,
  stimuli: Stimulus[],
  stimulusSets: Design['stimulusSets'],
): Design {
  const { breakEvery } = settings;
  const conditions = Object.entries(stimulusSets).map(([name, positions]) => {
    const set = positions.map((position) => stimuli[position]);
    const options = optionsOf(settings, name);
    return {
      size: experiment.size(options),
      ...lengthOfRun(experiment, set, options, { breakEvery, preview: false }),
      previewMinutes: lengthOfRun(experiment, set, options, { breakEvery, preview: true }).minutes,
    };
  });
  const largest = (measure: keyof (typeof conditions)[number]): number =>
    Math.max(...conditions.map((one) => one[measure]));
  return {
    stimulusSets,
    size: largest('size'),
    trials: largest('trials'),
    minutes: largest('minutes'),
    previewMinutes: largest('previewMinutes'),
  };
}

/** Generates every condition's stimuli. Those that conditions have in common are kept once, and so pool in the fit. */
export async function makeMaterial(
  experiment: Experiment | null,
  settings: StudySettings,
  images: ImageLibrary,
): Promise<Material> {
  if (!experiment) return { design: null, stimuli: [] };
  const stimuli: Stimulus[] = [];
  const positions = new Map<string, number>();
  const stimulusSets: Design['stimulusSets'] = {};
  for (const { name, options } of conditionsOf(settings)) {
    const set = await experiment.stimuli(options, { random: seededRandom(settings.seed), images });
    stimulusSets[name] = set.map((stimulus) => {
      const json = JSON.stringify(stimulus);
      const position = positions.get(json) ?? stimuli.push(stimulus) - 1;
      positions.set(json, position);
      return position;
    });
  }
  return { stimuli, design: designOf(experiment, settings, stimuli, stimulusSets) };
}
