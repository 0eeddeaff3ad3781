// Weighs the groupings that a task names, and draws the winner.
import { greatest, range } from 'd3-array';
import { axisPoints, type Group, logOdds, type Options, PAPER, posteriors } from '../model/index.ts';
import type { Drawing, Point, Shape } from '../stimuli/drawing.ts';
import { round, rounded, span } from '../stimuli/geometry.ts';
import type { Experiment, ModelContext } from './definition.ts';
import { GROUP_COLOURS } from './display.ts';

/** A group's number for each point. */
export type Grouping = number[];

/** Of `count` points, the `first` so many form one group and any others a second. */
export const splitAt = (count: number, first: number): Grouping => range(count).map((index) => (index < first ? 0 : 1));

/** The settings of a curve that change how its predictions differ between stimuli. α only moves the intercept. */
export function curveHyperparameters(objects: keyof typeof PAPER): NonNullable<Experiment['hyperparameters']> {
  const { variance, length, bending } = PAPER[objects].prior;
  return {
    variance: { label: 'Rib variance σ₀', paper: variance },
    length: { label: 'Length penalty λ₁', paper: length },
    bending: { label: 'Bending penalty λ₂', paper: bending },
  };
}

/** All that BHG takes from a predictor's context. */
export type Tuning = Pick<ModelContext, 'hyperparameters'>;

/** The paper's model, with any hyperparameters that a fit is trying. */
export function paperModel(objects: Options['objects'], { hyperparameters }: Tuning): Options {
  return { objects, preset: 'paper', prior: hyperparameters };
}

/** Each group's points and axis, in a colour of its own. */
export function groupsDrawing(points: Point[], groups: Group[], diameter: number): Drawing {
  const axes = groups.map(({ axis }) => (axis.length > 0 ? rounded(axisPoints(axis, 24)) : []));
  const shapes = groups.flatMap(({ members }, index): Shape[] => {
    const colour = GROUP_COLOURS[index % GROUP_COLOURS.length];
    const dots: Shape = { kind: 'dots', points: rounded(members.map((member) => points[member])), diameter, colour };
    return axes[index].length > 0 ? [{ kind: 'line', points: axes[index], width: diameter / 3, colour }, dots] : [dots];
  });
  return { size: round(1.15 * span([...points, ...axes.flat()]) + 2 * diameter), shapes };
}

/** The best grouping on the side that `logOdds` favours. */
export function explainDots(
  { dots, diameter }: { dots: Point[]; diameter: number },
  these: Grouping[],
  those: Grouping[],
  model: Options,
): Drawing {
  const favoured = logOdds(dots, these, those, model) > 0 ? these : those;
  const best = greatest(posteriors(dots, favoured, model), ({ logJoint }) => logJoint);
  return groupsDrawing(dots, best?.groups ?? [], diameter);
}
