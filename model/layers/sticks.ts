import { logGamma } from '../logs.ts';
import { LOG_ROOT_TWO_PI, logNormalCdf } from './normal.ts';

/** The Pitman–Yor process: layer k = 1, 2, … covers a share Beta(1 − discount, concentration + k discount) of the rest. */
export interface Sticks {
  discount: number;
  concentration: number;
}

const SPACING = 0.5;
/** Nodes and weights for an expectation under the standard normal. */
export const NODES = Float64Array.from({ length: 29 }, (_, index) => SPACING * (index - 14));
export const NODE_WEIGHTS = NODES.map((node) => SPACING * Math.exp(-0.5 * node * node - LOG_ROOT_TWO_PI));

/** The two shapes of a layer's Beta distribution. Layers are numbered from 0, the front. */
export function shareShapes({ discount, concentration }: Sticks, layer: number): [number, number] {
  return [1 - discount, concentration + (layer + 1) * discount];
}

/** The factor that turns a standard normal into the prior of a layer's threshold δ: its Beta density at Φ(δ). */
export function thresholdFactor(sticks: Sticks, layer: number): (threshold: number) => number {
  const [alpha, beta] = shareShapes(sticks, layer);
  const logNormaliser = logGamma(alpha + beta) - logGamma(alpha) - logGamma(beta);
  return (threshold) =>
    Math.exp(logNormaliser + (alpha - 1) * logNormalCdf(threshold) + (beta - 1) * logNormalCdf(-threshold));
}
