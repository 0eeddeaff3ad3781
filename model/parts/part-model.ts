import type { CurvePrior } from '../curve/law.ts';
import { axisPoints, controlPoints } from '../curve/spline.ts';
import type { Fit, Form, ObjectClass, ObjectModel } from '../object.ts';
import { Division, weigh } from './division.ts';
import learned from './learned.json' with { type: 'json' };
import type { Limb } from './limb.ts';
import { FIRST_OF_LIKELIHOOD, PRIOR, SAMPLES, Shape, TERMS } from './shape.ts';
import { logOutcomes, sharing } from './sharing.ts';

export const WEIGHTS: readonly number[] = TERMS.map((term) => learned[term]);

interface PartFit extends Fit {
  limb: Limb;
  size: number;
}

/** The default parts: limbs whose width varies along the axis, under a prior on where they meet. */
export function parts(overrides: Partial<CurvePrior> = {}, weights: readonly number[] = WEIGHTS): ObjectClass {
  const fixed = ['mean', 'kappa'].find((name) => name in overrides);
  if (fixed) throw new Error(`The option "prior.${fixed}" needs preset: 'paper': a default part has no one width.`);
  return {
    alpha: Math.exp(weights[0]),
    samples: SAMPLES,
    model: (scene, { alpha }) =>
      new PartModel(new Shape(scene, { ...PRIOR, ...overrides }), weights.with(0, Math.log(alpha))),
  };
}

class PartModel implements ObjectModel<PartFit> {
  readonly slack = 0.5;

  constructor(
    private readonly shape: Shape,
    private readonly weights: readonly number[],
  ) {}

  fit(members: readonly number[]): PartFit {
    const { limb, terms } = this.shape.measure(members.toSorted((a, b) => a - b));
    return {
      logPrior: weigh(this.weights, terms, 1, FIRST_OF_LIKELIHOOD),
      logMarginal: weigh(this.weights, terms, FIRST_OF_LIKELIHOOD),
      limb,
      size: members.length,
    };
  }

  /** The prior's sum over groupings, approximated around its own maximum as `sharing` does the posterior. */
  get logNormaliser(): number {
    const weights = this.weights.map((weight, k) => (k < FIRST_OF_LIKELIHOOD ? weight : 0));
    const division = new Division(this.shape, weights);
    let total = 0;
    for (const part of division.parts()) total += weigh(weights, this.shape.measure(part).terms);
    for (const choice of division.choices()) total += logOutcomes(choice) - Math.max(0, choice.gain);
    return -total;
  }

  propose(): { labels: number[] } {
    return { labels: new Division(this.shape, this.weights).labels() };
  }

  sharing(): (i: number, j: number) => number {
    return sharing(new Division(this.shape, this.weights).choices(), this.shape.points.length);
  }

  describe({ limb: { axis, widths, sum, squares }, size }: PartFit): Form {
    const { law } = this.shape;
    const nu = law.prior.nu + size;
    const mean = axisPoints(controlPoints(widths), 13).map(([width]) => Math.max(0, width));
    return { axis: controlPoints(axis), ribs: { mean, scale: Math.sqrt(law.scatter(size, sum, squares) / nu), nu } };
  }
}
