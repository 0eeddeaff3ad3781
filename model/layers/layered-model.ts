import { keyOf, type Labels, membersOf } from './labels.ts';
import type { Likelihood } from './likelihood.ts';
import { fitLayer, type LayerFit } from './propagation.ts';
import { type Sticks, thresholdFactor } from './sticks.ts';
import type { Surfaces } from './surfaces.ts';

/** Scores labellings, in which each superpixel has the number of its layer and layer 0 is in front. */
export class LayeredModel {
  readonly surfaces: Surfaces;
  readonly likelihood: Likelihood;
  private readonly sticks: Sticks;
  private readonly tolerance: number;
  /** A move leaves most layers as they were. */
  private readonly fits = new Map<string, LayerFit>();

  constructor(surfaces: Surfaces, sticks: Sticks, likelihood: Likelihood, tolerance: number) {
    this.surfaces = surfaces;
    this.sticks = sticks;
    this.likelihood = likelihood;
    this.tolerance = tolerance;
  }

  fit(labels: Labels, layer: number): LayerFit {
    const sides = new Int8Array(labels.length);
    for (let at = 0; at < labels.length; at++) sides[at] = labels[at] === layer ? 1 : labels[at] > layer ? -1 : 0;
    const key = layer + keyOf(sides);
    const fit =
      this.fits.get(key) ?? fitLayer(this.surfaces, sides, thresholdFactor(this.sticks, layer), this.tolerance);
    this.fits.set(key, fit);
    return fit;
  }

  /** The log posterior, up to a constant. */
  score(labels: Labels): number {
    return membersOf(labels).reduce(
      (sum, members, layer) => sum + this.likelihood.of(members) + this.fit(labels, layer).logProbability,
      0,
    );
  }
}
