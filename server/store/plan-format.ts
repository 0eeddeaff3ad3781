// A run's plan as two JSON texts. Fits read only the first, which is nearly all small numbers and so parses quickly.
import type { Placement, PlannedTrial } from '../../experiments/definition.ts';
import type { Tables } from './tables.ts';

type Form = Pick<PlannedTrial, 'role' | 'choices' | 'correct'>;

export interface PlannedTrials {
  stimuli: number[];
  /** For each trial, an index into `forms`. */
  formOf: number[];
  forms: Form[];
}

type PackedPlacement = [mirrored: number, rotationDeg: number, x: number, y: number, seed: number];
type StoredPlan = Omit<Tables['plans'], 'runId'>;

export function packPlan(plan: PlannedTrial[]): StoredPlan {
  const forms: Form[] = [];
  const indexOfForm = new Map<string, number>();
  const formOf = plan.map(({ role, choices, correct }) => {
    const key = JSON.stringify([role, choices, correct]);
    const index = indexOfForm.get(key) ?? forms.push({ role, choices, correct }) - 1;
    indexOfForm.set(key, index);
    return index;
  });
  const trials: PlannedTrials = { stimuli: plan.map(({ stimulus }) => stimulus), formOf, forms };
  const placements = plan.map(
    ({ placement: { mirrored, rotationDeg, offset, seed } }): PackedPlacement => [
      Number(mirrored),
      rotationDeg,
      ...offset,
      seed,
    ],
  );
  return { trials: JSON.stringify(trials), placements: JSON.stringify(placements) };
}

export function unpackPlan(stored: StoredPlan): PlannedTrial[] {
  const { stimuli, formOf, forms }: PlannedTrials = JSON.parse(stored.trials);
  const placements: PackedPlacement[] = JSON.parse(stored.placements);
  return placements.map(([mirrored, rotationDeg, x, y, seed], i) => {
    const { role, choices, correct } = forms[formOf[i]];
    const placement: Placement = { mirrored: mirrored === 1, rotationDeg, offset: [x, y], seed };
    return { stimulus: stimuli[i], role, choices, correct, placement };
  });
}
