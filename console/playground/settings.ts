import { CONTOUR, type Options, PAPER, type Point } from '../../model/index.ts';
import { parts } from '../../model/parts/part-model.ts';
import { PRIOR } from '../../model/parts/shape.ts';
import { spread } from '../../model/scene/dots.ts';
import { centred } from '../../stimuli/geometry.ts';
import type { Objects } from './work.ts';

export type Name = 'alpha' | 'variance' | 'scale' | 'nu' | 'kappa' | 'length' | 'bending';
export type Values = Partial<Record<Name, number>>;

export interface Settings {
  preset: 'ours' | 'paper';
  search: 'refined' | 'greedy';
  /** The hyperparameters that were moved. Each object class and preset keeps its own. */
  moved: Record<string, Values>;
}

export const FIRST_SETTINGS: Settings = { preset: 'ours', search: 'refined', moved: {} };

/** What the model takes when it is given no value. A cluster's prior depends on how many points there are. */
export function defaultsOf(objects: Objects, { preset }: Settings, count: number): Values {
  if (objects === 'cluster') return { alpha: 0.1, scale: 16 / count, nu: 5, kappa: 1 / count };
  const ours = objects === 'part' ? { alpha: parts().alpha, prior: PRIOR } : CONTOUR;
  const { alpha, prior } = preset === 'paper' ? PAPER[objects] : ours;
  return { alpha, ...prior };
}

export const keyOf = (objects: Objects, { preset }: Settings): string => `${objects} ${preset}`;

export function optionsOf(objects: Objects, settings: Settings, points: Point[]): Options {
  const { alpha, scale, ...prior } = settings.moved[keyOf(objects, settings)] ?? {};
  // The slider is in model units, and a cluster's prior in the input's.
  const variance = scale && scale * (spread(centred(points)) || 1) ** 2;
  return {
    objects,
    preset: settings.preset === 'paper' ? 'paper' : undefined,
    search: settings.search,
    alpha,
    prior: variance
      ? {
          ...prior,
          scale: [
            [variance, 0],
            [0, variance],
          ],
        }
      : prior,
  };
}
