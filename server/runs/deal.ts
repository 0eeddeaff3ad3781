import type { RunRecord } from '../../analysis/study-data.ts';
import type { Experiment, PlannedTrial, Stimulus } from '../../experiments/definition.ts';
import type { RunKind } from '../../experiments/protocol.ts';
import { conditionsOf } from '../../experiments/study-settings.ts';
import { seededRandom } from '../../stimuli/random.ts';
import { randomCode } from '../secrets.ts';
import type { Study } from '../store/rows.ts';

const RUN_ID_LENGTH = 12;

export interface Hand {
  kind: RunKind;
  /** Decides the condition, in rotation, and the run's share of the stimuli. */
  place: number;
  seed: number;
}

/** A new run with its trials in order. The plan's stimuli are positions in the study's list. */
export function deal(
  study: Pick<Study, 'settings' | 'design'>,
  experiment: Experiment | null,
  stimuli: Stimulus[],
  { kind, place, seed }: Hand,
): { run: RunRecord; plan: PlannedTrial[] } {
  const conditions = conditionsOf(study.settings);
  const { name: condition, options } = conditions[place % conditions.length];
  const positions = study.design?.stimulusSets[condition] ?? [];
  const dealing = {
    random: seededRandom(seed),
    slot: Math.floor(place / conditions.length),
    preview: kind === 'preview',
  };
  const trials =
    experiment?.design(
      positions.map((position) => stimuli[position]),
      options,
      dealing,
    ) ?? [];
  const now = Date.now();
  return {
    plan: trials.map((trial) => ({ ...trial, stimulus: positions[trial.stimulus] })),
    run: {
      id: randomCode(RUN_ID_LENGTH),
      kind,
      status: 'active',
      condition,
      place: kind === 'person' ? place : null,
      seed,
      recruiterId: null,
      recruiterDetails: {},
      consentVersion: null,
      device: null,
      demographics: null,
      calibration: null,
      observer: null,
      plannedTrials: experiment && trials.length,
      savedTrials: 0,
      startedAt: now,
      lastSeenAt: now,
      endedAt: null,
    },
  };
}
