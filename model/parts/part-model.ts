import type { CurvePrior } from '../curve/law.ts';
import { axisPoints, controlPoints } from '../curve/spline.ts';
import type { Fit, Form, ObjectClass, ObjectModel } from '../object.ts';
import { Division, weigh } from './division.ts';
import learned from './learned.json' with { type: 'json' };
import type { Limb } from './limb.ts';
import { PRIOR, RIBS, SAMPLES, Shape, TERMS } from './shape.ts';
import { logOutcomes, relations, shared } from './sharing.ts';

const WEIGHTS = TERMS.map((term) => learned[term]);

/** The tree holds this many slices of next best cuts below the answer. */
const FINER_CUTS = 3;

interface PartFit extends Fit {
  limb: Limb;
  size: number;
}

/** The default parts: limbs whose width varies along the axis, under a prior on where they meet. */
export function parts(overrides: Partial<CurvePrior> = {}): ObjectClass {
  const fixed = ['mean', 'kappa'].find((name) => name in overrides);
  if (fixed) throw new Error(`The option "prior.${fixed}" needs preset: 'paper': a default part has no one width.`);
  return {
    alpha: Math.exp(learned.part),
    samples: SAMPLES,
    model: (scene, { alpha }) =>
      new PartModel(new Shape(scene, { ...PRIOR, ...overrides }), WEIGHTS.with(0, Math.log(alpha))),
  };
}

class PartModel implements ObjectModel<PartFit> {
  readonly slack = 0.5;
  private found?: Division;

  constructor(
    private readonly shape: Shape,
    private readonly weights: readonly number[],
  ) {}

  /** Comparing named groupings needs no search. */
  private get best(): Division {
    this.found ??= Division.best(this.shape, this.weights);
    return this.found;
  }

  fit(members: readonly number[]): PartFit {
    const { limb, terms } = this.shape.measure(members.toSorted((a, b) => a - b));
    const logMarginal = this.weights[RIBS] * terms[RIBS];
    // Every object class has log α added for it.
    const logPrior = weigh(this.weights, terms) - logMarginal - this.weights[0];
    return { logMarginal, logPrior, limb, size: members.length };
  }

  /** From the prior's sum over groupings, which is approximated around the best division as in `sharing`. */
  get logNormaliser(): number {
    const weights = this.weights.with(RIBS, 0);
    const division = new Division(this.shape, weights, this.best.cuts);
    let total = 0;
    for (const part of division.parts()) total += weigh(weights, this.shape.measure(part).terms);
    for (const choice of division.choices()) total += logOutcomes(choice.gains) - choice.present;
    return -total;
  }

  propose(): { labels: number[]; finer: number[] } {
    let finer = this.best;
    for (let cut = 0; cut < FINER_CUTS; cut++) finer = finer.finer();
    return { labels: this.best.labels(), finer: finer.labels() };
  }

  sharing(): (i: number, j: number) => number {
    const relation = relations(this.best.choices(), this.shape.points.length);
    return (i, j) => shared(relation(i, j), learned);
  }

  describe({ limb: { axis, widths, sum, squares }, size }: PartFit): Form {
    const { law } = this.shape;
    const nu = law.prior.nu + size;
    const mean = axisPoints(controlPoints(widths), 13).map(([width]) => Math.max(0, width));
    return { axis: controlPoints(axis), ribs: { mean, scale: Math.sqrt(law.scatter(size, sum, squares) / nu), nu } };
  }
}
