import { LOG_ROOT_TWO_PI, logNormalCdf } from './normal.ts';
import { NODE_WEIGHTS, NODES } from './sticks.ts';
import type { Surfaces } from './surfaces.ts';

const MAX_SWEEPS = 30;

/** For each superpixel: 1 if the layer covers it, −1 if it shows through, and 0 if a nearer layer hides it. */
export type Sides = Int8Array;

export interface LayerFit {
  /** The log probability that the layer covers and misses what it should. */
  logProbability: number;
  /** For each superpixel, how surely the others predict that the layer covers it, in standard deviations. */
  margins(): Float64Array;
}

/**
 * Expectation propagation for one layer. It keeps a Gaussian over the surface's weights and, last, the threshold.
 * Each site is a factor in one projection of those, and is approximated by exp(νs − τs²/2).
 */
class Propagation {
  private readonly surfaces: Surfaces;
  private readonly size: number;
  private readonly mean: Float64Array;
  /** The lower triangle, row by row. */
  private readonly covariance: Float64Array;
  private readonly direction: Float64Array;
  /** covariance · direction */
  private readonly gain: Float64Array;
  private readonly tau: Float64Array;
  private readonly nu: Float64Array;
  private readonly logScale: Float64Array;
  /** The log integral of the base Gaussian times the unscaled sites. */
  private logVolume = 0;
  // The current site's marginal, and its cavity.
  private m = 0;
  private p = 0;
  private cavityMean = 0;
  private cavityVariance = 0;

  constructor(surfaces: Surfaces) {
    const size = surfaces.rank + 1;
    const sites = surfaces.noise.length + 1;
    this.surfaces = surfaces;
    this.size = size;
    this.mean = new Float64Array(size);
    this.direction = new Float64Array(size);
    this.gain = new Float64Array(size);
    this.covariance = new Float64Array((size * (size + 1)) / 2);
    for (let row = 0; row < size; row++) this.covariance[(row * (row + 3)) / 2] = 1;
    this.tau = new Float64Array(sites);
    this.nu = new Float64Array(sites);
    this.logScale = new Float64Array(sites);
  }

  get logProbability(): number {
    return this.logScale.reduce((sum, term) => sum + term, this.logVolume);
  }

  /** Projects onto the threshold less the surface at a superpixel; the site after the last is the threshold alone. */
  private focus(site: number): void {
    const { size, direction, gain, covariance, mean } = this;
    const loadings = this.surfaces.loadings[site];
    if (site === this.surfaces.noise.length) direction.fill(0);
    else for (let d = 0; d < size - 1; d++) direction[d] = -loadings[d];
    direction[size - 1] = 1;
    for (let row = 0, at = 0; row < size; row++) {
      const c = direction[row];
      let sum = 0;
      for (let column = 0; column < row; column++, at++) {
        sum += covariance[at] * direction[column];
        gain[column] += covariance[at] * c;
      }
      gain[row] = sum + covariance[at++] * c;
    }
    let p = 0;
    let m = 0;
    for (let d = 0; d < size; d++) {
      p += direction[d] * gain[d];
      m += direction[d] * mean[d];
    }
    const remaining = 1 - this.tau[site] * p;
    this.m = m;
    this.p = p;
    this.cavityMean = (m - this.nu[site] * p) / remaining;
    this.cavityVariance = p / remaining;
  }

  /** Changes the focused site so that its marginal has the given mass, mean and variance. */
  private match(site: number, logMass: number, newMean: number, newVariance: number): void {
    const { size, gain, covariance, mean, m, p, cavityMean, cavityVariance } = this;
    const logVolumeFrom = (oldMean: number, oldVariance: number): number =>
      0.5 * (Math.log(newVariance / oldVariance) + newMean ** 2 / newVariance - oldMean ** 2 / oldVariance);
    this.tau[site] = 1 / newVariance - 1 / cavityVariance;
    this.nu[site] = newMean / newVariance - cavityMean / cavityVariance;
    this.logScale[site] = logMass - logVolumeFrom(cavityMean, cavityVariance);
    this.logVolume += logVolumeFrom(m, p);
    const shift = (newMean - m) / p;
    const shrink = (p - newVariance) / (p * p);
    for (let row = 0, at = 0; row < size; row++) {
      mean[row] += shift * gain[row];
      const scaled = shrink * gain[row];
      for (let column = 0; column <= row; column++, at++) covariance[at] -= scaled * gain[column];
    }
  }

  updateThreshold(factor: (threshold: number) => number): void {
    const site = this.surfaces.noise.length;
    this.focus(site);
    const spread = Math.sqrt(this.cavityVariance);
    let [mass, first, second] = [0, 0, 0];
    NODES.forEach((node, at) => {
      const weight = NODE_WEIGHTS[at] * factor(this.cavityMean + spread * node);
      mass += weight;
      first += weight * node;
      second += weight * node * node;
    });
    const centre = first / mass;
    const variance = this.cavityVariance * (second / mass - centre * centre);
    this.match(site, Math.log(mass), this.cavityMean + spread * centre, variance);
  }

  updateSuperpixel(site: number, side: number): void {
    this.focus(site);
    const { cavityMean, cavityVariance } = this;
    const spread = Math.sqrt(cavityVariance + this.surfaces.noise[site]);
    const r = (side * cavityMean) / spread;
    const logMass = logNormalCdf(r);
    const hazard = Math.exp(-0.5 * r * r - LOG_ROOT_TWO_PI - logMass);
    const pull = cavityVariance / spread;
    this.match(site, logMass, cavityMean + side * pull * hazard, cavityVariance - pull * pull * hazard * (r + hazard));
  }

  margin(site: number): number {
    this.focus(site);
    return this.cavityMean / Math.sqrt(this.cavityVariance + this.surfaces.noise[site]);
  }
}

/** Integrates out a layer's surface and threshold, sweeping until the log probability moves by less than `tolerance`. */
export function fitLayer(
  surfaces: Surfaces,
  sides: Sides,
  thresholdFactor: (threshold: number) => number,
  tolerance: number,
): LayerFit {
  const state = new Propagation(surfaces);
  let logProbability = Infinity;
  for (let sweep = 0, change = Infinity; sweep < MAX_SWEEPS && change >= tolerance; sweep++) {
    state.updateThreshold(thresholdFactor);
    for (let site = 0; site < sides.length; site++) if (sides[site] !== 0) state.updateSuperpixel(site, sides[site]);
    change = Math.abs(state.logProbability - logProbability);
    logProbability = state.logProbability;
  }
  let margins: Float64Array | undefined;
  return { logProbability, margins: () => (margins ??= surfaces.noise.map((_, site) => state.margin(site))) };
}
